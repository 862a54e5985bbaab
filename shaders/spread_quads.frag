// Spreads a map that is kept as quads.glsl describes over a texture with one cell to a texel.

uniform sampler2DRect u_solid_map;
uniform sampler2DRect u_odd_rows;

out vec4 o_map;

void main() {
    vec2 block = gl_FragCoord.xy * 0.5;
    bvec2 odd = greaterThan(fract(block), vec2(0.5));
    vec2 row = odd.y ? texture(u_odd_rows, block).xy : texture(u_solid_map, block).xy;
    o_map = vec4(odd.x ? row.y : row.x);
}
