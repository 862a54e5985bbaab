#include "cast.glsl"
#include "posts.glsl"

out float v_z;

void main() {
    vec3 point = ground_vertex();
    v_z = point.z;
    gl_Position = place_to_clip(shadow_place(point));
}
