#include "show.glsl"

void main() {
    float z = surface_here().z, ramp = height_ramp(z);
    write_numbers(vec3(z), 0.1 + abs(ramp) * (z < 0.0 ? vec3(0.2, 0.5, 1.2) : vec3(1.3)));
}
