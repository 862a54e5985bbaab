// A rectangle round all the directions in which a lamp sees an instance's bounding box.
#include "instance.glsl"
#include "lamp.glsl"
#include "solid_varyings.glsl"

flat out vec4 v_origin;  // The lamp in figure space, then the darkness.
flat out mat3 v_to_figure;
flat out vec2 v_margins;  // The stride and the skirt, in art pixels.

const float SKIRT = 3.0;

void main() {
    Figure figure = figure_at(a_figure);
    pass_solid(figure);
    v_to_figure = inverse(figure_axes(figure, 0.0));
    v_origin = vec4(v_to_figure * (u_lamp.xyz - a_foot), a_darkness);

    vec3 low = a_low - u_lamp.xyz, high = a_high - u_lamp.xyz;
    bool grounded = is_grounded(figure);
    if (grounded) low.z = a_foot.z - u_lamp.z - SKIRT;
    float near = length(max(max(low.xy, -high.xy), 0.0)), far = length(max(-low.xy, high.xy));
    vec2 rows =
        vec2(row_of(low.z < 0.0 ? near : far, low.z), row_of(high.z > 0.0 ? near : far, high.z));

    vec2 bearings = vec2(0.0, 1.0);
    if (near > 0.0) {
        float middle = bearing_of(low.xy + high.xy);
        vec4 turns = vec4(bearing_of(low.xy), bearing_of(high.xy), bearing_of(vec2(low.x, high.y)),
                          bearing_of(vec2(high.x, low.y))) -
                     middle;
        turns -= round(turns);
        bearings = middle + vec2(min(min(turns.x, turns.y), min(turns.z, turns.w)),
                                 max(max(turns.x, turns.y), max(turns.z, turns.w)));
        bearings -= floor(bearings.x);
    }
    float column_width = 6.3 * near / u_lamp_map_size.x;
    v_margins = vec2(max(1.5, 1.5 * column_width / a_scale), grounded ? SKIRT / a_scale : 0.0);

    bearings -= a_slot;
    vec2 place = mix(vec2(bearings.x, rows.x), vec2(bearings.y, rows.y), quad_corner());
    gl_Position =
        vec4(place * 2.0 - 1.0, distance(a_foot.xy, u_lamp.xy) / (u_lamp.w * 4.0 + 4096.0), 1.0);
    if (near > u_lamp.w) gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
}
