#include "cast_stamp.glsl"

noperspective out vec2 v_from_foot;

void main() {
    Outline outline = place_stamp();
#if POINTS
    vec2 middle = (0.5 * v_sheet.zw + 1.0 - v_to_stamp.zw) / v_to_stamp.xy;
    vec2 extent = (v_sheet.zw - 2.0) / v_to_stamp.xy + float(BLOCKS);
    float block = float(BLOCKS + 1);
    gl_Position = covering_point((v_foot.xy + middle) / block, extent / block, u_map_size / block);
#else
    // A block is drawn if its middle is covered, and its lanes lie half a texel from that.
    if (BLOCKS == 1 && outline.reach.x > 0.0) {
        outline.reach += 0.5 * vec2(1.0 + abs(outline.slant), 1.0);
    }
    vec2 offset = outline.reach * (2.0 * quad_corner() - 1.0);
    offset.x *= outline.slant < 0.0 ? -1.0 : 1.0;  // The triangles meet on the shorter diagonal.
    offset.x += offset.y * outline.slant;
    v_from_foot = outline.middle + offset;
    gl_Position = clip_position(v_foot.xy + v_from_foot, u_map_size);
#endif
}
