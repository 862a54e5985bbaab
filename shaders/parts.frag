// Sorts pixels into ground, water and objects, as depths. The lighting then runs a shader made
// for each part, and the depth test turns the rest away for far less than a branch costs.
#include "pane.glsl"
#include "surface.glsl"

uniform sampler2DRect u_surface;

void main() { gl_FragDepth = part_depth(min(unpack_surface(here(u_surface).xy).kind, OBJECTS)); }
