#include "common.glsl"
#include "solid_varyings.glsl"
#include "stamp.glsl"

uniform vec2 u_stamp_sheet_size;
uniform float u_dapple;

flat out vec4 v_grid;  // From the sheet's texels to the stamp's own, and the size of those.
flat out vec2 v_crown;  // The figure's height, and how much it is dappled.
flat out vec4 v_bounds;  // On the sheet.
flat out mat3 v_to_figure;

void main() {
    Stamp stamp = stamp_at(gl_InstanceID);
    Figure figure = figure_at(stamp.figure);
    pass_solid(figure);
    v_crown = vec2(figure.extent.w, figure.shape == ROUND && figure.sway > 0.0 ? u_dapple : 0.0);
    v_grid = vec4(stamp.start - stamp.corner, stamp.texel);
    v_bounds = vec4(stamp.corner, stamp.corner + stamp.size);
    v_to_figure = inverse(stamp.axes);
    gl_Position = clip_position(stamp.corner + quad_corner() * stamp.size, u_stamp_sheet_size);
}
