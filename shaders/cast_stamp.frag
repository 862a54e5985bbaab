#include "cast.glsl"

uniform sampler2D u_stamps;

flat in vec4 v_foot, v_scale, v_sheet;
flat in vec2 v_lean;

void main() {
    vec2 offset = map_place() - v_foot.xy;
    offset -= v_lean * offset.y;
    float stored = texelFetch(u_stamps, ivec2(floor(offset * v_scale.xy) + v_sheet.xy), 0).r;
#if SKETCH
    if (stored == NOTHING) discard;
#endif
    float height = v_foot.z + stored * v_scale.z + offset.y * facing_slope();
    write_caster(stored == NOTHING ? NOTHING : height, v_foot.w);
}
