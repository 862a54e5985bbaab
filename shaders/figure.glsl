// Figures in the atlas. Figure space is in art pixels from the foot: u right, v up the picture,
// t toward the viewer. renderer/model/figure.py defines the solid.

uniform sampler2DRect u_figures;

struct Figure {
    vec2 anchor;  // The foot, in atlas texels.
    vec4 frame;   // The image: least u and v, greatest u and v.
    vec4 extent;  // The silhouette, likewise.
    vec2 span;    // Least and greatest t.
    vec2 t_code;  // A stored byte b means t_code.x + b * t_code.y. The step is 0 unless traced.
    int shape;
    float wall;
    float depth;
    float sway;
    bool is_smooth;
    bool true_normals;  // They come from the solid, and not from an artist.
    float reach;        // How far the solid's skipping channels look.
};

Figure figure_at(float index) {
    ivec2 entry = ivec2(int(index) % TABLE_ROW * TABLE_ENTRY, int(index) / TABLE_ROW);
    vec4 place = texelFetch(u_figures, entry);
    vec4 foot = texelFetch(u_figures, entry + ivec2(1, 0));
    vec4 form = texelFetch(u_figures, entry + ivec2(2, 0));
    vec4 extent = texelFetch(u_figures, entry + ivec2(3, 0));
    vec4 solid = texelFetch(u_figures, entry + ivec2(4, 0));
    vec4 frame = vec4(-foot.x, foot.y - place.w, place.z - foot.x, foot.y);
    return Figure(place.xy + foot.xy, frame, extent, solid.xy, foot.zw, int(form.x), form.y, form.z,
                  form.w, (int(solid.z) & 1) != 0, solid.z > 1.5, solid.w);
}
