// The shade around a moving thing, taken as a rounded box; see contact_shadows.h.
uniform mat4 u_box_from_world;
uniform vec4 u_box_core;  // Half its size less the rounding, and the rounding.
uniform float u_box_reach;
uniform float u_wall_shade;  // 0 spares all that is steep.
uniform vec4 u_box_slice_a;
uniform vec4 u_box_slice_b;

float contact_shade(vec3 position, vec3 normal) {
    vec4 at = vec4(position, 1.0);
    vec3 local = (u_box_from_world * at).xyz;
    float gap = length(max(abs(local) - u_box_core.xyz, 0.0)) - u_box_core.w;
    float near = 1.0 - clamp(gap / u_box_reach, 0.0, 1.0);
    float facing = clamp(-3.0 * dot(mat3(u_box_from_world) * normal, local) / (length(local) + 1e-6), 0.0, 1.0);
    facing *= max(u_wall_shade, smoothstep(0.5, 0.8, normal.y) * (1.0 - smoothstep(-0.2, 0.0, local.y)));
    return 0.42 * near * near * facing * step(0.0, min(dot(u_box_slice_a, at), dot(u_box_slice_b, at)));
}
