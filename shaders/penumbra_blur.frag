// Four filtered taps make a box of about five cells. The unblurred shade rides along in B.

uniform sampler2DRect u_penumbra;

out vec4 o_penumbra;

vec2 tap(float x, float y) { return texture(u_penumbra, gl_FragCoord.xy + vec2(x, y)).rg; }

void main() {
    vec2 middle = tap(0.0, 0.0);
    vec2 around = tap(1.5, 0.5) + tap(-0.5, 1.5) + tap(-1.5, -0.5) + tap(0.5, -1.5);
    o_penumbra = vec4(0.23 * around + 0.08 * middle, middle.x, 0.0);
}
