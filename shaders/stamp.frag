#include "stamp_trace.glsl"

out float o_height;

void main() { o_height = traced_height(gl_FragCoord.xy); }
