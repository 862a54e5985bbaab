// Lays one instance's stamp on the sun's map.
#include "cast.glsl"

uniform sampler2DRect u_stamps;

// Texels of the map are counted from the one at the foot, so no window changes the rounding.
CARRIED vec2 v_origin;
CARRIED vec4 v_to_stamp;  // From those to the stamp's own: a scale, then a shift.
CARRIED vec4 v_rise;      // The scale, z, its climb for each row; then the wind's shear.
CARRIED vec2 v_sheet;     // The foot, on the sheet.
CARRIED vec4 v_bounds;    // The stamp, on the sheet.
CARRIED float v_darkness;

vec2 stamp_place(vec2 from_foot) {
    return from_foot * v_to_stamp.xy + v_to_stamp.zw + vec2(from_foot.y * v_rise.w, 0.0);
}

float stamp_height(vec2 map_texel) {
    vec2 from_foot = map_texel - v_origin, texel = floor(stamp_place(from_foot)) + v_sheet;
    float stored = texture(u_stamps, texel).r;
    bool missed = stored == NOTHING || texel != clamp(texel, v_bounds.xy, v_bounds.zw);
    return missed ? NOTHING : stored * v_rise.x + v_rise.y + from_foot.y * v_rise.z;
}

#if !FRAGMENT
#include "instance.glsl"
#include "stamp.glsl"

uniform vec4 u_lookups;  // All that is read of the map, as a rectangle on the plane z = 0.

bool is_looked_up(vec2 middle, vec2 reach) {
    vec2 gap = abs(place_on_ground(middle).xy - 0.5 * (u_lookups.xy + u_lookups.zw));
    reach = vec2(dot(reach, abs(u_along.yx)), dot(reach, abs(u_along.xy)));
    return all(lessThan(gap, reach + 0.5 * (u_lookups.zw - u_lookups.xy)));
}

// Sets what is carried. Returns the stamp's middle and half its size, in texels of the map.
vec4 place_stamp() {
    Stamp stamp = stamp_at(int(a_slot));
    vec2 texel = stamp.texel * a_scale, foot = shadow_place(a_foot);
    vec2 origin = floor(foot / u_map_texel), fraction = foot / u_map_texel - origin;

    // A leaning solid would need a stamp of its own. Shear this one by the height that the shadow
    // has at each distance along.
    vec2 push = vec2(0.0);
#if WIND
    push = shadow_place(vec3(lean(figure_at(a_figure)), 0.0, 0.0)) * u_along.z /
           (u_along.z * u_along.z + 0.5);
#endif
    vec2 pace = u_map_texel * vec2(1.0, 1.0 - push.y);
    float climb = pace.y * u_facing_slope, shear = -push.x * u_map_texel.y / texel.x;

    v_origin = origin - u_map_corner;
    v_to_stamp = vec4(pace / texel, -fraction * pace / texel - vec2(fraction.y * shear, 0.0));
    v_rise = vec4(a_scale, a_foot.z - fraction.y * climb, climb, shear);
    v_sheet = stamp.corner - stamp.start + 0.5;
    v_bounds = vec4(stamp.corner, stamp.corner + stamp.size);
    v_darkness = a_darkness;

    vec2 middle = (stamp.start + 0.5 * stamp.size) / v_to_stamp.xy;
    middle.x -= middle.y * shear / v_to_stamp.x;
    vec2 reach = (0.5 * stamp.size - 0.55) / v_to_stamp.xy;
    bool wanted = is_looked_up(foot + middle * u_map_texel, reach * u_map_texel + MOST_SWAY * WIND);
    return vec4(v_origin + fraction + middle, wanted ? reach : vec2(0.0));
}

// How far the wind moves a stamp across the map, for each row.
float stamp_slant() { return -v_rise.w / v_to_stamp.x; }
#endif
