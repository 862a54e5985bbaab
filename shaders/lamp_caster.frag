#include "lamp.glsl"
#include "solid_varyings.glsl"

flat in vec4 v_origin;
flat in mat3 v_to_figure;
flat in vec2 v_margins;

out vec4 o_map;

void main() {
    vec3 direction = v_to_figure * direction_of(gl_FragCoord.xy / u_lamp_map_size);
#if TRACED
    float along = trace_solid(solid(), v_origin.xyz, direction, 0.0, v_margins.x);
#else
    float along = solid_is_box() ? trace_box(solid(), v_origin.xyz, direction, 0.0, v_margins.y)
                                 : trace_card(solid(), v_origin.xyz, direction, v_margins.y);
#endif
    if (along < 0.0 || along >= MISS) discard;
    o_map = pack_lamp_caster(along, v_origin.w);
}
