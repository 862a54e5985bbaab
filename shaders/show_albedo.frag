#include "show.glsl"

void main() { write_picture(here(u_albedo)); }
