#include "cast.glsl"
#include "solid_varyings.glsl"

flat in vec4 v_foot;
flat in mat3 v_to_figure;
flat in float v_skirt;

void main() {
    vec3 origin = v_to_figure * place_on_ground(map_place() - v_foot.xy);
    vec3 direction = v_to_figure * -u_to_sun;
    float along = solid_is_box() ? trace_box(solid(), origin, direction, -MISS, v_skirt)
                                 : trace_card(solid(), origin, direction, v_skirt);
    write_caster(along < MISS ? v_foot.z - along * u_to_sun.z : NOTHING, v_foot.w);
}
