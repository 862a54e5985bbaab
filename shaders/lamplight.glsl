// The buffer of lamp light. For blocks it is three, each with one colour of the four lanes.
#include "blocks.glsl"

uniform sampler2DRect u_lamplight_0;
uniform sampler2DRect u_lamplight_1;
uniform sampler2DRect u_lamplight_2;

void read_lamplight(out vec3 light[LANES]) {
#if !LAMPS
    EACH(light[i] = vec3(0.0));
#elif SOFTWARE
    vec2 block = lane_pixel(0) * 0.5;
    mat4x3 lanes = transpose(mat3x4(texture(u_lamplight_0, block), texture(u_lamplight_1, block),
                                    texture(u_lamplight_2, block)));
    ivec2 odd = ivec2(lane_pixel(0)) & 1;
    EACH(light[i] = lanes[BLOCKS == 1 ? i : odd.x + 2 * odd.y]);
#else
    light[0] = texture(u_lamplight_0, gl_FragCoord.xy).rgb;
#endif
}
