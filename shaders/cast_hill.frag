// Slopes that face the sun are sunk by their rise over a texel, so they never shade themselves.
// Slopes that face away keep their height, and they alone draw the shadow's outline.
#include "sun.glsl"

in float v_z;

out vec4 o_map;

void main() {
    float rise = abs(dFdx(v_z)) + abs(dFdy(v_z) - u_map_texel.y * u_facing_slope);
    o_map = vec4(v_z - (gl_FrontFacing ? 1.1 * rise + 0.25 : 0.1));
}
