// One instance of a figure, as renderer/model/instances.py lays it out.
#include "common.glsl"
#include "figure.glsl"

uniform usampler2DRect u_instances;
uniform int u_first_instance;

// Each vertex reads its own instance. Four vertices are too few for instanced drawing to pay.
uvec4 instance_bits(int texel) {
#if VERTEX
    int index = POINTS == 1 ? gl_VertexID : gl_VertexID >> 2;
#else
    int index = u_first_instance + int(gl_WorkGroupID.x);
#endif
    vec2 first = vec2(index % INSTANCE_ROW * INSTANCE_TEXELS, index / INSTANCE_ROW) + 0.5;
    return texture(u_instances, first + vec2(texel, 0.0));
}

#define INSTANCE(texel) uintBitsToFloat(instance_bits(texel))
#define a_foot INSTANCE(0).xyz
#define a_scale INSTANCE(0).w
#define a_across INSTANCE(1).xyz
#define a_figure INSTANCE(1).w
#define a_up INSTANCE(2).xyz
#define a_darkness INSTANCE(2).w
#define a_ground INSTANCE(3).x
#define a_glow INSTANCE(3).y
#define a_slot INSTANCE(3).z
#define a_tint (vec4(instance_bits(3).wwww >> uvec4(0, 8, 16, 24) & 255u) / 255.0)
#define a_low INSTANCE(4).xyz
#define a_high vec3(INSTANCE(4).w, INSTANCE(5).xy)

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
