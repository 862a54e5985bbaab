// The picture that the benchmarks' baselines read.

#if TUNED
uniform sampler2DRect u_picture;

vec4 picture_at(vec2 pixel) { return texture(u_picture, pixel); }
#else
uniform sampler2D u_picture;
uniform vec2 u_size;

vec4 picture_at(vec2 pixel) { return texture(u_picture, pixel / u_size); }
#endif
