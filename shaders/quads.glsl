// A grid that is kept four cells to a texel, two by two. Of the four cells round any place, one is
// even both ways, one odd both ways, and so on: each is in a channel of its own.

struct Four {
    vec2 even;  // The texel that holds the even column and row,
    vec2 odd;   // and the odd ones.
    vec2 weight;  // Of the odd ones.
};

// `place` is whole at the middle of a cell.
Four four_round(vec2 place) {
    vec2 even = floor(place * 0.5 + 0.5);
    return Four(even, floor(place * 0.5), abs(place - 2.0 * even));
}

vec4 read_four(sampler2DRect grid, Four four, vec2 corner) {
    vec2 even = four.even - corner + 0.5, odd = four.odd - corner + 0.5;
    return vec4(texture(grid, even).x, texture(grid, vec2(odd.x, even.y)).y,
                texture(grid, vec2(even.x, odd.y)).z, texture(grid, odd).w);
}

float blend_four(vec4 cells, vec2 weight) {
    vec2 rows = mix(cells.xz, cells.yw, weight.x);
    return mix(rows.x, rows.y, weight.y);
}
