// The light that falls on a surface.
uniform vec3 u_toward_sun;
uniform sampler2DShadow u_sun_shadow;
uniform mat4 u_shadow_from_world;
uniform float u_shadow_lift;
uniform float u_shadow_blur;

uniform sampler3D u_light_volume;  // See light_volume.h.
uniform mat4 u_cell_from_world;
uniform mat3 u_axes_from_world;
uniform vec3 u_cell_extent;
// How a surface reads the grid: the least and the most lift, in cells, and the shade on what looks up.
uniform vec3 u_reading;
uniform float u_vastness;

const vec3 sunlight = vec3(1.5, 1.36, 1.16);
const float texel_range = 1.5;

vec3 place_in_shadow_map(vec3 position, vec3 normal) {
    return (u_shadow_from_world * vec4(position + normal * u_shadow_lift, 1.0)).xyz;
}

// From a texel of soft light to the light on a surface.
float texel_scale(vec3 normal, vec3 reading) {
    return texel_range * (1.0 - reading.z * max(normal.y, 0.0));
}

float lit_fraction(sampler2DShadow map, vec3 at, float blur) {
#ifdef SOFT_SHADOWS
    const int taps = 8;
    float sum = 0.0;
    for (int i = 0; i < taps; ++i) {
        float turn = 2.39996 * float(i);  // The golden angle spreads the taps evenly over a disc.
        vec2 offset = vec2(cos(turn), sin(turn)) * sqrt((float(i) + 0.5) / float(taps));
        sum += textureLod(map, at + vec3(offset * blur, 0.0), 0.0);
    }
    return sum / float(taps);
#else
    return textureLod(map, at, 0.0);
#endif
}

float sun_share(vec3 at) {
    return lit_fraction(u_sun_shadow, at, u_shadow_blur);
}

vec3 place_in_volume(vec3 position) {
    return ((u_cell_from_world * vec4(position, 1.0)).xyz + 0.5) * u_cell_extent;
}

// Blends the three slabs that `way`, the normal in the grid's axes, leans toward.
// Most of a room lies along the axes and needs only one.
// A loop finds that saving where an `if` would not: a software renderer runs both sides of every branch.
vec3 read_volume(vec3 place, vec3 way, vec3 cell_extent, vec3 reading) {
    vec3 shares = max(way * way - 0.03, 0.0);
    float largest = max(shares.x, max(shares.y, shares.z));
    // The grid has steps where a surface is slanted, so there the sample keeps further off.
    float lift = min(reading.x + 4.0 * (0.97 - largest) * reading.y, reading.y);
    vec3 at = place + way * lift * cell_extent;
    at.z = clamp(at.z, 0.5 * cell_extent.z, 1.0 / 6.0 - 0.5 * cell_extent.z);  // Within one slab.
    vec3 slabs = (vec3(0.0, 2.0, 4.0) + step(way, vec3(0.0))) * (1.0 / 6.0);
    float total = shares.x + shares.y + shares.z + 1e-6;
    vec3 light = vec3(0.0);
    do {
        vec3 axis = shares.x == largest ? vec3(1, 0, 0) : shares.y == largest ? vec3(0, 1, 0) : vec3(0, 0, 1);
        light += largest * textureLod(u_light_volume, vec3(at.xy, at.z + dot(slabs, axis)), 0.0).rgb;
        shares -= shares * axis;
        largest = max(shares.x, max(shares.y, shares.z));
    } while (largest > 0.0);
    return light * (texel_scale(way, reading) / total);
}

vec3 soft_light(vec3 position, vec3 normal, vec3 reading) {
    return read_volume(place_in_volume(position), u_axes_from_world * normal, u_cell_extent, reading);
}

// Cells too large to shade a place leave it flat. So what is far, or turned from the eye, gets less of their light.
vec3 depth_cue(vec3 normal, vec3 to_eye, float metres) {
    float near = 1.0 / (1.0 + metres * (0.03 + 0.001 * metres));
    vec3 cue = mix(vec3(0.2, 0.23, 0.3), vec3(1.12, 1.08, 1.0), near) * (0.68 + 0.32 * max(dot(normal, to_eye), normal.y));
    return mix(vec3(1.0), cue, u_vastness);
}
