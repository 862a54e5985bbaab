#include "show.glsl"

void main() {
    float shade = sun_shade(visible_surface());
    write_numbers(vec3(shade), vec3(1.0 - shade));
}
