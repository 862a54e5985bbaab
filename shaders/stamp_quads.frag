// Gathers each stamp texel with its three neighbours, so that one read yields all four.

uniform sampler2DRect u_stamps;

flat in vec4 v_bounds;

out vec4 o_quad;

float at(float x, float y) {
    return texture(u_stamps, min(gl_FragCoord.xy + vec2(x, y), v_bounds.zw - 0.5)).r;
}

void main() { o_quad = vec4(at(0.0, 0.0), at(1.0, 0.0), at(0.0, 1.0), at(1.0, 1.0)); }
