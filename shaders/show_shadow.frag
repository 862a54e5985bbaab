#include "show.glsl"
#include "sun_shade.glsl"

void main() {
    float shade[1];
    sun_shade(Surface[1](surface_here()), shade);
    write_numbers(vec3(shade[0]), vec3(1.0 - shade[0]));
}
