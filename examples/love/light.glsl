// Lights the ground, the trees and the walker alike, from a bundle's baked shadow map.
uniform Image shadow_map, ground_heights, sprite_heights, sprite_normals;
uniform vec4 shadow_area, ground_area;  // x, y, width and height.
uniform vec2 camera, slide;
uniform vec3 direct, sky;
uniform bool is_ground;
uniform vec3 object;  // The foot's z, the scale, and -1 if it is flipped.

float height_of(vec4 texel) { return dot(texel.rg, vec2(65280.0, 255.0)) / 4.0 - 4096.0; }

vec4 read(Image image, vec4 area, vec2 place) { return Texel(image, (place - area.xy) / area.zw); }

// How much of the sun is blocked at a point: this is all that a character needs.
float shade(vec3 point) {
    vec4 caster = read(shadow_map, shadow_area, point.xy + point.z * slide);
    return height_of(caster) > point.z ? caster.b : 0.0;
}

vec3 ground_at(vec2 picture) {
    float z = height_of(read(ground_heights, ground_area, picture));
    return vec3(picture.x, picture.y + z, z);
}

vec4 effect(vec4 tint, Image art, vec2 uv, vec2 screen) {
    vec2 picture = camera + screen;
    vec3 point = ground_at(picture), normal;
    vec3 to_sun = normalize(vec3(-slide, 1.0));
    float facing;
    if (is_ground) {
        vec3 east = ground_at(picture + vec2(2.0, 0.0)) - ground_at(picture - vec2(2.0, 0.0));
        vec3 south = ground_at(picture + vec2(0.0, 2.0)) - ground_at(picture - vec2(0.0, 2.0));
        normal = normalize(cross(east, south));
        facing = max(dot(normal, to_sun), 0.0);
        point += 0.5 * normal;
    } else {
        float z = object.x + object.y * height_of(Texel(sprite_heights, uv));
        if (z < point.z - 5.0) discard;  // Behind a hill.
        normal = normalize(Texel(sprite_normals, uv).rgb * 2.0 - 1.0) * vec3(object.z, 1.0, 1.0);
        facing = max(dot(normal, to_sun) * 0.88 + 0.12, 0.04);
        // A step off the surface, so that it does not shade itself.
        point = vec3(picture.x, picture.y + z, z) + 1.5 * normal + 2.5 * to_sun;
    }
    float diffuse = 1.35 * facing / (facing + 0.35);
    vec3 light = sky * (0.85 + 0.15 * normal.z) + direct * diffuse * (1.0 - shade(point));
    vec4 albedo = Texel(art, uv) * tint;
    return vec4(albedo.rgb * sqrt(light), albedo.a);
}
