#include "show.glsl"

void main() { o_color = flattened(here(u_albedo)); }
