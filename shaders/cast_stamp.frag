#include "cast_stamp.glsl"

uniform sampler2DRect u_stamp_quads;

void main() {
#if QUADS
    // The stamp's texels are about the map's size, so one read fills the block.
    vec2 from_foot = 2.0 * gl_FragCoord.xy - v_origin;
    vec4 stored = texture(u_stamp_quads, floor(stamp_place(from_foot) - 0.5) + v_sheet);
    o_map = stored * v_rise.x + (v_rise.y + (from_foot.y + vec2(-0.5, 0.5)) * v_rise.z).xxyy;
#else
    float heights[LANES];
    EACH(heights[i] = stamp_height(lane_pixel(i)));
#if UNTESTED || !SOFTWARE
    if (heights[0] == NOTHING) discard;  // On a GPU the blend costs; on llvmpipe, the discard.
#endif
    write_caster(heights, v_darkness);
#endif
}
