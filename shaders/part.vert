// One triangle over the whole target, at the depth that pack_blocks.frag gives water, or all else.
void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    gl_Position = vec4(corner, WET == 1 ? 0.5 : -0.5, 1.0);
}
