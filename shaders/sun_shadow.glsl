// Reading the sun's map. A point is shaded by the darkest caster that is above it on its ray.
#include "sun.glsl"
#include "surface.glsl"

uniform sampler2DRect u_solid_map;
uniform sampler2DRect u_faint_map;

const float AT_ONCE = 1e4;

// The shade that one texel throws on a receiver of height z, and how far above it the caster is.
// Shade sets in at `onset` for each pixel of that clearance.
vec2 shade_from(vec2 texel, float z, float onset) {
    float clearance = max(texture(u_solid_map, texel).r - z, 0.0);
    vec2 found = vec2(min(clearance * onset, 1.0), clearance);
#if FAINT
    vec4 faint = unpack_faint(texture(u_faint_map, texel).xy);
    if (faint.x > z && faint.y > found.x) found = vec2(faint.y, faint.y * (faint.x - z));
    if (faint.z > z && faint.w > found.x) found = vec2(faint.w, faint.w * (faint.z - z));
#endif
    return found;
}

// Shade, and shade times the caster's clearance, filtered over the four nearest texels.
vec2 sun_lookup(vec3 point, float onset) {
    vec2 texel = shadow_place(point) / u_map_texel - 0.5;
    float climb = u_map_texel.y * u_facing_slope;
#if ONE_TAP
    vec2 nearest = floor(texel + 0.5);
    return shade_from(nearest - u_map_corner + 0.5, point.z + (nearest.y - texel.y) * climb, onset);
#else
    vec2 first = floor(texel), weight = texel - first;
    vec2 at = first - u_map_corner + 0.5;
    float z = point.z - weight.y * climb;
    vec2 near = mix(shade_from(at, z, onset), shade_from(at + vec2(1.0, 0.0), z, onset), weight.x);
    vec2 far = mix(shade_from(at + vec2(0.0, 1.0), z + climb, onset),
                   shade_from(at + 1.0, z + climb, onset), weight.x);
    return mix(near, far, weight.y);
#endif
}

// The point that stands in for a surface. Objects step off along their normal by as much as the
// map's texels and their own pixels blur them, and no more: a larger bias would light the far
// half of a crown. The ground is sunk in the map, and needs only to clear its own facets.
vec3 receiver(vec2 picture, Surface surface) {
    vec3 point = standing_at(picture, surface.z), to_sun = u_to_sun;
    if (is_ground(surface)) {
        return point + 0.05 * to_sun + surface.normal * (0.01 + 2.5 * (1.0 - surface.normal.z));
    }
    vec3 normal = lit_side(surface, to_sun);
    vec2 spread = abs(shadow_place(normal)) * u_map_texel * vec2(1.0, u_to_sun.z * u_to_sun.z);
    float slack = slack_of(surface);
    return point + normal * (spread.x + spread.y + 0.1 + 0.7 * slack) +
           to_sun * (0.3 + 2.0 * slack);
}
