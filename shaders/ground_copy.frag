// Lays the cached ground down afresh, for objects that sway over it.
#include "pane.glsl"

uniform sampler2DRect u_ground_albedo;
uniform sampler2DRect u_ground_surface;

layout(location = 0) out vec4 o_albedo;
layout(location = 1) out vec4 o_surface;

void main() {
    o_albedo = here(u_ground_albedo);
    o_surface = here(u_ground_surface);
}
