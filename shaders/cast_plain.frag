#include "cast.glsl"
#include "solid_varyings.glsl"

flat in vec4 v_foot;
flat in mat3 v_to_figure;
flat in float v_skirt;

float height_at(vec2 map_texel) {
    vec2 place = (map_texel + u_map_corner) * u_map_texel;
    vec3 origin = v_to_figure * place_on_ground(place - v_foot.xy);
    vec3 direction = v_to_figure * -u_to_sun;
    float along = solid_is_box() ? trace_box(solid(), origin, direction, -MISS, v_skirt)
                                 : trace_card(solid(), origin, direction, v_skirt);
    return along < MISS ? v_foot.z - along * u_to_sun.z : NOTHING;
}

void main() {
    float heights[LANES];
    EACH(heights[i] = height_at(lane_pixel(i)));
    write_caster(heights, v_foot.w);
}
