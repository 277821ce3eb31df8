// Light that has come through gates; see sun_beams.h.
const int most_beams = 8;
uniform sampler2DShadow u_beam_shadow;
uniform float u_beam_blur;
uniform int u_beam_count;
uniform mat4 u_beam_from_world[most_beams];
uniform vec4 u_beam_sun[most_beams];  // The way toward the sun, or 0 for a mouth, and the sample's lift.
uniform vec4 u_beam_tile[most_beams];

vec3 lift_in_beam(int i, vec3 normal) {
    return mat3(u_beam_from_world[i]) * normal * u_beam_sun[i].w;
}

float beam_share(vec4 at, vec3 lift, vec4 tile) {
    vec3 lifted = at.xyz + lift;
    // A depth of 0 is dark in the tile, and has to shade everything.
    lifted = vec3(clamp(lifted.xy, tile.xy, tile.zw), max(lifted.z, 1e-4));
    return lit_fraction(u_beam_shadow, lifted, u_beam_blur) * step(0.0, at.w) * step(at.w, 1.0);
}

uniform mat4 u_opening_from_world;
uniform vec3 u_opening;  // Its half size, and how far before it the blend begins.
uniform mat4 u_exit_from_opening;
uniform vec3 u_reading_beyond;

float nearness_to_opening(vec3 local) {
    vec3 nearest = vec3(clamp(local.xy, -u_opening.xy, u_opening.xy), 0.0);
    return (1.0 - smoothstep(0.0, u_opening.z, distance(local, nearest))) * smoothstep(-0.08, -0.03, local.z);
}

vec3 opening_normal() {
    return vec3(0.0, 0.0, 1.0) * mat3(u_opening_from_world);
}

vec3 clear_of_opening(vec3 position, float clearance) {
    vec3 local = (u_opening_from_world * vec4(position, 1.0)).xyz;
    return position + opening_normal() * nearness_to_opening(local) * max(clearance - local.z, 0.0);
}

// The sun on the back of a portal must not reach round to the body in it.
float sun_at_gate(vec3 position, vec3 normal) {
    if (dot(opening_normal(), u_toward_sun) < 0.0) position = clear_of_opening(position, u_shadow_lift);
    return sun_share(place_in_shadow_map(position, normal));
}

// In the opening, a body and its clone both take the mean of the soft light on the two sides, so they meet
// without a seam. Each sample keeps a cell away from the wall.
vec3 soft_light_at_gate(vec3 position, vec3 normal) {
    vec3 local = (u_opening_from_world * vec4(position, 1.0)).xyz;
    vec2 on_opening = clamp(local.xy, -u_opening.xy, u_opening.xy);
    float cell = 1.0 / length(u_cell_from_world[0].xyz);
    vec3 here = soft_light(clear_of_opening(position, cell), normal, u_reading);
    vec3 exit = (u_exit_from_opening * vec4(on_opening, 0.0, 1.0)).xyz - normalize(u_exit_from_opening[2].xyz) * cell;
    vec3 turned = normalize(mat3(u_exit_from_opening) * (mat3(u_opening_from_world) * normal));
    return mix(here, soft_light(exit, turned, u_reading_beyond), 0.5 * nearness_to_opening(local));
}
