layout(location = 0) in vec4 a_position;

uniform mat3 u_ray_from_screen;
uniform mat4 u_ground_from_screen;
uniform mat4 u_shadow_from_world;
uniform vec3 u_toward_sun;
uniform int u_backdrop;

out vec3 v_ray;
out vec4 v_ground;  // In the sun's shadow map.
// See surface_varyings.glsl for why.
flat out vec3 v_toward_sun;
flat out int v_backdrop;

void main() {
    gl_Position = a_position;
    v_toward_sun = u_toward_sun;
    v_backdrop = u_backdrop;
    v_ray = u_ray_from_screen * vec3(a_position.xy, 1.0);
    v_ground = u_shadow_from_world * (u_ground_from_screen * vec4(a_position.xy, 1.0, 0.0));
}
