// Traces one sun ray down through a figure. The height is stored relative to the plane that faces
// the sun, so that it stays true when the stamp is resampled.
#include "common.glsl"
#include "solid_varyings.glsl"
#include "sun.glsl"

CARRIED vec4 v_grid;    // From the sheet's texels to the stamp's own, and the size of those.
CARRIED vec2 v_crown;   // The figure's height, and how much it is dappled.
CARRIED vec4 v_bounds;  // On the sheet.
CARRIED mat3 v_to_figure;

#if !FRAGMENT
#include "stamp.glsl"

uniform float u_dapple;

// Sets what is carried.
Stamp start_trace(int index) {
    Stamp stamp = stamp_at(index);
    Figure figure = figure_at(stamp.figure);
    pass_solid(figure);
    v_crown = vec2(figure.extent.w, figure.shape == ROUND && figure.sway > 0.0 ? u_dapple : 0.0);
    v_grid = vec4(stamp.start - stamp.corner, stamp.texel);
    v_bounds = vec4(stamp.corner, stamp.corner + stamp.size);
    v_to_figure = inverse(stamp.axes);
    return stamp;
}
#endif

#if !VERTEX
// Gaps between leaves, as a pattern on the plane that faces the sun. `through_gap` in
// renderer/model/rays.py is its twin.
bool through_gap(vec2 place) {
    vec2 p = vec2(place.x, (place.y - 0.58 * v_crown.x * u_along.z) * u_to_sun.z);
    float waves = sin(0.41 * p.x + 1.9 * sin(0.17 * p.y)) +
                  sin(0.47 * p.y + 1.7 * sin(0.21 * p.x + 1.0)) +
                  0.7 * sin(0.11 * p.x + 0.13 * p.y);
    return v_crown.y > 0.0 && length(p) < 0.4 * v_crown.x && waves > 2.5 - 1.7 * v_crown.y;
}

float traced_height(vec2 on_sheet) {
    vec2 place = (on_sheet + v_grid.xy) * v_grid.zw;
    vec3 origin = v_to_figure * place_on_ground(place);
    float along = trace_solid(solid(), origin, v_to_figure * -u_to_sun, -MISS, v_grid.z);
    // The rim is two texels wide where it starts, since stamp_quads.frag reads one further.
    bool on_rim = on_sheet != clamp(on_sheet, v_bounds.xy + 2.0, v_bounds.zw - 1.0);
    bool hit = along < MISS && !on_rim && !through_gap(place);
    return hit ? -along * u_to_sun.z - place.y * u_facing_slope : NOTHING;
}
#endif
