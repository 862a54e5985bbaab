#include "cast_stamp.glsl"

uniform sampler2DRect u_stamp_quads;

noperspective in vec2 v_from_foot;  // On llvmpipe, gl_FragCoord costs more.

void main() {
    float heights[LANES];
#if QUADS
    // A block lies on two stamp texels by two, or near enough, and one read gives those.
    vec2 from_foot = POINTS == 1 ? 2.0 * gl_FragCoord.xy - v_foot.xy : floor(v_from_foot + 0.5);
    bvec2 enlarged = lessThan(v_to_stamp.xy, vec2(ENLARGED * LEAST_PLAIN_RATIO));
    vec2 middle = on_stamp(from_foot);
    vec2 aside = ENLARGED == 1 ? mix(vec2(0.5), 0.5 * v_to_stamp.xy, enlarged) : vec2(0.5);
    vec2 first = on_sheet(middle - aside);
    vec4 stored = texture(u_stamp_quads, first);
#if ENLARGED
    bvec2 moves_on = greaterThan(mix(first + 1.0, on_sheet(middle + aside), enlarged), first);
    stored = moves_on.x ? stored : stored.xxzz;
    stored = moves_on.y ? stored : stored.xyxy;
#endif
    vec2 rows = from_foot.y * v_rise.z + (v_rise.y + vec2(-0.5, 0.5) * v_rise.z);
    EACH(heights[i] = stored[i] * v_rise.x + rows[i >> 1]);
#else
    EACH(heights[i] = stamp_height(lane_pixel(i)));
#endif
#if !SOFTWARE
    if (heights[0] == NOTHING) discard;  // It spares the blend, and the map may have none.
#endif
    write_caster(heights, v_foot.z);
}
