#include "show.glsl"

void main() { write_numbers(lamplight(), sqrt(lamplight())); }
