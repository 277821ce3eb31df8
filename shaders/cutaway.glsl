// The doll's-house view; see cutaway/cutaway_map.h.
uniform sampler2D u_cutaway;  // The way out in X and Z, and metres outside the floor's edge.
uniform vec4 u_plan_from_world;
uniform vec2 u_toward_camera;
uniform float u_stub_y;
uniform float u_roof_y;

bool in_near_wall(vec3 position) {
    const float wall_trim = 0.12;  // What stands this far into the room goes with the wall.
    vec3 plan = textureLod(u_cutaway, position.xz * u_plan_from_world.xy + u_plan_from_world.zw, 0.0).xyz;
    return position.y > u_stub_y && plan.z > -wall_trim && dot(plan.xy, u_toward_camera) > 0.2;
}

// `normal` is on the side that the eye sees.
bool in_roof(vec3 position, vec3 normal) {
    return position.y > u_roof_y && normal.y > 0.25;
}
