// A grid that is drawn two cells by two at a time, into one texture for its even rows and one for
// its odd rows, with two cells in each texel. Of the four cells round any place, one is even both
// ways, one odd both ways, and so on: each is in a channel of its own.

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

vec4 read_four(sampler2DRect even_rows, sampler2DRect odd_rows, Four four, vec2 corner) {
    vec2 even = four.even - (corner - 0.5), odd = four.odd - (corner - 0.5);
    return vec4(texture(even_rows, even).x, texture(even_rows, vec2(odd.x, even.y)).y,
                texture(odd_rows, vec2(even.x, odd.y)).x, texture(odd_rows, odd).y);
}

float blend_four(vec4 cells, vec2 weight) {
    vec2 rows = cells.xz + (cells.yw - cells.xz) * weight.x;
    return rows.x + (rows.y - rows.x) * weight.y;
}
