// The patch of ground that an object hides from the sky: a rectangle that fades outward.
#include "instance.glsl"
#include "pane.glsl"

flat out vec4 v_core;  // Its centre on the picture, and its half size.
flat out vec2 v_fade;  // How far it fades beyond that, and how dark it is.

const float GONE_AT_ALTITUDE = 10.0;

void main() {
    Figure figure = figure_at(a_figure);
    vec2 foot = vec2(a_foot.x, a_foot.y - a_ground);
    vec2 middle = foot + vec2(0.5 * (figure.extent.z + figure.extent.x) * a_across.x, 0.0);
    float half_width = 0.5 * (figure.extent.z - figure.extent.x) * abs(a_across.x);
    float height = a_high.z - a_foot.z;

    if (figure.shape == BOX) {
        vec2 footprint = vec2(half_width, 0.5 * figure.depth * a_scale);
        float eaves = figure.t_code.y > 0.0 ? 0.08 * half_width : 0.0;
        v_core = vec4(middle.x, middle.y - footprint.y, max(footprint - eaves - 3.0, 0.0));
        v_fade = vec2(min(6.0 + 0.15 * height, CONTACT_REACH), 1.0);
    } else if (figure.shape == ROUND) {
        float squatness = clamp(half_width - height * 0.4, 0.0, half_width * 0.5);
        v_core = vec4(foot, squatness, 0.0);
        v_fade = vec2(min(1.1 * half_width + 3.0, CONTACT_REACH), 1.0);
    } else {
        bool faces_south = figure.shape == FLAT && abs(a_across.y) < 0.1;
        v_core = vec4(middle, max(half_width - 3.0, 0.0), 0.0);
        v_fade = vec2(min(2.0 + 0.15 * height, 8.0), faces_south ? 0.5 : 0.0);
    }
    v_fade.y *= a_darkness * saturate(1.0 - (a_foot.z - a_ground) / GONE_AT_ALTITUDE);

    vec2 size = v_fade.y > 0.0 ? v_core.zw + v_fade.x * vec2(1.0, 0.7) : vec2(0.0);
    gl_Position = picture_to_clip(v_core.xy + size * (2.0 * quad_corner() - 1.0));
}
