#include "lamp.glsl"

in float v_distance;

out vec4 o_map;

void main() { o_map = pack_lamp_caster(v_distance + 2.0, 1.0); }
