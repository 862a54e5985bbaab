#include "stamp_trace.glsl"

uniform vec2 u_stamp_sheet_size;

void main() {
    Stamp stamp = start_trace(gl_InstanceID);
    gl_Position = clip_position(stamp.corner + quad_corner() * stamp.size, u_stamp_sheet_size);
}
