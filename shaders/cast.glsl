// What every caster does in the sun's map. With BLOCKS, the map is kept as quads.glsl describes.
#include "common.glsl"
#include "sun.glsl"

uniform vec2 u_map_size;  // In its own texels, however they are kept.

#if FRAGMENT
#include "blocks.glsl"

layout(location = 0) out vec4 o_map[BLOCKS + 1];

void write_caster(float heights[LANES], float darkness) {
#if FAINT
    bool hit = heights[0] > 0.5 * NOTHING;
    o_map[0] = vec4(hit ? pack_faint(heights[0], darkness) : vec2(NOTHING), 0.0, 0.0);
#else
    EACH(o_map[i >> 1][i & 1] = heights[i]);
#endif
}
#else
vec2 place_to_texel(vec2 place) { return place / u_map_texel - u_map_corner; }

vec4 place_to_clip(vec2 place) { return clip_position(place_to_texel(place), u_map_size); }
#endif
