// Each group of threads lays one slice of one stamp, with an atomic in place of the MAX blend.
#include "cast_stamp.glsl"

layout(local_size_x = 8, local_size_y = 4) in;

// One texture, twice. Positive floats order as signed integers, and negative ones in reverse as
// unsigned.
layout(r32i) uniform iimage2DRect u_signed_map;
layout(r32ui) uniform uimage2DRect u_unsigned_map;

void main() {
    Outline outline = place_stamp();
    if (outline.reach.y == 0.0) return;
    vec2 middle = v_foot.xy + outline.middle;
    int top = max(int(middle.y - outline.reach.y), 0);
    int bottom = int(min(middle.y + outline.reach.y + 1.0, u_map_size.y));
    int stride = int(gl_NumWorkGroups.y * gl_WorkGroupSize.y);
    for (int y = top + int(gl_GlobalInvocationID.y); y < bottom; y += stride) {
        float centre = middle.x + (float(y) + 0.5 - middle.y) * outline.slant;
        int left = max(int(centre - outline.reach.x), 0);
        int right = int(min(centre + outline.reach.x + 1.0, u_map_size.x));
        for (int x = left + int(gl_LocalInvocationID.x); x < right; x += int(gl_WorkGroupSize.x)) {
            float height = stamp_height(vec2(x, y) + 0.5);
            int bits = floatBitsToInt(height);
            if (bits >= 0) {
                imageAtomicMax(u_signed_map, ivec2(x, y), bits);
            } else if (height != NOTHING) {
                imageAtomicMin(u_unsigned_map, ivec2(x, y), uint(bits));
            }
        }
    }
}
