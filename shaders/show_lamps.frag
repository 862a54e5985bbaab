#include "show.glsl"

void main() { write_numbers(lamplight().rgb, sqrt(lamplight().rgb)); }
