// The ground's shade at the middle of each cell, and that shade times how soft it should be.
#include "pane.glsl"
#include "sun_shadow.glsl"

uniform sampler2DRect u_relief;
uniform vec3 u_penumbra_grid;  // The first cell, and a cell's side in device pixels.
uniform float u_spread;

out vec4 o_penumbra;

const float FULLY_SOFT = 260.0;  // The distance from its caster at which a shadow is softest.

vec2 relief_at(vec2 pixel) { return texture(u_relief, mod(pixel - u_pane.xy, u_size)).xy; }

void main() {
    vec2 pixel = (gl_FragCoord.xy + u_penumbra_grid.xy) * u_penumbra_grid.z;
    Surface ground = Surface(0.0, vec3(0.0, 0.0, 1.0), GROUND, 0);
#if HILLS
    ground = unpack_surface(relief_at(pixel + 0.5));
    ground.z = 0.5 * (ground.z + relief_at(pixel - 0.5).x);
#endif
    vec2 found = sun_lookup(receiver((pixel + u_pane.zw) / u_zoom, ground), AT_ONCE);
    o_penumbra = vec4(found.x, u_spread * min(found.y / (u_to_sun.z * FULLY_SOFT), found.x), 0.0, 0.0);
}
