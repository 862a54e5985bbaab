// Steep ground takes the cliff's texture by its place on the picture, where nothing stretches.
#include "material.glsl"

void main() {
    float upness = unpack_surface(relief()).normal.z;
    if (upness > 0.74) discard;
    vec4 material = material_at(picture_position());
    float cover = saturate((0.74 - upness) / 0.2);
    write_ground(vec4(material.rgb, 1.0) * edge_alpha(cover, material.a), GROUND);
}
