// A light core with a dark rim reads on snow and at midnight alike. The result is premultiplied.

in float across;
flat in vec4 ink;

uniform float u_ratio;  // Device pixels for each logical pixel.

out vec4 fragment;

void main() {
    float core = clamp((0.65 - abs(across)) * u_ratio + 0.5, 0.0, 1.0);
    float rim = clamp((REACH - abs(across)) * u_ratio, 0.0, 1.0) * 0.4;
    fragment = vec4(ink.rgb * core, max(core, rim)) * ink.a;
}
