// The sun's frame. A point's shadow meets the plane z = 0 at (x, y) + z * slide. That place is
// measured across the way that shadows fall, and along it.

uniform vec3 u_along;  // That way, as a unit vector; then the length of the slide.
uniform vec3 u_to_sun;
// A plane that faces the sun climbs this much for each pixel along. Heights on neighbouring rays
// are compared through it.
uniform float u_facing_slope;
uniform vec2 u_map_texel;
uniform vec2 u_map_corner;  // In whole texels.
uniform float u_faint_base;

vec2 shadow_place(vec3 point) {
    return vec2(dot(point.xy, vec2(u_along.y, -u_along.x)), dot(point, u_along));
}

// The point at z = 0 that a place names.
vec3 place_on_ground(vec2 place) {
    return vec3(place.x * vec2(u_along.y, -u_along.x) + place.y * u_along.xy, 0.0);
}

// Faint casters keep two records, each a float that orders by its first part under MAX blending:
// the highest one with its darkness, and the darkest one with its height. Heights are sixteenths.
vec2 pack_faint(float height, float darkness) {
    float steps = clamp(floor((height - u_faint_base) * 16.0), 0.0, 65535.0);
    float shade = floor(darkness * 255.0 + 0.5);
    return vec2(steps * 256.0 + shade, shade * 65536.0 + steps);
}

// The height and darkness of the highest, then of the darkest.
vec4 unpack_faint(vec2 stored) {
    ivec2 bits = ivec2(max(stored, 0.0));
    vec2 heights = vec2(bits.x >> 8, bits.y & 65535) * (1.0 / 16.0) + u_faint_base;
    vec2 shades = vec2(bits.x & 255, bits.y >> 16) * (1.0 / 255.0);
    return vec4(heights.x, shades.x, heights.y, shades.y);
}
