// What every way of showing the scene starts from.
#include "pane.glsl"
#include "visible.glsl"

uniform vec2 u_band;
uniform vec4 u_backdrop;

#if BLOCKS
layout(location = 0) out uvec2 o_upper;
layout(location = 1) out uvec2 o_lower;
#else
out vec4 o_color;
#endif

// The sun's map covers one band of heights at a time. Other pixels wait for their own.
bool in_band(Surface surface) {
    return BANDS == 0 || surface.z > u_band.x && surface.z <= u_band.y;
}

// Takes premultiplied colour, lays it over the backdrop, and gives straight colour.
vec4 flattened(vec4 color) {
    color += u_backdrop * (1.0 - color.a);
    if (OPAQUE == 1) return vec4(color.rgb, 1.0);
    return vec4(color.rgb * (1.0 / max(color.a, 1e-4)), color.a);
}

#if BLOCKS
#if BGRA
#define BYTE_ORDER bgra
#else
#define BYTE_ORDER rgba
#endif

// Bands are joined by a bitwise or.
void write_picture(vec4 colors[LANES], Surface surfaces[LANES]) {
    uvec4 pixels;
    EACH(pixels[i] = four_bytes(flattened(colors[i]).BYTE_ORDER));
    EACH(if (!in_band(surfaces[i])) pixels[i] = 0u);
    o_upper = pixels.xy;
    o_lower = pixels.zw;
}
#else
void write_picture(vec4 colors[LANES], Surface surfaces[LANES]) {
    if (!in_band(surfaces[0])) discard;
    o_color = flattened(colors[0]);
}

// A pass of numbers: the numbers themselves, or a picture of them.
void write_numbers(vec3 numbers, vec3 picture) {
    if (!in_band(surface_here())) discard;
    o_color = AS_PICTURE == 1 ? flattened(vec4(picture, 1.0) * ceil(here(u_albedo).a))
                              : vec4(numbers, 0.0);
}
#endif

// From -1 to 1, with most of its range spent on the first few hundred pixels.
float height_ramp(float z) { return z / (abs(z) + 120.0); }
