#include "pane.glsl"

flat in vec4 v_core;
flat in vec2 v_fade;

out vec4 o_contact;

void main() {
    vec2 beyond = max(abs(picture_position() - v_core.xy) - v_core.zw, 0.0) / vec2(1.0, 0.7);
    o_contact = vec4(v_fade.y * (1.0 - smoothstep(0.0, v_fade.x, length(beyond))));
}
