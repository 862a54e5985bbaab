#include "material.glsl"

void main() {
    float cover = sheet_here().r;
    if (cover == 0.0) discard;
    vec4 material = material_at(ground_position());
    write_ground(vec4(material.rgb, 1.0) * edge_alpha(cover, material.a), GROUND);
}
