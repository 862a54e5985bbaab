// What each lane shows.
#include "blocks.glsl"
#include "surface.glsl"

#if BLOCKS
uniform sampler2DRect u_block_upper;
uniform sampler2DRect u_block_lower;
uniform usampler2DRect u_block_albedo;

void read_surfaces(out Surface surfaces[LANES]) {
    vec4 upper = texture(u_block_upper, gl_FragCoord.xy);
    vec4 lower = texture(u_block_lower, gl_FragCoord.xy);
    EACH(surfaces[i] = unpack_surface(vec2[4](upper.xy, upper.zw, lower.xy, lower.zw)[i]));
}

void read_albedo(out vec4 colors[LANES]) {
    ivec4 bytes = ivec4(texture(u_block_albedo, gl_FragCoord.xy));
    EACH(colors[i] = vec4(ivec4(bytes[i]) >> ivec4(0, 8, 16, 24) & 255) * (1.0 / 255.0));
}
#else
uniform sampler2DRect u_albedo;
uniform sampler2DRect u_surface;

Surface surface_here() { return unpack_surface(texture(u_surface, gl_FragCoord.xy).xy); }

void read_surfaces(out Surface surfaces[LANES]) { surfaces[0] = surface_here(); }

void read_albedo(out vec4 colors[LANES]) { colors[0] = texture(u_albedo, gl_FragCoord.xy); }
#endif
