// How much of the sun is blocked at each pixel, from 0 to 1.
#include "blocks.glsl"
#include "pane.glsl"
#include "sun_shadow.glsl"

uniform sampler2DRect u_even_cells;
uniform sampler2DRect u_odd_cells;
uniform vec3 u_penumbra_grid;

// The ground's shade is x, plus y times its own lookup. A block's lanes lie among the same cells.
void read_penumbra(out vec2 soft[LANES]) {
    vec2 places[LANES];
    EACH(places[i] = (lane_pixel(i) + u_pane.xy) * (1.0 / u_penumbra_grid.z));
    Four four = four_round(places[0]);
    vec4 cells = read_four(u_even_cells, u_odd_cells, four, u_penumbra_grid.xy);
    vec4 blurred = floor(cells) * (1.0 / 1023.0), sharp = fract(cells) * 2.0;
    EACH(places[i] = abs(places[i] - 2.0 * four.even));
    EACH(soft[i] = vec2(blend_four(blurred, places[i]), blend_four(sharp, places[i])));
}

// The fine relief of a building's height map would throw ragged specks, so shade from very near by
// is faint.
float onset_on(Surface surface) {
    return shades_itself(surface) ? AT_ONCE
                                  : 1.0 / (9.0 * min(slack_of(surface), 1.5) * u_to_sun.z + 1e-4);
}

// The map cannot tell a surface that has only just turned from the sun. Its normal can.
float turned_away(Surface surface) {
    return shades_itself(surface) ? saturate(-40.0 * dot(surface.normal, u_to_sun) - 0.04) : 0.0;
}

void sun_shade(Surface surfaces[LANES], out float shade[LANES]) {
    Lookup lookups[LANES];
    vec4 heights[LANES];
    EACH(lookups[i] = lookup_of(receiver(picture_at(lane_pixel(i)), surfaces[i])));
    EACH(heights[i] = solid_heights(lookups[i]));
    EACH(shade[i] = shade_from(lookups[i], heights[i], onset_on(surfaces[i])).x);
#if SOFT
    vec2 soft[LANES];
    read_penumbra(soft);
    EACH(if (is_ground(surfaces[i])) shade[i] = soft[i].x + soft[i].y * shade[i]);
#endif
    EACH(shade[i] = max(shade[i], turned_away(surfaces[i])));
}
