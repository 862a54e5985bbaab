// Light adds up in linear colour. Stored colours are its square root, which is close to sRGB,
// so lighting one is a single multiplication by the root of the light.
#include "lamplight.glsl"
#include "show.glsl"
#include "sun_shade.glsl"
#include "water.glsl"

uniform vec3 u_sunlight;
uniform vec3 u_skylight;
uniform float u_contact_strength;
uniform float u_night;      // From 0 to 1: how far the eye has adapted to the dark.
uniform float u_lamp_gain;  // Lamps count for little by day.

const float CONTOUR_INTERVAL = 16.0;

// Bright light bends toward white where it would clip to a flat hue.
vec3 roll_off(vec3 color) {
    return min(color, 1.0 - 0.04 / max(color - 0.6, 0.2)) + 0.12 * max(color.r - 1.0, 0.0);
}

// In the dark the eye loses colour and leans toward blue. Lamplight gives some of it back.
vec3 night_vision(vec3 albedo, vec3 lamps, float glow) {
    if (NIGHT == 0) return albedo;
    float warmed = min(2.5 * luminance(lamps), 1.0);
    vec3 pale = vec3(0.84, 1.0, 1.32) + vec3(0.26, 0.0, -0.42) * warmed;
    float drained = u_night * (0.65 - 0.35 * warmed) * (1.0 - glow);
    return albedo * (1.0 - drained) + luminance(albedo) * (pale * drained);
}

float contour(Surface surface) {
    float level = surface.z / CONTOUR_INTERVAL + 0.01;
    vec3 normal = surface.normal;
    float per_pixel =
        length(normal.xy) / max(normal.y + normal.z, 0.2) / (CONTOUR_INTERVAL * u_zoom);
    float line = saturate(1.0 - abs(level - round(level)) / max(per_pixel, 1e-6));
    return is_ground(surface) && per_pixel > 1e-3 ? line * saturate(2.0 - 5.0 * per_pixel) : 0.0;
}

float sun_facing(Surface surface, vec3 normal) {
    float cosine = dot(normal, u_to_sun);
    // Leaves and thin cards let some light round and through.
    float wrapped = max(cosine * 0.88 + 0.12, is_card(surface) ? -0.2 * cosine : 0.04);
    float facing = diffuse(is_ground(surface) ? cosine : wrapped);
    // The lifted toe would flatten hills, so slopes are also judged against level ground.
    float relative = min(diffuse(u_to_sun.z) / u_to_sun.z * max(cosine, 0.0), 1.2);
    bool sloping = HILLS == 1 && is_ground(surface) || WET == 1 && surface.kind == WATER;
    return sloping ? mix(facing, relative, 0.6) : facing;
}

// What the light does to a colour: gain * colour + offset * alpha.
struct Lighting {
    vec3 gain;
    vec3 offset;
};

void cover(inout Lighting lighting, vec3 color, float amount) {
    lighting = Lighting(lighting.gain * (1.0 - amount), mix(lighting.offset, color, amount));
}

Lighting lighting_of(vec2 picture, Surface surface, float shade, vec3 lamps) {
    vec3 point = standing_at(picture, surface.z), normal = surface.normal, sheen = vec3(0.0);
    float sunny = 1.0 - shade;
#if WEATHER
    sunny *= 1.0 - cloud_shade(place_on_ground(shadow_place(point)).xy);
#endif
    vec3 sun = u_sunlight * sunny;
#if WET
    if (surface.kind == WATER) {
        vec3 wave = wave_normal(point.xy);
        normal = normalize(normal + 0.3 * wave);
        sheen = sqrt(sun) * 0.5 * glint(wave, u_to_sun) * glitter_patch(point.xy) +
                sqrt(u_skylight) * 0.3 * saturate(0.1 - 1.6 * wave.y);
    }
#endif
    float open_sky = 1.0 - u_contact_strength * 0.75 * contact_of(surface);
    vec3 light = u_skylight * ((0.85 + 0.15 * normal.z) * open_sky) +
                 u_sunlight * (sunny * sun_facing(surface, normal) * open_sky) + lamps +
                 1.5 * glow_of(surface);
    Lighting lighting = Lighting(sqrt(light), sheen);
#if WEATHER
    cover(lighting, sqrt(u_skylight * 1.1 + 0.22 * sun + 0.45 * lamps), mist_cover(point));
#endif
#if CONTOURS
    cover(lighting, vec3(1.0, 0.9, 0.7), 0.6 * contour(surface));
#endif
    return lighting;
}

vec4 lit(vec4 albedo, Lighting lighting, vec3 lamps, Surface surface) {
    vec3 seen = night_vision(albedo.rgb, lamps, glow_of(surface));
    return vec4(roll_off(seen * lighting.gain + lighting.offset * albedo.a), albedo.a);
}

// A draft lights a whole block as its first pixel, and the compiler drops the other lanes' work.
#define LIT (DRAFT == 1 ? 0 : i)

void main() {
    Surface surfaces[LANES];
    Lighting lighting[LANES];
    vec4 colors[LANES];
    vec3 lamps[LANES];
    float shade[LANES];
    read_surfaces(surfaces);
    read_albedo(colors);
    read_lamplight(lamps);
    EACH(surfaces[i] = surfaces[LIT]);
    sun_shade(surfaces, shade);
    EACH(lamps[i] *= u_lamp_gain);
    EACH(lighting[i] = lighting_of(picture_at(lane_pixel(i)), surfaces[i], shade[i], lamps[i]));
    EACH(colors[i] = lit(colors[i], lighting[LIT], lamps[LIT], surfaces[i]));
    write_picture(colors, surfaces);
}
