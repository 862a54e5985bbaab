// Copies the view out of a buffer that wraps round, into a host's texture, bottom row first.
layout(local_size_x = WIDTH, local_size_y = HEIGHT) in;

uniform sampler2DRect u_picture;
uniform vec4 u_view;  // Its corner in the buffer, then its size.

#if RECTANGLE
writeonly uniform image2DRect u_host;
#else
writeonly uniform image2D u_host;
#endif

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = ivec2(u_view.zw);
    if (any(greaterThanEqual(pixel, size))) return;
    vec4 color = texelFetch(u_picture, (pixel + ivec2(u_view.xy)) % textureSize(u_picture));
    imageStore(u_host, ivec2(pixel.x, size.y - 1 - pixel.y), color);
}
