// The follow camera's hole and the doll's-house view; see hole_cone.h and cutaway/cutaway_map.h.
uniform vec3 u_hole_apex;
uniform vec3 u_hole_axis;
uniform vec3 u_hole_shape;  // Radius at the apex, radius gained a metre, softness.
uniform vec4 u_hole_near_side;
uniform vec4 u_hole_floor;
uniform vec4 u_hole_gate;

// 0 inside the hole, 1 outside it.
float left_by_hole(vec3 position) {
    vec3 offset = position - u_hole_apex;
    float along = dot(offset, u_hole_axis);
    float share = length(offset - u_hole_axis * along) / max(u_hole_shape.x + u_hole_shape.y * along, 1e-6);
    float inside = 1.0 - smoothstep(1.0 - u_hole_shape.z, 1.0, share);
    float before = smoothstep(0.0, 0.2, dot(u_hole_near_side, vec4(position, 1.0)));
    float nearest_limit = min(dot(u_hole_floor, vec4(position, 1.0)), dot(u_hole_gate, vec4(position, 1.0)));
    return 1.0 - inside * before * step(0.0, nearest_limit);
}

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
