// In software, one fragment shades a block of two pixels by two: its four lanes. llvmpipe spends
// most of a long shader waiting on its own last result, and lanes give it other work meanwhile. So
// such a shader is written as short steps, each taken for every lane before the next.

#define LANE(lane, step) { const int i = lane; step; }

#if BLOCKS
const int LANES = 4;
#define EACH(step) { LANE(0, step) LANE(1, step) LANE(2, step) LANE(3, step) }

vec2 lane_pixel(int lane) { return 2.0 * gl_FragCoord.xy - 0.5 + vec2(lane & 1, lane >> 1); }

uint four_bytes(vec4 color) {
    ivec4 bytes = ivec4(min(color, 1.0) * 255.0 + 0.5);
    return uint(bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24);
}
#else
const int LANES = 1;
#define EACH(step) LANE(0, step)

vec2 lane_pixel(int lane) { return gl_FragCoord.xy; }
#endif
