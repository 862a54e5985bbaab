// Carries a figure's solid from the vertex stage to the fragment stage.
#include "common.glsl"
#include "trace.glsl"

CARRIED vec4 v_solid_low, v_solid_high, v_solid_code;

#if !VERTEX
Solid solid() {
    return Solid(v_solid_code.xy, v_solid_low.xyz, v_solid_high.xyz, v_solid_code.zw,
                 v_solid_low.w);
}

bool solid_is_box() { return v_solid_high.w > 0.5; }
#endif

#if !FRAGMENT
#include "figure.glsl"

bool is_plain_box(Figure figure) { return figure.shape == BOX && figure.t_code.y == 0.0; }

void pass_solid(Figure figure) {
    v_solid_low = vec4(figure.extent.xy, figure.span.x, figure.reach);
    v_solid_high = vec4(figure.extent.zw, figure.span.y, is_plain_box(figure));
    v_solid_code = vec4(figure.anchor, figure.t_code);
    if (is_plain_box(figure)) {
        v_solid_low.y = 0.0;
        v_solid_high.y = figure.wall;
    }
}
#endif
