// Gathers each block's pixels into one texel of three buffers, for visible.glsl. Lighting reads
// them for every move of the sun or a lamp, and three reads miss the cache less than eight.
#include "blocks.glsl"
#include "surface.glsl"

uniform sampler2DRect u_albedo;
uniform sampler2DRect u_surface;

layout(location = 0) out vec4 o_upper;  // The surfaces of its upper two pixels.
layout(location = 1) out vec4 o_lower;
layout(location = 2) out uvec4 o_albedo;

void main() {
    vec2 stored[LANES];
    EACH(stored[i] = texture(u_surface, lane_pixel(i)).xy);
    EACH(o_albedo[i] = four_bytes(texture(u_albedo, lane_pixel(i))));
    o_upper = vec4(stored[0], stored[1]);
    o_lower = vec4(stored[2], stored[3]);
    bool wet = false;
    EACH(wet = wet || unpack_surface(stored[i]).kind == WATER);
    // Waves are costly to light, and the depth test turns dry blocks away where a branch would not.
    gl_FragDepth = wet ? 0.75 : 0.25;
}
