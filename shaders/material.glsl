// What a surface adds to its plain colour: sharp texels, bumps, gloss and the metre grid.
uniform vec3 u_finish;  // Roughness, metal, and the strength of the normal map.
uniform sampler2D u_normal_map;
uniform sampler2D u_roughness_map;

// The functions that read a map or take a derivative must be called before any `discard`, and outside any branch.
// GLSL leaves derivatives undefined there, and GPUs then draw sparkling edges.

// Texels keep their edges, blended over one pixel so that they do not crawl. `inner_uv` is `uv` at the centroid.
vec4 sharp_texel(sampler2D image, vec2 uv, vec2 inner_uv) {
    vec2 size = vec2(textureSize(image, 0));
    vec2 at = inner_uv * size;
    vec2 edge = floor(at + 0.5);
    at = edge + clamp((at - edge) / clamp(fwidth(uv) * size, 1e-4, 1.0), -0.5, 0.5);
    return textureGrad(image, at / size, dFdx(uv), dFdy(uv));
}

// The tangents come from how the UVs run on screen, so a mesh needs none of its own.
vec3 bumped(vec3 normal, vec3 position, vec2 uv) {
    vec3 across_y = cross(dFdy(position), normal);
    vec3 across_x = cross(normal, dFdx(position));
    float side = sign(dot(dFdx(position), across_y));
    vec3 along_u = across_y * dFdx(uv.x) + across_x * dFdy(uv.x);
    vec3 along_v = -(across_y * dFdx(uv.y) + across_x * dFdy(uv.y));  // Here v runs down the image.
    vec3 bump = texture(u_normal_map, uv).xyz * 2.0 - 1.0;
    vec3 lean = bump.x * along_u * inversesqrt(dot(along_u, along_u) + 1e-30) +
                bump.y * along_v * inversesqrt(dot(along_v, along_v) + 1e-30);
    return normalize(lean * side * u_finish.z + normal * max(bump.z, 0.05));
}

// Soft light has no direction left once it is read, so bumps are shaded as if it came from above the eye.
float bump_shade(vec3 normal, vec3 bumped_normal, vec3 to_eye) {
    return max(1.0 + 0.7 * dot(bumped_normal - normal, vec3(0.25, 0.8, 0.15) + 0.4 * to_eye), 0.2);
}

// GGX with Hammon's approximation of visibility, times pi, to go with a diffuse term that has none.
float highlight(vec3 normal, vec3 to_eye, vec3 to_light, float roughness) {
    float alpha = max(roughness * roughness, 0.02);
    float facing = max(dot(normal, normalize(to_eye + to_light)), 0.0);
    float spread = facing * facing * (alpha * alpha - 1.0) + 1.0;
    vec2 cosines = max(vec2(dot(normal, to_light), dot(normal, to_eye)), 0.02);
    return alpha * alpha / (spread * spread) * 0.5 / mix(2.0 * cosines.x * cosines.y, cosines.x + cosines.y, alpha);
}

// A stand-in for the surroundings, with a mean of 1: bright above, dark below, and a band of windows between.
float surroundings(vec3 way, float roughness) {
    float blur = 0.06 + roughness;
    float windows = exp(-(way.y - 0.3) * (way.y - 0.3) / (0.02 + blur * blur)) * smoothstep(0.5 - blur, 0.6 + blur, abs(way.x));
    return 1.0 + (0.5 - 0.3 * roughness) * (2.0 * smoothstep(-blur, blur, way.y) - 1.0) + 2.0 * (1.0 - roughness) * (windows - 0.08);
}

// `finish` is roughness and metal.
vec3 glossy(vec3 albedo, vec3 soft, vec3 sun, vec3 normal, vec3 to_eye, vec3 to_sun, vec2 finish) {
    vec3 head_on = mix(vec3(0.04), albedo, finish.y);
    float grazing = pow(1.0 - clamp(dot(normal, to_eye), 0.0, 1.0), 5.0);
    float gloss = (1.0 - finish.x) * (1.0 - finish.x);
    // A matte paint would only be greyed by what it mirrors, which its colour is taken to include.
    vec3 mirrored = head_on * mix(gloss, 1.0, finish.y) + (1.0 - head_on) * gloss * grazing;
    return albedo * (1.0 - finish.y) * (1.0 - mirrored) * (soft + sun) +
           mirrored * soft * surroundings(reflect(-to_eye, normal), finish.x) +
           head_on * sun * mix(highlight(normal, to_eye, to_sun, finish.x), 1.0, finish.y * finish.x * finish.x);
}

// A line at each metre, and squares of two shades, which both fade before they would shimmer.
// `pixel_width` is the size of a pixel along each axis.
float metre_grid(vec3 position, vec3 pixel_width, vec3 normal) {
    vec3 way = abs(normal);
    vec2 at = way.y > 0.5 ? position.xz : way.x > way.z ? position.zy : position.xy;
    vec2 pixel = (way.y > 0.5 ? pixel_width.xz : way.x > way.z ? pixel_width.zy : pixel_width.xy) + 1e-6;
    vec2 to_line = abs(fract(at + 0.5) - 0.5);
    vec2 width = max(pixel, 0.012);
    vec2 lines = clamp((width - to_line) / pixel + 0.5, 0.0, 1.0) * min(0.012 / width + 0.15, 1.0) * (1.0 - smoothstep(0.1, 0.3, pixel));
    vec2 squares = clamp((abs(fract(at * 0.5 + 0.25) - 0.5) - 0.25) * 4.0 / pixel, -1.0, 1.0) * (1.0 - smoothstep(0.4, 1.0, pixel));
    return (0.8 + 0.07 * squares.x * squares.y) * (1.0 - 0.55 * max(lines.x, lines.y));
}
