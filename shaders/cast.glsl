// What every caster does in the sun's map.
#include "common.glsl"
#include "sun.glsl"

uniform vec2 u_map_size;

#if FRAGMENT
out vec4 o_map;

vec2 map_place() { return (gl_FragCoord.xy + u_map_corner) * u_map_texel; }

void write_caster(float height, float darkness) {
#if FAINT
    o_map = vec4(height > 0.5 * NOTHING ? pack_faint(height, darkness) : vec2(NOTHING), 0.0, 0.0);
#else
    o_map = vec4(height);
#endif
}
#else
vec4 place_to_clip(vec2 place) {
    return clip_position(place / u_map_texel - u_map_corner, u_map_size);
}
#endif
