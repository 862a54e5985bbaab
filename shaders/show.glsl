// What every way of showing the scene starts from.
#include "pane.glsl"
#include "sun_shadow.glsl"

uniform sampler2DRect u_albedo;
uniform sampler2DRect u_surface;
uniform sampler2DRect u_lamplight;
uniform sampler2DRect u_penumbra;
uniform vec3 u_penumbra_grid;
uniform vec2 u_band;
uniform vec4 u_backdrop;

out vec4 o_color;

// The map covers one band of heights at a time. Other pixels wait for their own.
Surface visible_surface() {
    Surface surface = unpack_surface(here(u_surface).xy);
#if BANDS
    if (surface.z <= u_band.x || surface.z > u_band.y) discard;
#endif
    return surface;
}

// How much of the sun is blocked, from 0 to 1.
float sun_shade(Surface surface) {
    float shade = 0.0, sharp = 1.0;
#if SOFT
    if (is_ground(surface)) {
        vec2 cell = device_pixel() / u_penumbra_grid.z - u_penumbra_grid.xy;
        vec3 soft = texture(u_penumbra, cell).rgb;
        float softness = soft.g / max(soft.r, 1e-3);
        bool on_edge = soft.r > 0.0 && soft.r < 1.0;
        sharp = on_edge ? saturate(1.0 - 4.0 * softness) : 0.0;
        shade = mix(soft.b, soft.r, saturate((softness - 0.25) / 0.75));
    }
#endif
    // The fine relief of a building's height map would throw ragged specks, so shade from very near
    // by is faint.
    float onset = shades_itself(surface)
                      ? AT_ONCE
                      : 1.0 / (9.0 * min(slack_of(surface), 1.5) * u_to_sun.z + 1e-4);
    shade = mix(shade, sun_lookup(receiver(picture_position(), surface), onset).x, sharp);
    // The map cannot tell a surface that has only just turned from the sun. Its normal can.
    float away = saturate(-40.0 * dot(surface.normal, u_to_sun) - 0.04);
    return shades_itself(surface) ? max(shade, away) : shade;
}

// Alpha is what shines through a card from behind.
vec4 lamplight() {
#if LAMPS
    return here(u_lamplight);
#else
    return vec4(0.0);
#endif
}

// Takes premultiplied colour, lays it over the backdrop, and writes straight colour.
void write_picture(vec4 color) {
    color += u_backdrop * (1.0 - color.a);
    o_color = vec4(color.rgb / max(color.a, 1e-4), color.a);
}

// A pass of numbers: the numbers themselves, or a picture of them.
void write_numbers(vec3 numbers, vec3 picture) {
#if AS_PICTURE
    write_picture(vec4(picture, 1.0) * ceil(here(u_albedo).a));
#else
    o_color = vec4(numbers, 0.0);
#endif
}

// From -1 to 1, with most of its range spent on the first few hundred pixels.
float height_ramp(float z) { return z / (abs(z) + 120.0); }
