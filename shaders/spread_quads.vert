// Only the part of the map that is looked up. The corners of its window are not.
#include "cast.glsl"

uniform vec4 u_lookups;  // A rectangle on the plane z = 0.

void main() {
    gl_Position =
        place_to_clip(shadow_place(vec3(mix(u_lookups.xy, u_lookups.zw, quad_corner()), 0.0)));
}
