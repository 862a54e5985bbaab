// A lamp's map of directions. Columns go once round the compass on a diamond, which needs no
// arctangent. Rows are slopes, squeezed so that the far ground gets its share of them.

uniform vec4 u_lamp;  // Its position, then its radius.
uniform float u_lamp_squeeze;
uniform vec2 u_lamp_map_size;

const float HORIZON = 0.65;  // The share of the rows that look down.
const float UPWARD_SQUEEZE = 1.5;

// From 0 to 1.
float bearing_of(vec2 offset) {
    float side = offset.y / max(abs(offset.x) + abs(offset.y), 1e-6);
    return offset.x >= 0.0 ? 0.25 + 0.25 * side : 0.75 - 0.25 * side;
}

vec2 heading_of(float bearing) {
    float side = 1.0 - abs(4.0 * fract(bearing) - 2.0);
    return normalize(vec2((1.0 - abs(side)) * (fract(bearing) < 0.5 ? 1.0 : -1.0), side));
}

// From 0, straight down, to 1.
float row_of(float run, float rise) {
    rise *= rise < 0.0 ? u_lamp_squeeze : UPWARD_SQUEEZE;
    float pitch = rise / max(run + abs(rise), 1e-6);
    return HORIZON + pitch * (rise < 0.0 ? HORIZON : 1.0 - HORIZON);
}

vec3 direction_of(vec2 place) {
    float pitch = (place.y - HORIZON) / (place.y < HORIZON ? HORIZON : 1.0 - HORIZON);
    float rise = pitch / (pitch < 0.0 ? u_lamp_squeeze : UPWARD_SQUEEZE);
    return normalize(vec3(heading_of(place.x) * (1.0 - abs(pitch)), rise));
}

// R is the nearest solid caster. Faint ones keep two records that order under MIN blending, as in
// the sun's map: the nearest with its clearness, and the darkest with its distance in quarters.
vec4 pack_lamp_caster(float distance, float darkness) {
    if (darkness >= SOLID_DARKNESS) return vec4(distance, vec3(-NOTHING));
    float steps = min(floor(distance * 4.0), 65535.0), clear = floor(255.5 - darkness * 255.0);
    return vec4(-NOTHING, steps * 256.0 + clear, clear * 65536.0 + steps, -NOTHING);
}

// How much light gets this far.
float unpack_clearness(vec4 stored, float distance, bool faint) {
    float clear = stored.r >= distance ? 1.0 : 0.0;
    if (faint && stored.g < -NOTHING) {
        ivec2 bits = ivec2(stored.gb);
        if (float(bits.x >> 8) * 0.25 < distance) clear = min(clear, float(bits.x & 255) / 255.0);
        if (float(bits.y & 65535) * 0.25 < distance)
            clear = min(clear, float(bits.y >> 16) / 255.0);
    }
    return clear;
}
