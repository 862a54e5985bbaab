// The ground's shade at four cells, and that shade times how soft it should be. They are packed as
// a whole part and a fraction, which the blur can add up as one number.
#include "pane.glsl"
#include "sun_shadow.glsl"

uniform sampler2DRect u_relief;
uniform vec3 u_penumbra_grid;  // The first texel, and a cell's side in device pixels.
uniform float u_spread;

out vec4 o_penumbra;

const float FULLY_SOFT = 260.0;  // The distance from its caster at which a shadow is softest.
const int SAMPLES = CLOSE_UP == 1 ? 4 : 1;  // Where a cell spans several texels, one would bead.

vec2 relief_at(vec2 pixel) { return texture(u_relief, mod(pixel - u_pane.xy, u_size)).xy; }

vec2 ground_shade(vec2 pixel) {
    Surface ground = Surface(0.0, vec3(0.0, 0.0, 1.0), GROUND, 0);
#if HILLS
    ground = unpack_surface(relief_at(pixel + 0.5));
    ground.z = 0.5 * (ground.z + relief_at(pixel - 0.5).x);
#endif
    vec3 point = receiver((pixel + u_pane.zw) * (1.0 / u_zoom), ground);
    vec2 found = vec2(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        vec2 aside = (vec2(i & 1, i >> 1) - 0.5) * (0.5 * CLOSE_UP) * u_penumbra_grid.z / u_zoom;
        float rise = -dot(aside, ground.normal.xy) / max(ground.normal.z, 0.1);
        Lookup lookup = lookup_of(point + on_map(vec3(aside, rise)));
        found += shade_from(lookup, solid_heights(lookup), AT_ONCE) / SAMPLES;
    }
    return found;
}

float packed_cell(vec2 offset) {
    vec2 cell = 2.0 * (gl_FragCoord.xy - 0.5 + u_penumbra_grid.xy) + offset;
    vec2 found = ground_shade(cell * u_penumbra_grid.z);
    float soft = u_spread * min(found.y / (u_to_sun.z * FULLY_SOFT), found.x);
    return floor(found.x * 127.0 + 0.5) + min(soft, 1.0) * (1.0 / 65.0);
}

void main() {
    o_penumbra = vec4(packed_cell(vec2(0.0, 0.0)), packed_cell(vec2(1.0, 0.0)),
                      packed_cell(vec2(0.0, 1.0)), packed_cell(vec2(1.0, 1.0)));
}
