// One lamp's light at each pixel: falloff, times facing, times visibility.
#include "lamp.glsl"
#include "pane.glsl"
#include "visible.glsl"
#include "water.glsl"

uniform sampler2DRect u_lamp_map;
uniform vec3 u_lamp_color;
uniform float u_lamp_height;

layout(location = 0) out vec4 o_light[BLOCKS == 1 ? 3 : 1];  // See lamplight.glsl.

// The radius is the reach along the ground, however high the lamp hangs.
float falloff(vec3 offset) {
    float beyond = max(abs(offset.z) - u_lamp_height, 0.0);
    float squared = (dot(offset.xy, offset.xy) + beyond * beyond) / (u_lamp.w * u_lamp.w);
    float window = max(1.0 - squared, 0.0);
    return 1.8 * window * window / (1.0 + 5.0 * squared);
}

float clearness(float column, float row, float distance) {
    return unpack_clearness(texture(u_lamp_map, vec2(column, row)), distance, FAINT == 1);
}

float visibility(vec3 offset) {
    float run = length(offset.xy), distance = length(offset);
    vec2 texel = vec2(bearing_of(offset.xy), row_of(run, offset.z)) * u_lamp_map_size - 0.5;
    vec2 first = floor(texel), weight = texel - first;
    vec2 a = first + 0.5, b = first + 1.5;
    if (a.x < 0.0) a.x += u_lamp_map_size.x;
    if (b.x > u_lamp_map_size.x) b.x = 0.5;
    return mix(mix(clearness(a.x, a.y, distance), clearness(b.x, a.y, distance), weight.x),
               mix(clearness(a.x, b.y, distance), clearness(b.x, b.y, distance), weight.x),
               weight.y);
}

// What reaches a surface if nothing is in the way. `offset` runs from the lamp to it.
vec3 unblocked(Surface surface, vec3 offset, vec3 to_lamp) {
    float facing = dot(surface.normal, to_lamp);
    float light = diffuse(is_ground(surface) ? facing + 0.04 : facing);
#if WET
    if (surface.kind == WATER) {
        light *= 0.7 + 20.0 * glint(wave_normal(offset.xy + u_lamp.xy), to_lamp);
    }
#endif
    // Some shines through a card from behind.
    float through = THROUGH == 1 && is_card(surface) ? 0.3 * diffuse(-facing) : 0.0;
    return (u_lamp_color * light + luminance(u_lamp_color) * through) * falloff(offset);
}

// Objects step off their surface by the size of a texel there.
vec3 stepped_off(Surface surface, vec3 offset, vec3 to_lamp) {
    float texel_size = length(offset) * (1.5 / u_lamp_map_size.y + 3.0 / u_lamp_map_size.x);
    float slack = slack_of(surface);
    vec3 step = lit_side(surface, to_lamp) * (texel_size + 0.7 * slack) + to_lamp * 2.0 * slack;
    return is_ground(surface) ? offset : offset + step;
}

void main() {
    Surface surfaces[LANES];
    vec3 offsets[LANES], to_lamp[LANES], light[LANES];
    read_surfaces(surfaces);
    EACH(offsets[i] = standing_at(picture_at(lane_pixel(i)), surfaces[i].z) - u_lamp.xyz);
    EACH(to_lamp[i] = offsets[i] * (-1.0 / max(length(offsets[i]), 1e-3)));
    EACH(light[i] = unblocked(surfaces[i], offsets[i], to_lamp[i]));
    EACH(offsets[i] = stepped_off(surfaces[i], offsets[i], to_lamp[i]));
    EACH(light[i] *= visibility(offsets[i]));
#if BLOCKS
    mat3x4 colors = transpose(mat4x3(light[0], light[1], light[2], light[3]));
    o_light = vec4[3](colors[0], colors[1], colors[2]);
#else
    o_light[0] = vec4(light[0], 0.0);
#endif
}
