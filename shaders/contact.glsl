// The shade around a moving thing, taken as a rounded box; see contact_shadows.h.
// `local` and `local_normal` are in its frame. `core` is half its size less the rounding, and the rounding.
float contact_shade(vec3 local, vec3 local_normal, float up, vec4 core, float reach, float wall_shade) {
    float gap = length(max(abs(local) - core.xyz, 0.0)) - core.w;
    float near = 1.0 - clamp(gap / reach, 0.0, 1.0);
    float facing = clamp(-3.0 * dot(local_normal, local) / (length(local) + 1e-6), 0.0, 1.0);
    facing *= max(wall_shade, smoothstep(0.5, 0.8, up) * (1.0 - smoothstep(-0.2, 0.0, local.y)));
    return 0.42 * near * near * facing;
}
