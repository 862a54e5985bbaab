#include "lamp.glsl"

uniform sampler2DRect u_posts;
uniform vec3 u_page;   // The first post, and the distance to the next.
uniform vec2 u_tiles;  // How many copies of the grid go round the lamp, and out from it.

out float v_distance;

const float SINK = 0.3;  // The mesh is coarser than the ground, and must not stand above it.

void main() {
    vec2 tile = vec2(gl_InstanceID % int(u_tiles.x), gl_InstanceID / int(u_tiles.x));
    vec2 vertex = vec2(gl_VertexID % (POSTS + 1), gl_VertexID / (POSTS + 1)) / float(POSTS);
    vec2 polar = (tile + vertex) / u_tiles;
    float run = max(polar.y * u_lamp.w, 1.0);
    vec2 post = (u_lamp.xy + heading_of(polar.x) * run - u_page.xy) / u_page.z;
    float z = texture(u_posts, post + 0.5).r;
    float rise = z - SINK - u_lamp.z;
    v_distance = length(vec2(run, rise));
    gl_Position = vec4(vec2(polar.x, row_of(run, rise)) * 2.0 - 1.0, 0.0, 1.0);
}
