// The benchmarks' floor: one texture, copied to the screen.

uniform sampler2DRect u_picture;

out vec4 o_color;

void main() { o_color = texture(u_picture, gl_FragCoord.xy); }
