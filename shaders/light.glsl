// The light that falls on a surface.
uniform vec3 u_toward_sun;
uniform sampler2DShadow u_sun_shadow;
uniform mat4 u_shadow_from_world;
uniform float u_shadow_lift;
uniform float u_shadow_blur;

const vec3 sunlight = vec3(1.15, 1.0, 0.78);

float sun_share(vec3 position, vec3 normal) {
    vec3 at = (u_shadow_from_world * vec4(position + normal * u_shadow_lift, 1.0)).xyz;
#ifdef SOFT_SHADOWS
    const int taps = 8;
    float sum = 0.0;
    for (int i = 0; i < taps; ++i) {
        float turn = 2.39996 * float(i);  // The golden angle spreads the taps evenly over a disc.
        vec2 offset = vec2(cos(turn), sin(turn)) * sqrt((float(i) + 0.5) / float(taps));
        sum += textureLod(u_sun_shadow, at + vec3(offset * u_shadow_blur, 0.0), 0.0);
    }
    return sum / float(taps);
#else
    return textureLod(u_sun_shadow, at, 0.0);
#endif
}

vec3 light_at(vec3 position, vec3 normal) {
    vec3 light = vec3(0.62 + dot(normal, vec3(0.05, 0.15, 0.1)));
    return light + sunlight * (max(dot(normal, u_toward_sun), 0.0) * sun_share(position, normal));
}
