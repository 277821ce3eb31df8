// The follow camera's hole and fourth walls, and the doll's-house view; see hole_cone.h and cutaway/cutaway_map.h.
uniform vec3 u_hole_apex;
uniform vec3 u_hole_axis;
uniform vec3 u_hole_shape;  // Radius at the apex, radius gained a metre, softness.
uniform vec4 u_hole_near_side;
uniform vec4 u_hole_floor;
uniform vec4 u_hole_gate;
uniform vec4 u_hole_side;  // To the right, and a tube's half width or 0.
uniform vec4 u_body_a;     // With the capsule's radius.
uniform vec3 u_body_b;
uniform vec2 u_cut_strength;  // Of the hole, and of the fourth walls, on this item.

// A surface whose plane has the eye and the whole body on one side hides none of it.
float may_hide_body(vec3 position) {
#ifdef CREASES
    return 1.0;
#else
    vec3 normal = cross(dFdx(position), dFdy(position));
    normal *= sign(dot(normal, u_hole_apex - position)) * inversesqrt(dot(normal, normal) + 1e-30);
    float nearest = min(dot(u_body_a.xyz - position, normal), dot(u_body_b - position, normal)) - u_body_a.w;
    return 1.0 - smoothstep(-0.15, -0.05, nearest / u_view_scale);
#endif
}

float taken_by_hole(vec3 position) {
    vec3 offset = position - u_hole_apex;
    float along = dot(offset, u_hole_axis);
    float height = max(u_hole_shape.x + u_hole_shape.y * along, 1e-6);
    vec2 aside = vec2(dot(offset, u_hole_side.xyz), dot(offset, cross(u_hole_side.xyz, u_hole_axis)));
    float fraction = length(aside / vec2(u_hole_side.w > 0.0 ? u_hole_side.w : height, height));
    float inside = 1.0 - smoothstep(1.0 - u_hole_shape.z, 1.0, fraction);
    return inside * smoothstep(0.0, 0.2, dot(u_hole_near_side, vec4(position, 1.0)) / u_view_scale) * may_hide_body(position);
}

// Each wall is a rectangle in its own XY plane; see techniques/camera/fourth_wall.h.
uniform int u_wall_count;
uniform mat4 u_wall_from_world[3];
uniform vec4 u_wall_rect[3];
uniform vec4 u_wall_eye[3];  // In that frame, and the wall's strength.

float taken_by_fourth_walls(vec3 position) {
    float taken = 0.0;
    for (int i = 0; i < u_wall_count; ++i) {
        vec3 at = (u_wall_from_world[i] * vec4(position, 1.0)).xyz;
        vec3 eye = u_wall_eye[i].xyz;
        vec2 met = mix(eye.xy, at.xy, eye.z / min(eye.z - at.z, -1e-6));
        bool within = all(greaterThan(met, u_wall_rect[i].xy)) && all(lessThan(met, u_wall_rect[i].zw));
        if (within && at.z < 0.0 && at.z > eye.z) taken = max(taken, u_wall_eye[i].w);
    }
    return taken;
}

// 0 where all is cut, 1 where nothing is.
float left_by_hole(vec3 position) {
    float taken = max(u_cut_strength.x * taken_by_hole(position), u_cut_strength.y * taken_by_fourth_walls(position));
    float nearest_limit = min(dot(u_hole_floor, vec4(position, 1.0)), dot(u_hole_gate, vec4(position, 1.0)));
    return 1.0 - taken * step(0.0, nearest_limit);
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
