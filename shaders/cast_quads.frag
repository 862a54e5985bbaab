// As cast_stamp.frag, but for four texels of the map at once, one in each channel.
#include "cast.glsl"

uniform sampler2DRect u_stamp_quads;

flat in vec4 v_foot, v_scale;
flat in vec2 v_sheet, v_lean;

void main() {
    vec2 offset = map_place() - v_foot.xy;
    offset -= v_lean * offset.y;
    vec4 stored = texture(u_stamp_quads, floor(offset * v_scale.xy - 0.5) + v_sheet);
    vec2 rows = v_foot.z + (offset.y + vec2(-0.25, 0.25) * u_map_texel.y) * v_scale.w;
    o_map = stored * v_scale.z + rows.xxyy;
}
