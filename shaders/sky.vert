layout(location = 0) in vec4 a_position;

uniform mat3 u_ray_from_screen;
uniform mat4 u_ground_from_screen;
uniform mat4 u_shadow_from_world;

out vec3 v_ray;
out vec4 v_ground;  // In the sun's shadow map.

void main() {
    gl_Position = a_position;
    v_ray = u_ray_from_screen * vec3(a_position.xy, 1.0);
    v_ground = u_shadow_from_world * (u_ground_from_screen * vec4(a_position.xy, 1.0, 0.0));
}
