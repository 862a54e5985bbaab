// One lamp's light at each pixel: falloff, times facing, times visibility.
#include "lamp.glsl"
#include "pane.glsl"
#include "surface.glsl"
#include "water.glsl"

uniform sampler2DRect u_surface;
uniform sampler2DRect u_lamp_map;
uniform vec3 u_lamp_color;
uniform float u_lamp_height;

out vec4 o_light;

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

void main() {
    Surface surface = unpack_surface(here(u_surface).xy);
    vec3 point = standing_at(picture_position(), surface.z), offset = point - u_lamp.xyz;
    float distance = max(length(offset), 1e-3);
    vec3 to_lamp = -offset / distance;
    float facing = dot(surface.normal, to_lamp);
    float light = falloff(offset) * diffuse(is_ground(surface) ? facing + 0.04 : facing);
    float through = surface.kind == CARD
                        ? 0.3 * falloff(offset) * diffuse(-facing)
                        : 0.0;
#if WET
    light *= 0.7 + 20.0 * glint(wave_normal(point.xy), to_lamp);
#endif

    // Objects step off their surface by the size of a texel there.
    if (!is_ground(surface)) {
        float texel_size = 1.5 * distance / u_lamp_map_size.y + 3.0 * distance / u_lamp_map_size.x;
        float slack = slack_of(surface);
        offset += lit_side(surface, to_lamp) * (texel_size + 0.7 * slack) + to_lamp * 2.0 * slack;
    }
    o_light = vec4(u_lamp_color * light, luminance(u_lamp_color) * through) * visibility(offset);
}
