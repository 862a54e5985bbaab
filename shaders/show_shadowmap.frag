// The map as it lies over the plane z = 0: the highest caster in R, the greatest darkness in G.
#include "show.glsl"

uniform float u_lowest;  // The lowest ground in view.

void main() {
    vec2 texel = shadow_place(vec3(picture_position(), 0.0)) / u_map_texel;
    vec2 nearest = floor(texel) - u_map_corner + 0.5;
    float climb = (0.5 - fract(texel.y)) * u_map_texel.y * u_facing_slope;
    float height = texture(u_solid_map, nearest).r;
#if FAINT
    vec4 faint = unpack_faint(texture(u_faint_map, nearest).xy);
    if (faint.y > 0.0) height = max(height, faint.x);
#endif
    float darkness = shade_from(nearest, u_lowest + climb + 0.01, AT_ONCE).x;
    height = darkness > 0.0 ? height - climb : 0.0;
    write_numbers(vec3(height, darkness, 0.0),
                  vec3(height_ramp(height) * 1.4, darkness * 0.55, 0.0));
}
