// What the surface buffer holds for a pixel: its z, and 24 bits packed into a second float.
#include "common.glsl"

const int GROUND = 0;
const int WATER = 1;
const int CARD = 2;
const int SOLID = 3;

struct Surface {
    float z;
    vec3 normal;
    int kind;
    int detail;  // Eight bits. Ground: contact shading. Objects: glow, true normals, slack.
};

// Every visible normal points at the viewer, so its right and up parts are enough.
vec2 tilt_of(vec3 normal) { return vec2(normal.x, (normal.z - normal.y) * HALF_ROOT); }

vec3 normal_of(vec2 tilt) {
    float toward = sqrt(max(1.0 - dot(tilt, tilt), 0.0));
    return vec3(tilt.x, (toward - tilt.y) * HALF_ROOT, (toward + tilt.y) * HALF_ROOT);
}

// 58 steps to the unit put 41 within a ten-thousandth of the tilt of level ground and of walls.
const float TILT_STEPS = 58.0;
const vec2 LEVEL_TILT = vec2(0.0, HALF_ROOT);

float pack_tilt(vec2 tilt) {
    vec2 steps = floor(clamp(tilt, -1.0, 1.0) * TILT_STEPS + 64.5);
    return steps.x + 128.0 * steps.y;
}

float pack_kind(int kind, float detail) { return 16384.0 * (float(kind) + 4.0 * detail); }

Surface unpack_surface(vec2 stored) {
    int bits = int(stored.y);
    vec2 tilt = (vec2(bits & 127, (bits >> 7) & 127) - 64.0) * (1.0 / TILT_STEPS);
    return Surface(stored.x, normal_of(tilt), (bits >> 14) & 3, bits >> 16);
}

bool is_ground(Surface surface) { return surface.kind < CARD; }

bool is_card(Surface surface) { return CARDS == 1 && surface.kind == CARD; }

float contact_of(Surface surface) {
    return is_ground(surface) ? float(surface.detail) * (1.0 / 255.0) : 0.0;
}

float glow_of(Surface surface) {
    return is_ground(surface) ? 0.0 : float(surface.detail >> 4) * (1.0 / 15.0);
}

// Slack is the size in the world of one pixel of the art: how rough the caster's own solid is.
float pack_slack(float size) { return clamp(ceil(log2(size) + 1.7), 1.0, 7.0); }

float slack_of(Surface surface) {
    return surface.kind == SOLID ? float((1 << (surface.detail & 7)) >> 1) * 0.5 : 0.0;
}

// On a round or a plain solid, whatever faces away from a light is in its own shadow.
const float TRUE_NORMALS = 8.0;

bool shades_itself(Surface surface) {
    return is_ground(surface) || surface.kind == SOLID && (surface.detail & 8) != 0;
}

// A normal map hides the plane that a card lies in, so a card keeps that in the same four bits:
// 0 if its normals tell, 14 if it is level, and otherwise its facing, with due south at 7.
float pack_plane(vec3 normal) {
    return abs(normal.z) > 0.5
               ? 14.0
               : clamp(round(7.0 + 7.0 * normal.x / (abs(normal.x) + normal.y)), 1.0, 13.0);
}

vec3 plane_of(Surface surface) {
    int code = surface.detail & 15;
    float east = float(code - 7) * (1.0 / 7.0);
    vec3 upright = vec3(east, 1.0 - abs(east), 0.0) * (1.0 + abs(east) * (1.0 - abs(east)) * 1.66);
    return code == 0 ? surface.normal : code == 14 ? vec3(0.0, 0.0, 1.0) : upright;
}

// A card has no thickness and does not shade itself, so it is tested on its lit side.
vec3 lit_side(Surface surface, vec3 to_light) {
    if (!is_card(surface)) return surface.normal;
    vec3 plane = plane_of(surface);
    return dot(plane, to_light) < 0.0 ? -plane : plane;
}

// Lambert's cosine with a lifted toe, so that a low light still reads on the ground.
float diffuse(float cosine) {
    cosine = max(cosine, 0.0);
    return 1.35 * cosine / (cosine + 0.35);
}
