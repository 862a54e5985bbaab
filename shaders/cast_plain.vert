// Cards and plain boxes: a rectangle round the shadow, in which each texel's ray is solved exactly.
#include "cast.glsl"
#include "instance.glsl"
#include "solid_varyings.glsl"

flat out vec4 v_foot;  // Its place and its z, then the darkness.
flat out mat3 v_to_figure;
flat out float v_skirt;

void main() {
    Figure figure = figure_at(a_figure);
    pass_solid(figure);
    mat3 axes = figure_axes(figure, lean(figure));
    float skirt = min(2.0 * u_map_texel.y / max(u_along.z, 1e-3), 4.0 * u_map_texel.x);
    v_skirt = is_grounded(figure) ? skirt / a_scale : 0.0;

    vec2 low = vec2(1e9), high = vec2(-1e9);
    for (int i = 0; i < 8; i++) {
        vec3 corner = mix(v_solid_low.xyz - vec3(0.0, v_skirt, 0.0), v_solid_high.xyz,
                          vec3(i & 1, (i >> 1) & 1, i >> 2));
        if (is_plain_box(figure)) corner.y -= corner.z;
        vec2 place = shadow_place(axes * corner);
        low = min(low, place);
        high = max(high, place);
    }
    v_foot = vec4(shadow_place(a_foot), a_foot.z, a_darkness);
    // A rug is sunk by its rise over a texel, so that it leaves no rim on the ground it lies on.
    if (figure.shape == LYING && a_foot.z <= a_ground) v_foot.z -= u_map_texel.y * u_facing_slope;
    v_to_figure = inverse(axes);
    gl_Position =
        place_to_clip(v_foot.xy + mix(low - u_map_texel, high + u_map_texel, quad_corner()));
}
