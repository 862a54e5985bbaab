#include "common.glsl"
#include "solid_varyings.glsl"
#include "stamp.glsl"

uniform vec2 u_stamp_sheet_size;

flat out vec4 v_grid;  // From the sheet's texels to the stamp's own, and the size of those.
flat out mat3 v_to_figure;

void main() {
    Stamp stamp = stamp_at(gl_InstanceID);
    pass_solid(figure_at(stamp.figure));
    v_grid = vec4(stamp.start - stamp.corner, stamp.texel);
    v_to_figure = inverse(stamp.axes);
    gl_Position = clip_position(stamp.corner + quad_corner() * stamp.size, u_stamp_sheet_size);
}
