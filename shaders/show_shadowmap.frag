// The map as it lies over the plane z = 0: the highest caster in R, the greatest darkness in G.
#include "show.glsl"
#include "sun_shadow.glsl"

uniform float u_lowest;  // The lowest ground in view.

void main() {
    Lookup lookup = lookup_of(on_map(vec3(picture_position(), 0.0)));
    vec4 solid = solid_heights(lookup), heights = solid;
#if FAINT
    for (int i = 0; i < 4; i++) {
        vec4 faint = faint_at(lookup, i);
        if (faint.y > 0.0) heights[i] = max(heights[i], faint.x);
    }
#endif
    float height = blend_four(max(heights - lookup.z, u_lowest), lookup.four.weight);
    lookup.z += u_lowest + 0.01;
    float darkness = shade_from(lookup, solid, AT_ONCE).x;
    height = darkness > 0.0 ? height : 0.0;
    write_numbers(vec3(height, darkness, 0.0),
                  vec3(height_ramp(height) * 1.4, darkness * 0.55, 0.0));
}
