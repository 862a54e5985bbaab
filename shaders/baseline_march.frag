// The benchmarks' baseline for lamps, after C. Humphrey: 100 steps, halfway to the light.
// The picture is the floor, with obstacles in alpha.
#include "baseline.glsl"

uniform vec2 u_light;

out vec4 o_color;

void main() {
    vec2 stride = (u_light - gl_FragCoord.xy) / 200.0;
    float clear = 1.0;
    for (int i = 0; i < 100; i++) clear *= 1.0 - picture_at(gl_FragCoord.xy + stride * float(i)).a;
    float fade = max(1.0 - distance(u_light, gl_FragCoord.xy) / 1100.0, 0.0);
    o_color = vec4(picture_at(gl_FragCoord.xy).rgb * clear * fade, 1.0);
}
