#include "instance.glsl"
#include "pane.glsl"
#include "surface.glsl"

uniform bool u_pixel_art;

flat out vec4 v_foot;    // On the picture; then the foot in the atlas.
flat out vec4 v_to_art;  // The matrix from the picture to (u, v).
flat out vec4 v_rise;    // z at the foot, and its growth with u, v and t.
flat out vec4 v_depth;   // The code of t, the v where a roof starts, and the least z.
flat out vec4 v_frame;   // The texels that may be read.
flat out vec4 v_tint;
flat out vec4 v_sampling;  // The level, whether pixels are hard, the packed kind, and the glow.
flat out vec3 v_tilt_right, v_tilt_up;
flat out float v_foot_y;

vec3 card_normal() {
    vec3 normal = normalize(cross(a_up, a_across));
    return normal.y + normal.z < 0.0 ? -normal : normal;
}

// The low bits of a pixel's kind and detail. See surface.glsl.
float surface_code(Figure figure, bool traced, bool plain_box) {
    if (!traced && !plain_box)
        return pack_kind(CARD, figure.true_normals ? 0.0 : pack_plane(card_normal()));
    float slack = traced ? pack_slack(a_scale * max(1.0, figure.extent.w / 384.0)) : 0.0;
    bool trusted = (figure.shape == ROUND || figure.true_normals) && a_darkness >= SOLID_DARKNESS;
    return pack_kind(SOLID, trusted ? slack + TRUE_NORMALS : slack);
}

// Turns a normal of the figure at rest, given as (right, up, toward the viewer), with the instance.
void pass_turn(Figure figure) {
    vec3 across = normalize(a_across), up = normalize(a_up);
    if (figure.shape == ROUND || figure.shape == BOX) {
        v_tilt_right = vec3(across.x, up.x, 0.0);
        v_tilt_up = vec3(across.z, up.z, 0.0);
        return;
    }
    vec3 front = card_normal();
    float pitch = figure.shape == LYING ? HALF_ROOT : -HALF_ROOT;
    vec2 right = tilt_of(across);
    vec2 upward = tilt_of(up * HALF_ROOT + front * pitch);
    vec2 toward = tilt_of(front * HALF_ROOT - up * pitch);
    v_tilt_right = vec3(right.x, upward.x, toward.x);
    v_tilt_up = vec3(right.y, upward.y, toward.y);
}

void main() {
    Figure figure = figure_at(a_figure);
    mat3 axes = figure_axes(figure, lean(figure));
    mat2 to_picture = mat2(drawn_at(axes[0]), drawn_at(axes[1]));
    mat2 to_art = inverse(to_picture);
    vec2 foot = drawn_at(a_foot);

    // Art at its own size lands on whole pixels, so it keeps its stored colours.
    float magnification = a_scale * u_zoom;
    bool unchanged = abs(magnification - 1.0) < 1e-3 && axes[1].x == 0.0;
    bool hard = unchanged || (magnification > 1.0 && (u_pixel_art || !figure.is_smooth));
    float level = clamp(ceil(-log2(magnification) - 0.7), 0.0, float(ATLAS_LEVELS - 1));

    bool traced = figure.t_code.y > 0.0;
    bool plain_box = figure.shape == BOX && !traced;
    v_foot = vec4(foot, figure.anchor);
    v_to_art = vec4(to_art[0], to_art[1]);
    v_rise = vec4(a_foot.z, axes[0].z, axes[1].z, a_scale);
    v_depth = vec4(figure.t_code * vec2(1.0, 255.0), plain_box ? figure.wall : 1e9,
                   min(a_foot.z, a_ground));
    v_tint = vec4(a_tint.rgb * a_tint.a, a_tint.a);
    v_sampling = vec4(level, hard, surface_code(figure, traced, plain_box), a_glow * 15.0);
    v_foot_y = figure.shape == LYING ? -1e9 : a_foot.y;
    pass_turn(figure);

    float filter_reach = magnification < 0.999 ? exp2(level - 1.0) + 0.5 : 0.0;
    vec4 frame = figure.frame + vec4(-1.0, -1.0, 1.0, 1.0) * filter_reach;
    v_frame = figure.anchor.xyxy + vec4(frame.x, -frame.w, frame.z, -frame.y);
#if POINTS
    vec2 middle = picture_to_buffer(foot + to_picture * 0.5 * (frame.xy + frame.zw));
    vec2 extent = mat2(abs(to_picture[0]), abs(to_picture[1])) * (frame.zw - frame.xy) * u_zoom;
    gl_Position = covering_point(middle, extent, u_size);
#else
    gl_Position =
        picture_to_clip(foot + to_picture * mix(frame.xy - 0.1, frame.zw + 0.1, quad_corner()));
#endif
    gl_Position.z = 0.999 - a_slot * exp2(-22.0);  // Later in the order is nearer.
}
