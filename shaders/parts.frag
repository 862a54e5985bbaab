// Marks water in a depth buffer. Its waves are costly to light, and the depth test turns other
// pixels away for far less than a branch costs in software.
#include "pane.glsl"
#include "surface.glsl"

uniform sampler2DRect u_surface;

void main() { gl_FragDepth = unpack_surface(here(u_surface).xy).kind == WATER ? 0.75 : 0.25; }
