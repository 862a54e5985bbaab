#include "cast_stamp.glsl"

void main() {
    vec4 placed = place_stamp();
#if POINTS
    gl_Position = covering_point(placed.xy, 2.0 * placed.zw + 1.0, u_map_size);
#else
    // A block is drawn if its middle is covered, and its lanes lie half a texel from that.
    vec2 reach = placed.zw + (BLOCKS == 1 && QUADS == 0 && placed.z > 0.0 ? 0.5 : 0.0);
    vec2 offset = reach * (2.0 * quad_corner() - 1.0);
    offset.x += offset.y * stamp_slant();
    gl_Position = clip_position(placed.xy + offset, u_map_size);
#endif
}
