#include "ground.glsl"

void main() { write_ground(sheet_here(), GROUND); }
