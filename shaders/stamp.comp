// Each group of threads traces one slice of one stamp.
#include "stamp_trace.glsl"

layout(local_size_x = 1, local_size_y = 32) in;

uniform int u_first_instance;
writeonly uniform image2DRect u_sheet;

void main() {
    Stamp stamp = start_trace(u_first_instance + int(gl_WorkGroupID.x));
    ivec2 size = ivec2(stamp.size);
    int stride = int(gl_NumWorkGroups.y * gl_WorkGroupSize.y);
    for (int index = int(gl_GlobalInvocationID.y); index < size.x * size.y; index += stride) {
        vec2 texel = stamp.corner + vec2(index % size.x, index / size.x);
        imageStore(u_sheet, ivec2(texel), vec4(traced_height(texel + 0.5)));
    }
}
