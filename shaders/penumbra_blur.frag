// Four filtered taps make a box of about five cells. The unblurred shade rides along in B.

uniform sampler2D u_penumbra;
uniform vec2 u_penumbra_texel;

out vec4 o_penumbra;

vec2 tap(float x, float y) {
    return textureLod(u_penumbra, (gl_FragCoord.xy + vec2(x, y)) * u_penumbra_texel, 0.0).rg;
}

void main() {
    vec2 middle = texelFetch(u_penumbra, ivec2(gl_FragCoord.xy), 0).rg;
    vec2 around = tap(1.5, 0.5) + tap(-0.5, 1.5) + tap(-1.5, -0.5) + tap(0.5, -1.5);
    o_penumbra = vec4(0.23 * around + 0.08 * middle, middle.x, 0.0);
}
