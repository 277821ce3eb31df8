// A square root and a parabola stay within 2.5% of the sRGB curve, at a fraction of the cost of pow().
// The two functions are exact inverses; src/render/color.h has the same curve.

vec3 encode(vec3 linear) {
    vec3 root = sqrt(linear);
    return root * (1.14 - 0.14 * root);
}

vec3 decode(vec3 srgb) {
    vec3 root = 1.14 / 0.28 - sqrt(1.2996 / 0.0784 - 0.56 / 0.0784 * srgb);
    return root * root;
}

// Leaves colours below the knee alone, and brings the rest below 1. Bending each channel by itself pales
// sunlit wood as film does, but shifts hues; bending all alike keeps hues, but looks dull. This is the mean,
// and either way a pure red stays red.
vec3 tone_map(vec3 light) {
    const float knee = 0.65;
    vec3 over = max(light - knee, 0.0);
    vec3 bent = light - over * over / (over + (1.0 - knee));
    float scale = max(max(bent.r, bent.g), bent.b) / max(max(light.r, light.g), max(light.b, 1e-6));
    return mix(light * scale, bent, 0.6);
}
