// The benchmarks' floor: one texture, copied to the screen.
#include "baseline.glsl"

out vec4 o_color;

void main() { o_color = picture_at(gl_FragCoord.xy); }
