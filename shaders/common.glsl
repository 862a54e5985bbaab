// World space: x east, y south, z up, in pixels. A point is drawn at (x, y - z).

const float HALF_ROOT = 0.70710678;

vec2 drawn_at(vec3 point) { return vec2(point.x, point.y - point.z); }

vec3 standing_at(vec2 picture, float z) { return vec3(picture.x, picture.y + z, z); }

float saturate(float value) { return clamp(value, 0.0, 1.0); }

float luminance(vec3 color) { return dot(color, vec3(0.3, 0.55, 0.15)); }

// Rows run from the top down in every buffer, so no pass flips anything.
vec4 clip_position(vec2 pixel, vec2 size) { return vec4(pixel / size * 2.0 - 1.0, 0.0, 1.0); }

// CARRIED marks what a primitive hands to each of its pixels.
#if FRAGMENT
#define CARRIED flat in
#elif !VERTEX
#define CARRIED
#else
#define CARRIED flat out

vec2 quad_corner() { return vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1); }

// Draws a point that covers a rectangle of pixels. Its centre is kept on the target, since a
// point is clipped by its centre alone.
vec4 covering_point(vec2 middle, vec2 extent, vec2 size) {
    gl_PointSize = max(extent.x, extent.y) + 0.1;
    return clip_position(clamp(middle, vec2(0.01), size - 0.01), size);
}
#endif
