// Leaves a sprite's depth wherever nothing can show through it.
#include "art.glsl"

void main() {
    if (art_sample(u_colors, art_uv()).a < 1.0) discard;
}
