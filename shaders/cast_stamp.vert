#include "cast.glsl"
#include "instance.glsl"
#include "stamp.glsl"

flat out vec4 v_foot;    // Its place and its z, then the darkness.
flat out vec4 v_scale;   // Stamp texels in a pixel, the scale, and the facing slope.
flat out vec2 v_sheet;   // The foot, on the sheet.
flat out vec2 v_lean;    // The wind's push, for each pixel along.
flat out vec4 v_bounds;  // The stamp, on the sheet.

void main() {
    Stamp stamp = stamp_at(int(a_slot));
    vec2 foot = shadow_place(a_foot);
    vec2 texel = stamp.texel * a_scale;

    // A leaning solid would need a stamp of its own. Shear this one by the height that the shadow
    // has at each distance along.
    float slide = u_along.z;
    v_lean =
        shadow_place(vec3(lean(figure_at(a_figure)), 0.0, 0.0)) * slide / (slide * slide + 0.5);

    v_foot = vec4(foot, a_foot.z, a_darkness);
    v_scale = vec4(1.0 / texel, a_scale, u_facing_slope);
    v_sheet = stamp.corner - stamp.start + 0.5;
#if POINTS
    v_lean = vec2(0.0);
    v_bounds = vec4(stamp.corner, stamp.corner + stamp.size);
    vec2 middle = (foot + (stamp.start + 0.5 * stamp.size) * texel) / u_map_texel - u_map_corner;
    gl_Position = covering_point(middle, stamp.size * texel / u_map_texel, u_map_size);
#else
    vec2 offset = (stamp.start + 0.55 + quad_corner() * (stamp.size - 1.1)) * texel;
    offset.y /= 1.0 - v_lean.y;
    offset.x += v_lean.x * offset.y;
    gl_Position = place_to_clip(foot + offset);
#endif
}
