// Gives each pixel of a sprite its colour, its height and its normal.
#include "art.glsl"
#include "surface.glsl"

uniform sampler2D u_details;
uniform sampler2DRect u_relief;
uniform vec4 u_reveal;  // A circle on the picture, and the y of the foot that it shows.

flat in vec4 v_rise, v_depth, v_tint;
flat in vec3 v_tilt_right, v_tilt_up;
flat in float v_foot_y;

layout(location = 0) out vec4 o_albedo;
layout(location = 1) out vec4 o_surface;

// How far an object may sink into a slope before it is cut: feet are points, and trunks are not.
const float SLOPE_ALLOWANCE = 5.0;

void main() {
    vec2 uv = art_uv();
    vec4 color = art_sample(u_colors, uv) * v_tint;
    if (color.a == 0.0) discard;
    vec4 detail = art_sample(u_details, uv);

    float t = v_depth.x + detail.b * v_depth.y + min(v_depth.z - uv.y, 0.0);
    float z = max(dot(v_rise, vec4(1.0, uv, t)), v_depth.w);
#if HILLS
    if (z < here(u_relief).x - SLOPE_ALLOWANCE) discard;
#else
    if (z < 0.0) discard;
#endif
#if REVEAL
    if (v_foot_y > u_reveal.w) {
        float away = distance(picture_position(), u_reveal.xy) / u_reveal.z;
        color *= mix(0.22, 1.0, smoothstep(0.6, 1.0, away));
    }
#endif

    vec2 tilt = detail.rg * (255.0 / 127.0) - 1.0;
    vec3 normal = vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
    float bits = pack_tilt(vec2(dot(v_tilt_right, normal), dot(v_tilt_up, normal))) + v_sampling.z +
                 pack_kind(0, 16.0 * floor(detail.a * v_sampling.w + 0.5));
    o_albedo = color;
    o_surface = color.a >= 0.5 ? vec4(z, bits, 0.0, 1.0) : vec4(0.0);
}
