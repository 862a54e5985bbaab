// The ground is pushed back by its slope over a texel, which leaves its skyline where it is.
#include "lamp.glsl"

in float v_distance;

out vec4 o_map;

void main() { o_map = pack_lamp_caster(v_distance + 1.5 * fwidth(v_distance) + 5.0, 1.0); }
