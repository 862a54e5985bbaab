// Traces one sun ray down through a figure. The height is stored relative to the plane that faces
// the sun, so that it stays true when the stamp is resampled.
#include "solid_varyings.glsl"
#include "sun.glsl"

flat in vec4 v_grid;
flat in mat3 v_to_figure;

out float o_height;

void main() {
    vec2 place = (gl_FragCoord.xy + v_grid.xy) * v_grid.zw;
    vec3 origin = v_to_figure * place_on_ground(place);
    float along = trace_solid(solid(), origin, v_to_figure * -u_to_sun, -MISS, v_grid.z);
    o_height = along < MISS ? -along * u_to_sun.z - place.y * u_facing_slope : NOTHING;
}
