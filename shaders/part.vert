// One triangle over the whole target, at the depth of one part.
#include "surface.glsl"

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    gl_Position = vec4(corner, part_depth(PART) * 2.0 - 1.0, 1.0);
}
