// Waves, for the passes that light water.
#include "air.glsl"

vec3 wave_normal(vec2 position) {
    vec2 across = position * vec2(1.0 / 420.0, 1.0 / 230.0);
    vec2 slope = noise_at(across + u_seconds * vec2(0.011, 0.006)).ba +
                 noise_at(across * 1.7 - u_seconds * vec2(0.014, -0.009)).ba - 1.0;
    return normalize(vec3(slope * 0.55, 1.0));
}

// A true mirror would show only lights in the north, where the viewer looks. So each wave is
// judged against a half vector pulled toward the vertical, and every light finds some that glint.
float glint(vec3 normal, vec3 to_light) {
    vec3 halfway = normalize(vec3(normalize(to_light.xy + 1e-4) * 0.24, 1.0));
    return smoothstep(0.9965, 1.0, dot(normal, halfway));
}

// The breeze ruffles the water in patches, and only those glitter.
float glitter_patch(vec2 position) {
    return smoothstep(0.42, 0.7,
                      noise_at(position * vec2(1.0 / 1500.0, 1.0 / 700.0) + u_seconds * 0.004).r);
}
