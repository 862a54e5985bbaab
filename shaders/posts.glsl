// A vertex of the ground's mesh, from a page of heights that has one more post all round.

uniform sampler2DRect u_posts;
uniform vec3 u_page;   // Its corner, and the side of one square.
uniform bool u_level;  // A level page is one square.

ivec2 grid_vertex() {
    int side = u_level ? 2 : POSTS + 1;
    return ivec2(gl_VertexID % side, gl_VertexID / side);
}

float post(ivec2 offset) {
    return u_level ? 0.0 : texelFetch(u_posts, grid_vertex() + 1 + offset).r;
}

vec3 ground_vertex() { return vec3(u_page.xy + vec2(grid_vertex()) * u_page.z, post(ivec2(0))); }
