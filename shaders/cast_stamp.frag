#include "cast_stamp.glsl"

uniform sampler2DRect u_stamp_quads;

noperspective in vec2 v_from_foot;  // On llvmpipe, gl_FragCoord costs more.

void main() {
    float heights[LANES];
#if QUADS
    // The stamp's texels are about the map's size, so one read fills the block.
    vec2 from_foot = floor(v_from_foot + 0.5);
    vec4 stored = texture(u_stamp_quads, on_sheet(on_stamp(from_foot) - 0.5)) * v_rise.x;
    vec2 rows = from_foot.y * v_rise.z + (v_rise.y + vec2(-0.5, 0.5) * v_rise.z);
    EACH(heights[i] = stored[i] + rows[i >> 1]);
#else
    EACH(heights[i] = stamp_height(lane_pixel(i)));
#endif
#if UNTESTED || !SOFTWARE
    if (heights[0] == NOTHING) discard;  // On a GPU the blend costs; on llvmpipe, the discard.
#endif
    write_caster(heights, v_foot.z);
}
