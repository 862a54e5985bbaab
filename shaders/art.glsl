// Which pixel of a sprite's art a fragment shows.
#include "pane.glsl"

uniform sampler2D u_colors;
uniform vec2 u_atlas_texel;

flat in vec4 v_foot, v_to_art, v_sampling, v_frame;

vec2 art_uv() { return mat2(v_to_art) * (picture_position() - v_foot.xy); }

// Enlarged art ends sharply at its frame, so that walls which abut show no seam.
vec4 art_sample(sampler2D atlas, vec2 uv) {
    // Rounded, so that the sum is exact wherever in the atlas the figure lies.
    vec2 texel = v_foot.zw + floor(vec2(uv.x, -uv.y) * 256.0 + 0.5) * (1.0 / 256.0);
    vec2 inner = clamp(texel, v_frame.xy + 0.5, v_frame.zw - 0.5);
    bool framed = all(greaterThanEqual(texel, v_frame.xy)) && all(lessThan(texel, v_frame.zw));
    if (v_sampling.y > 0.5) inner = floor(texel) + 0.5;
    return framed ? textureLod(atlas, inner * u_atlas_texel, v_sampling.x) : vec4(0.0);
}
