// One instance of a figure, as renderer/model/instances.py lays it out.
#include "common.glsl"
#include "figure.glsl"

layout(location = 0) in vec4 a_foot_and_scale;
layout(location = 1) in vec4 a_across_and_figure;
layout(location = 2) in vec4 a_up_and_darkness;
layout(location = 3) in vec3 a_ground_glow_slot;
layout(location = 4) in vec4 a_tint;
layout(location = 5) in vec3 a_low;
layout(location = 6) in vec3 a_high;

// Fields share attributes, since each attribute is a fetch for every corner.
#define a_foot a_foot_and_scale.xyz
#define a_scale a_foot_and_scale.w
#define a_across a_across_and_figure.xyz
#define a_figure a_across_and_figure.w
#define a_up a_up_and_darkness.xyz
#define a_darkness a_up_and_darkness.w
#define a_ground a_ground_glow_slot.x
#define a_glow a_ground_glow_slot.y
#define a_slot a_ground_glow_slot.z

uniform vec3 u_wind;  // Its strength, then its heading.
uniform float u_seconds;

// How far east the wind leans a figure, for each pixel of height. Gusts travel down the wind.
float lean(Figure figure) {
    if (u_wind.x == 0.0) return 0.0;
    float gust = 0.5 + 0.5 * sin(u_seconds * 0.9 - dot(a_foot.xy, u_wind.yz) * 0.006);
    float flutter = sin(u_seconds * 2.3 + a_foot.x * 0.37 + a_foot.y * 0.53);
    float lean = 0.06 * u_wind.x * figure.sway * (u_wind.y * gust + 0.5 * flutter * (0.4 + gust));
    float most = MOST_SWAY / max(a_high.z - a_foot.z, 1.0);
    return clamp(lean, -most, most);
}

// Whether the bottom row of its art rests level on the ground.
bool is_grounded(Figure figure) {
    bool upright = figure.shape != LYING && a_across.z == 0.0;
    return upright && a_foot.z <= a_ground && figure.extent.y < 0.5;
}

// Takes (u, v, t) to an offset from the foot. A card has no t, and may lie along the line of
// sight, so it takes its normal as a third axis.
mat3 figure_axes(Figure figure, float lean) {
    vec3 up = a_up + vec3(lean * a_scale, 0.0, 0.0);
    bool card = figure.shape == FLAT && figure.t_code.y == 0.0;
    vec3 third = card ? normalize(cross(up, a_across)) : vec3(0.0, 1.0, 1.0);
    return mat3(a_across, up, third * a_scale);
}
