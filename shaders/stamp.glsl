// The table of stamps that renderer/passes/stamps.py lays out.

uniform sampler2DRect u_stamp_table;
uniform float u_stamp_stretch;  // How much longer its texels are along the sun's heading.

struct Stamp {
    vec2 corner;  // On the sheet.
    vec2 size;
    vec2 start;  // Its corner's place, in its own texels from the foot.
    vec2 texel;  // In art pixels.
    float figure;
    mat3 axes;
    vec3 outline;  // A parallelogram round it: its slant, and its middle column and half its width.
};

Stamp stamp_at(int index) {
    ivec2 entry = ivec2(index % STAMP_ROW * STAMP_ENTRY, index / STAMP_ROW);
    vec4 sheet = texelFetch(u_stamp_table, entry);
    vec4 place = texelFetch(u_stamp_table, entry + ivec2(1, 0));
    vec4 across = texelFetch(u_stamp_table, entry + ivec2(2, 0));
    vec4 up = texelFetch(u_stamp_table, entry + ivec2(3, 0));
    mat3 axes = mat3(across.xyz, up.xyz, vec3(0.0, 1.0, 1.0));
    vec4 outline = texelFetch(u_stamp_table, entry + ivec2(4, 0));
    vec2 texel = place.z * vec2(1.0, u_stamp_stretch);
    return Stamp(sheet.xy, sheet.zw, place.xy, texel, across.w, axes, outline.xyz);
}
