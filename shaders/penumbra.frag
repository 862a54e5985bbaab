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
    vec3 point = receiver((pixel + u_pane.zw) / u_zoom, ground);
#if CLOSE_UP
    // Here a cell spans several texels, and one lookup would bead a thin shadow.
    vec2 found = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 aside = (vec2(i & 1, i >> 1) - 0.5) * 0.5 * u_penumbra_grid.z / u_zoom;
        float rise = -dot(aside, ground.normal.xy) / max(ground.normal.z, 0.1);
        found += 0.25 * sun_lookup(point + vec3(aside, rise), AT_ONCE);
    }
#else
    vec2 found = sun_lookup(point, AT_ONCE);
#endif
    o_penumbra =
        vec4(found.x, u_spread * min(found.y / (u_to_sun.z * FULLY_SOFT), found.x), 0.0, 0.0);
}
