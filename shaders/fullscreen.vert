// One triangle over the whole target, behind all else.
// The scissor picks the part that is drawn.
void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.9999, 1.0);
}
