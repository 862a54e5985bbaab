#include "material.glsl"

uniform bool u_present;

void main() {
    write_ground(u_present ? vec4(material_at(ground_position()).rgb, 1.0) : vec4(0.0), GROUND);
}
