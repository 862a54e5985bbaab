// Gives each pixel of a sprite its colour, its height and its normal.
#include "pane.glsl"
#include "surface.glsl"

uniform sampler2D u_colors;
uniform sampler2D u_details;
uniform sampler2DRect u_relief;
uniform float u_atlas_texel;
uniform vec4 u_reveal;  // A circle on the picture, and the y of the foot that it shows.

flat in vec4 v_foot, v_to_art, v_rise, v_depth, v_tint, v_sampling;
flat in vec3 v_tilt_right, v_tilt_up;
flat in float v_foot_y;

layout(location = 0) out vec4 o_albedo;
layout(location = 1) out vec4 o_surface;

// How far an object may sink into a slope before it is cut: feet are points, and trunks are not.
const float SLOPE_ALLOWANCE = 5.0;

void main() {
    vec2 picture = picture_position();
    vec2 uv = mat2(v_to_art) * (picture - v_foot.xy);
    // Rounded, so that the sum is exact wherever in the atlas the figure lies.
    vec2 texel = v_foot.zw + floor(vec2(uv.x, -uv.y) * 64.0 + 0.5) * (1.0 / 64.0);
    if (v_sampling.y > 0.5) texel = floor(texel) + 0.5;
    vec4 color = textureLod(u_colors, texel * u_atlas_texel, v_sampling.x) * v_tint;
    if (color.a == 0.0) discard;
    vec4 detail = textureLod(u_details, texel * u_atlas_texel, v_sampling.x);

    float t = v_depth.x + detail.b * v_depth.y + min(v_depth.z - uv.y, 0.0);
    float z = max(dot(v_rise, vec4(1.0, uv, t)), v_depth.w);
#if HILLS
    if (z < here(u_relief).x - SLOPE_ALLOWANCE) discard;
#else
    if (z < 0.0) discard;
#endif
#if REVEAL
    if (v_foot_y > u_reveal.w) {
        color *= mix(0.22, 1.0, smoothstep(0.6, 1.0, distance(picture, u_reveal.xy) / u_reveal.z));
    }
#endif

    vec2 tilt = detail.rg * (255.0 / 127.0) - 1.0;
    vec3 normal = vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
    float bits = pack_tilt(vec2(dot(v_tilt_right, normal), dot(v_tilt_up, normal))) + v_sampling.z
               + pack_kind(0, 16.0 * floor(detail.a * v_sampling.w + 0.5));
    o_albedo = color;
    o_surface = color.a >= 0.5 ? vec4(z, bits, 0.0, 1.0) : vec4(0.0);
}
