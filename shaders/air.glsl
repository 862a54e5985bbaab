// Clouds and mist, drifting on the wind.
#include "common.glsl"

uniform sampler2D u_noise;
uniform float u_seconds;
uniform vec3 u_wind;  // Its strength, then its heading.
uniform float u_clouds;
uniform vec2 u_mist;  // Its density and its height.

vec4 noise_at(vec2 uv) { return textureLod(u_noise, uv, 0.0); }

vec2 drift() { return u_wind.yz * u_seconds * (10.0 + 40.0 * u_wind.x); }

// `under` is where the receiver's own shadow would meet the ground.
float cloud_shade(vec2 under) {
    float cloud = noise_at((under - drift()) * (1.0 / 4300.0)).g;
    float line = mix(0.95, 0.1, u_clouds);
    return 0.8 * smoothstep(line - 0.07, line + 0.07, cloud) * saturate(u_clouds * 20.0);
}

float mist_cover(vec3 point) {
    float wisp = noise_at((point.xy - 0.3 * drift()) * vec2(1.0 / 2300.0, 1.0 / 1100.0)).g;
    float depth = saturate(1.0 - point.z / (u_mist.y * (0.5 + wisp)));
    return u_mist.x * depth * (2.0 - depth) * saturate(wisp * 1.7 - 0.25);
}
