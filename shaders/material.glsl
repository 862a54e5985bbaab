// A material's texture: colour as stored, and its height in alpha.
#include "ground.glsl"

uniform sampler2D u_material;
uniform vec2 u_material_size;
uniform float u_material_scale;
uniform float u_material_level;
uniform float u_variation;
uniform float u_edge;
uniform bool u_ragged;

vec4 material_texel(vec2 texel) {
    if (u_pixel_art) texel = floor(texel) + 0.5;
    return textureLod(u_material, texel / u_material_size, u_material_level);
}

// A shift of whole eighths of the texture, which differs from one broad, ragged cell to the next.
vec2 cell_shift(vec2 texel, float raggedness) {
    vec2 cell = floor(texel / u_material_size.y * 0.31 + raggedness);
    return floor(fract(cell * 0.618 + cell.yx * 0.382 + 0.37) * 8.0) / 8.0 * u_material_size;
}

// Repeats are hidden by a second, shifted copy. Broad noise picks between the two, and their
// heights cut the border so that no blur shows.
vec4 material_at(vec2 position) {
    vec2 texel = position / u_material_scale;
    vec4 color = material_texel(texel);
#if VARIED
    vec2 broad = textureLod(u_noise, position * (1.0 / 3389.0), 0.0).rg - 0.5;
    vec4 other = material_texel(texel + cell_shift(texel, broad.y));
    color = mix(color, other, saturate(broad.x * 14.0 + (other.a - color.a) + 0.5) * u_variation);
    color.rgb *= 1.0 + u_variation * broad.y * vec3(0.34, 0.24, 0.1);
#endif
    return color;
}

// High parts of a material appear first, as its cover grows.
float edge_alpha(float cover, float height) {
    float start = (1.0 - u_edge) * (u_ragged ? 1.0 - height : 0.5);
    return saturate((cover - start) / u_edge);
}
