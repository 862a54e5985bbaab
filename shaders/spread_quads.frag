// Spreads the four channels of each texel back over four texels of the map.

uniform sampler2DRect u_quads;

out vec4 o_map;

void main() {
    vec4 quad = texture(u_quads, gl_FragCoord.xy * 0.5);
    bvec2 second = greaterThan(fract(gl_FragCoord.xy * 0.5), vec2(0.5));
    vec2 row = second.y ? quad.zw : quad.xy;
    o_map = vec4(second.x ? row.y : row.x);
}
