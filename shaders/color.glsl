// A square root and a parabola stay within 2.5% of the sRGB curve, at a fraction of the cost of pow().
// The two functions are exact inverses; src/render/color.h has the same curve.

vec3 encode(vec3 linear) {
    vec3 root = sqrt(linear);
    return root * (1.14 - 0.14 * root);
}

vec3 decode(vec3 srgb) {
    vec3 root = (1.14 - sqrt(1.2996 - 0.56 * srgb)) / 0.28;
    return root * root;
}

// Leaves colours below the knee alone. Above it all channels shrink alike, so a lit red stays red;
// only what is far too bright, such as a lamp, pales toward white.
vec3 tone_map(vec3 light) {
    const float knee = 0.6;
    float peak = max(max(light.r, light.g), max(light.b, knee));
    float mapped = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    float pale = min(0.06 * (peak - mapped), 0.6);
    return mix(light * (mapped / peak), vec3(mapped), pale);
}
