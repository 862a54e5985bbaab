#include "surface.glsl"

in float v_z;
in vec3 v_normal;

out vec2 o_relief;

void main() {
    // Rounded, so that the rasteriser's noise does not tell one pane from another.
    o_relief = vec2(round(v_z * 32.0) / 32.0, pack_tilt(tilt_of(normalize(v_normal))));
}
