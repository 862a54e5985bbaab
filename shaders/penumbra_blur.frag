// Blurs four cells by 1 2 2 2 1 each way. Each is then packed as the shade that it gives outright,
// in the whole part, and half the weight that it leaves to a pixel's own lookup.

uniform sampler2DRect u_penumbra;

layout(location = 0) out vec4 o_even_rows;
layout(location = 1) out vec4 o_odd_rows;

vec4 cells_at(float x, float y) { return texture(u_penumbra, gl_FragCoord.xy + vec2(x, y)); }

// Channels run (even, odd) along the blur.
vec4 blur(vec4 before, vec4 middle, vec4 after) {
    vec2 shared_part = 2.0 * (middle.xz + middle.yw);
    vec2 even = shared_part + before.xz + 2.0 * before.yw + after.xz;
    vec2 odd = shared_part + before.yw + 2.0 * after.xz + after.yw;
    return vec4(even, odd);  // Transposed, ready for the other way.
}

vec4 blurred_row(float y) { return blur(cells_at(-1.0, y), cells_at(0.0, y), cells_at(1.0, y)); }

void main() {
    vec4 sums = blur(blurred_row(-1.0), blurred_row(0.0), blurred_row(1.0));
    vec4 blurred = floor(sums) * (1.0 / 8128.0), coarse = floor(cells_at(0.0, 0.0)) * (1.0 / 127.0);
    vec4 softness = fract(sums) * (65.0 / 64.0) / max(blurred, 1e-3);
    vec4 on_edge = step(0.5, floor(sums)) * step(sums, vec4(8127.999));
    vec4 sharp = on_edge * clamp(1.0 - 4.0 * softness, 0.0, 1.0);
    vec4 shade = mix(coarse, blurred, clamp((softness - 0.25) / 0.75, 0.0, 1.0));
    vec4 cells = floor(shade * (1.0 - sharp) * 1023.0 + 0.5) + 0.5 * sharp;
    o_even_rows = cells.xyxy;
    o_odd_rows = cells.zwzw;
}
