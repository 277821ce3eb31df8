layout(location = 0) in vec4 a_position;

uniform mat3 u_ray_from_screen;

out vec3 v_ray;

void main() {
    gl_Position = a_position;
    v_ray = u_ray_from_screen * vec3(a_position.xy, 1.0);
}
