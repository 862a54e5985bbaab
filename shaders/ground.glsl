// What every coat of ground shares: which point it covers, and what it writes.
#include "pane.glsl"
#include "surface.glsl"

uniform sampler2DRect u_relief;
uniform sampler2DRect u_contact;
uniform sampler2D u_noise;
uniform sampler2DRect u_sheet;
uniform vec3 u_page;  // Its corner, and the side of one texel.
uniform vec2 u_world_size;
uniform vec4 u_tint;
uniform bool u_pixel_art;

layout(location = 0) out vec4 o_albedo;
layout(location = 1) out vec4 o_surface;

vec2 relief() {
#if HILLS
    return here(u_relief).xy;
#else
    return vec2(0.0, pack_tilt(LEVEL_TILT));
#endif
}

vec2 ground_position() { return standing_at(picture_position(), relief().x).xy; }

// Raised ground at the south edge shows its cliff, which stands just outside.
bool in_world() {
    vec2 ground = ground_position();
    float south = min(ground.y, picture_position().y);
    return ground.x >= 0.0 && ground.y >= 0.0 && ground.x < u_world_size.x &&
           south < u_world_size.y;
}

// The page's texel under this pixel, or nothing where another page is seen.
vec4 sheet_here() {
    vec2 texel = (ground_position() - u_page.xy) / u_page.z;
    bool on_page = min(texel.x, texel.y) >= 0.0 && max(texel.x, texel.y) < float(PAGE);
    return on_page ? texture(u_sheet, texel + 1.0) : vec4(0.0);
}

// Ground that lies just beyond the brow of a hill is darkened, or the brow would not read.
float behind_brow() {
    float shade = 0.0;
#if HILLS
    for (int tap = 1; tap <= 3; tap++) {
        float down = ceil(min(float(tap * tap) * 1.5 * u_zoom, 60.0));
        float z = texture(u_relief, vec2(gl_FragCoord.x, mod(gl_FragCoord.y + down, u_size.y))).x;
        shade += saturate((z - relief().x - 1.5 * down / u_zoom) / 16.0) / 3.0;
    }
#endif
    return shade;
}

// Colour blends, but a surface cannot: it is replaced where the coat is at least half opaque.
void write_ground(vec4 premultiplied, int kind) {
    o_albedo = in_world() ? premultiplied * vec4(u_tint.rgb * u_tint.a, u_tint.a) : vec4(0.0);
    float contact = floor(max(here(u_contact).r, behind_brow()) * 255.0 + 0.5);
    vec4 surface = vec4(relief() + vec2(0.0, pack_kind(kind, contact)), 0.0, 1.0);
#if BASE
    o_surface = surface;
#else
    o_surface = o_albedo.a >= 0.5 ? surface : vec4(0.0);
#endif
}
