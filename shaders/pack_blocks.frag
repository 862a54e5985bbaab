// Gathers each block's pixels into one texel of three buffers, for visible.glsl. Lighting reads
// them for every move of the sun or a lamp, and three reads miss the cache less than eight.
#include "blocks.glsl"
#include "surface.glsl"

uniform sampler2DRect u_albedo;
uniform sampler2DRect u_surface;

layout(location = 0) out vec4 o_z;
layout(location = 1) out vec4 o_bits;
layout(location = 2) out uvec4 o_albedo;

void main() {
    vec2 stored[LANES];
    EACH(stored[i] = texture(u_surface, lane_pixel(i)).xy);
    EACH(o_albedo[i] = four_bytes(texture(u_albedo, lane_pixel(i))));
    bool wet = false;
    EACH(o_z[i] = stored[i].x; o_bits[i] = stored[i].y);
    EACH(wet = wet || unpack_surface(stored[i]).kind == WATER);
    // Waves are costly to light, and the depth test turns dry blocks away where a branch would not.
    gl_FragDepth = wet ? 0.75 : 0.25;
}
