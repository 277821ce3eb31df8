// A pale sky over a haze, or the dark backdrop of the doll's-house view. Colours are sRGB.
in vec3 v_ray;

uniform vec3 u_toward_sun;
uniform float u_backdrop;

out vec4 o_color;

void main() {
    const vec3 zenith = vec3(0.55, 0.71, 0.89);
    const vec3 horizon = vec3(0.91, 0.92, 0.92);
    const vec3 nadir = vec3(0.60, 0.62, 0.64);
    vec3 ray = normalize(v_ray);
    float height = abs(ray.y);
    vec3 sky = mix(horizon, ray.y > 0.0 ? zenith : nadir, 1.3 * height / (height + 0.3));
    float glare = 0.02 / (1.02 - dot(ray, u_toward_sun));
    sky = mix(sky, vec3(1.0, 0.98, 0.92), glare);

    vec3 backdrop = mix(vec3(0.23, 0.28, 0.33), vec3(0.12, 0.15, 0.19), height);
    o_color = vec4(mix(sky, backdrop, u_backdrop), 1.0);
}
