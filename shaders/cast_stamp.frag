#include "cast.glsl"

uniform sampler2DRect u_stamps;

flat in vec4 v_foot, v_scale, v_bounds;
flat in vec2 v_sheet, v_lean;

void main() {
    vec2 offset = map_place() - v_foot.xy;
    offset -= v_lean * offset.y;
    vec2 texel = floor(offset * v_scale.xy) + v_sheet;
    float stored = texture(u_stamps, texel).r;
#if POINTS
    if (texel != clamp(texel, v_bounds.xy, v_bounds.zw)) stored = NOTHING;
#endif
#if UNTESTED || !SOFTWARE
    if (stored == NOTHING) discard;  // On a GPU the blend is what costs; on llvmpipe, the discard.
#endif
    float height = v_foot.z + stored * v_scale.z + offset.y * v_scale.w;
    write_caster(stored == NOTHING ? NOTHING : height, v_foot.w);
}
