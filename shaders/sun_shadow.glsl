// Reading the sun's map. A point is shaded by the darkest caster that is above it on its ray.
#include "quads.glsl"
#include "sun.glsl"
#include "surface.glsl"

uniform sampler2DRect u_solid_map;
uniform sampler2DRect u_odd_rows;  // With QUAD_MAP.
uniform sampler2DRect u_faint_map;

const float AT_ONCE = 1e4;

// The four texels round a point's ray.
struct Lookup {
    Four four;
    vec4 z;  // The point's height, carried to each of them along the plane that faces the sun.
};

// From the world to the map's columns and rows, and z.
vec3 on_map(vec3 point) {
    vec2 across = vec2(u_along.y, -u_along.x) / u_map_texel.x;
    return vec3(dot(point.xy, across), dot(point, u_along / u_map_texel.y), point.z);
}

Lookup lookup_of(vec3 point) {
    vec2 place = point.xy - 0.5;
    Four four = four_round(place);
#if UNFILTERED
    four.weight = floor(four.weight + 0.5);
#endif
    vec2 rows = vec2(2.0 * four.even.y, 2.0 * four.odd.y + 1.0) - place.y;
    return Lookup(four, (point.z + rows * (u_map_texel.y * u_facing_slope)).xxyy);
}

// Where they are in a map that has one to a texel.
vec2 texel_of(Lookup lookup, int index) {
    vec2 even = 2.0 * lookup.four.even + 0.5, odd = 2.0 * lookup.four.odd + 1.5;
    return vec2((index & 1) == 0 ? even.x : odd.x, index < 2 ? even.y : odd.y) - u_map_corner;
}

vec4 solid_heights(Lookup lookup) {
#if QUAD_MAP
    return read_four(u_solid_map, u_odd_rows, lookup.four, 0.5 * u_map_corner);
#else
    vec4 heights;
    for (int i = 0; i < 4; i++) heights[i] = texture(u_solid_map, texel_of(lookup, i)).r;
    return heights;
#endif
}

vec4 faint_at(Lookup lookup, int index) {
    return unpack_faint(texture(u_faint_map, texel_of(lookup, index)).xy);
}

// Shade, and shade times how far above the point its caster is. Solid shade sets in at `onset` for
// each pixel of that clearance.
vec2 shade_from(Lookup lookup, vec4 heights, float onset) {
    vec4 clearance = max(heights - lookup.z, 0.0), shade = min(clearance * onset, 1.0);
#if FAINT
    for (int i = 0; i < 4; i++) {
        vec4 faint = faint_at(lookup, i) - vec4(lookup.z[i], 0.0, lookup.z[i], 0.0);
        vec2 found = vec2(shade[i], clearance[i]);
        if (faint.x > 0.0 && faint.y > found.x) found = faint.y * vec2(1.0, faint.x);
        if (faint.z > 0.0 && faint.w > found.x) found = faint.w * vec2(1.0, faint.z);
        shade[i] = found.x;
        clearance[i] = found.y;
    }
#endif
    return vec2(blend_four(shade, lookup.four.weight), blend_four(clearance, lookup.four.weight));
}

// The point on the map that stands in for a surface. Objects step off along their normal by as much
// as the map's texels and their own pixels blur them, and no more: a larger bias would light the
// far half of a crown. The ground is sunk in the map, and needs only to clear its own facets.
vec3 receiver(vec2 picture, Surface surface) {
    vec3 normal = on_map(lit_side(surface, u_to_sun));
    vec2 blur = u_map_texel * u_map_texel * vec2(1.0, u_to_sun.z * u_to_sun.z);
    float slack = slack_of(surface);
    float off = is_ground(surface) ? 2.51 - 2.5 * normal.z
                                   : dot(abs(normal.xy), blur) + 0.1 + 0.7 * slack;
    float sunward = is_ground(surface) ? 0.05 : 0.3 + 2.0 * slack;
    vec3 point = on_map(standing_at(picture, surface.z)) + normal * off;
    return vec3(point.xy, point.z + u_to_sun.z * sunward);
}
