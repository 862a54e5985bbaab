// Marks the blocks that hold water in a depth buffer. Its waves are costly to light, and in
// software the depth test turns the rest away where a branch would not.
#include "blocks.glsl"
#include "surface.glsl"

uniform sampler2DRect u_surface;

void main() {
    bool wet = false;
    EACH(wet = wet || unpack_surface(texture(u_surface, lane_pixel(i)).xy).kind == WATER);
    gl_FragDepth = wet ? 0.75 : 0.25;
}
