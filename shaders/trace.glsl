// Rays against a figure, in figure space. Each function returns how far along its ray the first
// hit lies, or MISS. Nothing is cut at the ground: a hit beneath it is behind every receiver.

uniform sampler2DRect u_solids;

const float MISS = 1e9;
const int STEPS_AT_ONCE = 3;

// What a fragment needs to know of the figure that it traces.
struct Solid {
    vec2 anchor;
    vec3 low;
    vec3 high;
    vec2 t_code;
    float reach;
};

// Where a ray enters and leaves a box.
vec2 clip_to_box(vec3 origin, vec3 direction, vec3 low, vec3 high) {
    vec3 pace = 1.0 / mix(direction, vec3(1e-9), lessThan(abs(direction), vec3(1e-9)));
    vec3 a = (low - origin) * pace, b = (high - origin) * pace;
    vec3 enter = min(a, b), leave = max(a, b);
    return vec2(max(max(enter.x, enter.y), enter.z), min(min(leave.x, leave.y), leave.z));
}

// Front and back as bytes, then their extremes nearby. Outside the silhouette, front is 0.
vec4 solid_at(vec2 anchor, vec2 uv) {
    return texture(u_solids, anchor + vec2(uv.x, -uv.y)) * 255.0;
}

// Steps by `stride` art pixels near the solid, and leaps where its surroundings are clear.
float trace_solid(Solid solid, vec3 origin, vec3 direction, float start, float stride) {
    vec2 range = clip_to_box(origin, direction, solid.low + 0.01, solid.high - 0.01);
    float along = max(range.x, start);
    float least = stride * inversesqrt(dot(direction, direction));
    float most = solid.reach / max(max(abs(direction.x), abs(direction.y)), 1e-6);
    float per_byte = solid.t_code.y / max(abs(direction.z), 1e-6);
    float byte_start = (origin.z - solid.t_code.x) / solid.t_code.y;
    float byte_pace = direction.z / solid.t_code.y;
    float swept = least * abs(byte_pace);  // Thinner parts count as this thick, so none is jumped.
    while (along < range.y) {
        // Each step waits on the last one's read, so several short steps are read at once.
        vec4 depths;
        float t, hit = MISS;
        for (int i = 0; i < STEPS_AT_ONCE; i++) {
            float ahead = along + float(i) * least;
            depths = solid_at(solid.anchor, origin.xy + ahead * direction.xy);
            t = byte_start + ahead * byte_pace;
            bool inside = abs(2.0 * t - depths.x - depths.y) <= max(depths.x - depths.y, swept);
            if (inside && depths.x > 0.5) hit = min(hit, ahead);
        }
        if (hit < range.y) return hit;
        float gap = depths.z > 0.5 ? max(t - depths.z, depths.w - t) * per_byte : MISS;
        along += float(STEPS_AT_ONCE - 1) * least + max(min(gap, most), least);
    }
    return MISS;
}

// The plane t = 0, where the art covers it. `skirt` draws its bottom row on below it, so that the
// texels around a foot are filled and the height test alone places the shadow's start.
float trace_card(Solid solid, vec3 origin, vec3 direction, float skirt) {
    float along = -origin.z / direction.z;
    vec2 uv = origin.xy + along * direction.xy;
    bool within = uv.x >= solid.low.x && uv.x < solid.high.x && uv.y >= solid.low.y - skirt &&
                  uv.y < solid.high.y;
    vec2 inner = clamp(uv, solid.low.xy + 0.25, solid.high.xy - 0.25);
    return within && solid_at(solid.anchor, inner).x > 0.5 ? along : MISS;
}

// A box's bounds are given as (u, z, t), with z = v + t.
float trace_box(Solid solid, vec3 origin, vec3 direction, float start, float skirt) {
    origin.y += origin.z;
    direction.y += direction.z;
    vec2 range = clip_to_box(origin, direction, solid.low - vec3(0.0, skirt, 0.0), solid.high);
    float along = max(range.x, start);
    return along < range.y ? along : MISS;
}
