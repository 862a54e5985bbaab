#include "lamplight.glsl"
#include "show.glsl"

void main() {
    vec3 light[1];
    read_lamplight(light);
    write_numbers(light[0], sqrt(light[0]));
}
