#include "pane.glsl"
#include "posts.glsl"

out float v_z;
out vec3 v_normal;

void main() {
    vec3 point = ground_vertex();
    vec2 fall =
        vec2(post(ivec2(-1, 0)) - post(ivec2(1, 0)), post(ivec2(0, -1)) - post(ivec2(0, 1)));
    v_z = point.z;
    v_normal = normalize(vec3(fall, 2.0 * u_page.z));
    gl_Position = picture_to_clip(drawn_at(point));
}
