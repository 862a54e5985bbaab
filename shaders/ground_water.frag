// Still water: a dark wet bank, a pale shoreline, shallows that show the bed, then deep water.
// Its movement is in the lighting, so none of this is redrawn as time passes.
#include "ground.glsl"

uniform vec3 u_shallow;
uniform vec3 u_deep;

void main() {
#if BASE
    vec2 cover = vec2(1.0);
#else
    vec2 cover = sheet_here().rg;
    if (cover.x == 0.0) discard;
#endif
    float wobble = textureLod(u_noise, ground_position() * (1.0 / 310.0), 0.0).g - 0.5;
    float shore = cover.x + wobble * 1.6 * cover.x * (1.0 - cover.x);
    float wet = smoothstep(0.46, 0.54, shore);
    float depth = saturate(min(cover.x, cover.y) * 2.0 - 1.0 + wobble * 0.25 * (1.0 - cover.y));

    vec4 bank = vec4(0.1, 0.08, 0.05, 1.0) * 0.42 * smoothstep(0.05, 0.5, shore);
    vec4 water = vec4(mix(u_shallow, u_deep, depth * depth), 1.0) * mix(0.62, 1.0, depth);
    float foam = (1.0 - smoothstep(0.54, 0.68, shore)) * (0.45 + wobble);
    water = mix(water, vec4(0.88, 0.95, 0.93, 1.0), saturate(foam));
    write_ground(mix(bank, water, wet), WATER);
}
