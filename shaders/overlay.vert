layout(location = 0) in vec2 position;  // In clip space.
layout(location = 1) in float side;     // Logical pixels from the middle of the line.
layout(location = 2) in vec4 color;

out float across;
flat out vec4 ink;

void main() {
    across = side;
    ink = color;
    gl_Position = vec4(position, 0.0, 1.0);
}
