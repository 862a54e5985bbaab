// Lays one instance's stamp on the sun's map.
#include "cast.glsl"

uniform sampler2DRect u_stamps;

// Texels of the map are counted from the one at the foot, so no window changes the rounding.
CARRIED vec4 v_to_stamp;  // From those to the stamp's own: a scale, then a shift.
CARRIED vec4 v_rise;      // The scale, z, its climb for each row; then the wind's shear.
CARRIED vec4 v_sheet;     // The stamp's first texel on the sheet, and how many follow.
CARRIED vec3 v_foot;      // Its texel in the window; then the darkness.

vec2 on_stamp(vec2 from_foot) {
    vec2 place = from_foot * v_to_stamp.xy + v_to_stamp.zw;
    return WIND == 1 ? place + vec2(from_foot.y * v_rise.w, 0.0) : place;
}

// A stamp's rim is empty, so whatever lies outside it may read that.
vec2 on_sheet(vec2 place) { return clamp(floor(place), vec2(0.0), v_sheet.zw) + v_sheet.xy; }

float stamp_height(vec2 map_texel) {
    vec2 from_foot = map_texel - v_foot.xy;
    float stored = texture(u_stamps, on_sheet(on_stamp(from_foot))).r;
    return stored == NOTHING ? NOTHING : stored * v_rise.x + v_rise.y + from_foot.y * v_rise.z;
}

#if !FRAGMENT
#include "instance.glsl"
#include "stamp.glsl"

uniform vec4 u_lookups;  // All that is read of the map, as a rectangle on the plane z = 0.

// A parallelogram on the map, in texels from the foot.
struct Outline {
    vec2 middle;
    vec2 reach;
    float slant;
};

bool is_looked_up(vec2 foot, Outline outline) {
    vec2 middle = place_on_ground(foot + outline.middle * u_map_texel).xy;
    vec3 across = place_on_ground(vec2(outline.reach.x, 0.0) * u_map_texel);
    vec3 along = place_on_ground(vec2(outline.slant, 1.0) * outline.reach.y * u_map_texel);
    vec2 reach = abs(across.xy) + abs(along.xy);
    return all(lessThan(vec4(u_lookups.xy, middle - reach), vec4(middle + reach, u_lookups.zw)));
}

// Sets what is carried. An outline that nothing looks up has no size.
Outline place_stamp() {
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
    vec2 pace = u_map_texel * vec2(1.0, 1.0 - push.y) / texel;
    float climb = pace.y * texel.y * u_facing_slope, shear = -push.x * u_map_texel.y / texel.x;

    float row = stamp.start.y + 0.5 * stamp.size.y + 0.5;
    Outline outline = Outline(vec2(stamp.outline.y, row) / pace,
                              vec2(stamp.outline.z, 0.5 * stamp.size.y - 1.5) / pace,
                              (stamp.outline.x * pace.y - shear) / pace.x);
    outline.middle.x -= outline.middle.y * shear / pace.x;
    if (!is_looked_up(foot, outline)) outline.reach = vec2(0.0);
    outline.middle += fraction;

    vec2 shift = -stamp.start - fraction * pace - vec2(fraction.y * shear, 0.0);
    v_to_stamp = vec4(pace, shift);
    v_rise = vec4(a_scale, a_foot.z - fraction.y * climb, climb, shear);
    v_sheet = vec4(stamp.corner + 0.5, stamp.size - 1.0);
    v_foot = vec3(origin - u_map_corner, a_darkness);
    return outline;
}
#endif
