#include "cast.glsl"

uniform sampler2DRect u_stamps;

flat in vec4 v_foot, v_scale;
flat in vec2 v_sheet, v_lean;

void main() {
    vec2 offset = map_place() - v_foot.xy;
    offset -= v_lean * offset.y;
    float stored = texture(u_stamps, floor(offset * v_scale.xy) + v_sheet).r;
#if SKETCH
    if (stored == NOTHING) discard;
#endif
    float height = v_foot.z + stored * v_scale.z + offset.y * v_scale.w;
    write_caster(stored == NOTHING ? NOTHING : height, v_foot.w);
}
