// What lies behind everything. Colours are sRGB.
in vec3 v_ray;
in vec4 v_ground;
flat in vec3 v_toward_sun;
flat in int v_backdrop;  // A landscape around a building, a neutral grey around plain shapes, or dark.

out vec4 o_color;

#include "light.glsl"

// Smooth waves from 0 to 1 and back, once in each unit.
vec4 waves(vec4 phase) {
    vec4 slope = abs(2.0 * fract(phase) - 1.0);
    return slope * slope * (3.0 - 2.0 * slope);
}

vec3 landscape(vec3 ray) {
    const vec3 zenith = vec3(0.42, 0.65, 0.92);
    const vec3 horizon = vec3(0.93, 0.95, 0.95);
    float up = max(ray.y, 0.0);
    vec3 color = mix(horizon, zenith, 1.3 * up / (up + 0.3));
    color = mix(color, vec3(1.0, 0.98, 0.92), 0.02 / (1.02 - dot(ray, v_toward_sun)));

    // Two ranges of hills, the nearer one wooded. Waves along X and Z have no seam around the horizon.
    vec2 way = ray.xz * inversesqrt(dot(ray.xz, ray.xz) + 1e-9);
    float far_top = dot(waves(way.xyxy * vec4(1.3, 0.9, 3.7, 2.9) + 0.2), vec4(0.05, 0.05, 0.012, 0.012));
    float near_top = dot(waves(way.xyxy * vec4(1.9, 1.5, 17.0, 23.0) + 0.7), vec4(0.025, 0.025, 0.004, 0.004));
    color = mix(color, vec3(0.71, 0.80, 0.85), clamp((far_top + 0.01 - ray.y) * 500.0, 0.0, 1.0));
    vec3 land = mix(vec3(0.60, 0.72, 0.66), vec3(0.72, 0.77, 0.63), clamp((near_top - ray.y) * 7.0, 0.0, 1.0));
    return mix(color, land, clamp((near_top - ray.y) * 500.0, 0.0, 1.0));
}

// A building throws its shadow on the backdrop, and so seems to stand on it.
vec3 ground_shade() {
    vec3 at = clamp(v_ground.xyz / max(v_ground.w, 1e-6), 0.0, 1.0);
    return mix(vec3(0.72, 0.76, 0.82), vec3(1.0), v_ground.w > 0.0 ? sun_share(at) : 1.0);
}

void main() {
    vec3 ray = normalize(v_ray);
    vec3 studio = mix(vec3(0.62, 0.64, 0.67), vec3(0.80, 0.82, 0.85), smoothstep(-0.6, 0.4, ray.y));
    vec3 dark = mix(vec3(0.23, 0.28, 0.33), vec3(0.12, 0.15, 0.19), abs(ray.y));
    o_color = vec4((v_backdrop == 0 ? landscape(ray) : v_backdrop == 1 ? studio : dark) * ground_shade(), 1.0);
}
