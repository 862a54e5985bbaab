// Between the picture plane and the pixels of the cached buffers.
#include "common.glsl"

uniform vec4 u_pane;  // The whole device pixel at the buffer's corner, then the grid's phase.
uniform float u_zoom;
uniform vec2 u_size;

vec2 picture_to_buffer(vec2 picture) { return picture * u_zoom - u_pane.zw - u_pane.xy; }

vec4 picture_to_clip(vec2 picture) { return clip_position(picture_to_buffer(picture), u_size); }

#if FRAGMENT
// Whole numbers are added first, so a pixel gets the same result in whichever pane it is drawn.
vec2 picture_at(vec2 pixel) { return (pixel + u_pane.xy + u_pane.zw) * (1.0 / u_zoom); }

vec2 picture_position() { return picture_at(gl_FragCoord.xy); }

vec4 here(sampler2DRect cached) { return texture(cached, gl_FragCoord.xy); }
#endif
