// Every item's surface. Without LIT it is flat: for shadows, silhouettes and counting pixels.
in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec3 v_color;

uniform vec4 u_color;
uniform vec3 u_floor_color;  // Stands in for `u_color` on what looks up.
uniform vec3 u_tint;
uniform vec3 u_emission;
uniform float u_exposure;
uniform sampler2D u_texture;
uniform vec2 u_alpha_map;  // A factor and an offset.
uniform vec2 u_alpha_range;
uniform sampler2D u_emission_map;
uniform vec3 u_mapped_emission;
uniform vec3 u_eye;
uniform vec4 u_parallel_sight;

out vec4 o_color;

#include "color.glsl"
#include "contact.glsl"
#include "cuts.glsl"
#include "light.glsl"
#include "material.glsl"

#ifdef PANEL
// A flat face along the grid of light, for which the vertex shader has done all but read the textures.
in vec2 v_in_slice;
in vec3 v_in_shadow_map;

uniform vec3 u_panel_normal;
uniform sampler2D u_light_slice;

vec3 seen_normal() {
    return u_panel_normal;
}

vec3 soft_light_here(vec3 normal) {
    return textureLod(u_light_slice, v_in_slice, 0.0).rgb * texel_scale(normal);
}

float sun_here(vec3 normal) {
#ifdef FACES_SUN
    return sun_share(v_in_shadow_map);
#else
    return 0.0;
#endif
}
#else
vec3 seen_normal() {
    return v_normal * ((gl_FrontFacing ? 1.0 : -1.0) * inversesqrt(dot(v_normal, v_normal) + 1e-12));
}

vec3 soft_light_here(vec3 normal) {
    return soft_light(v_position, normal);
}

float sun_here(vec3 normal) {
    return sun_share(place_in_shadow_map(v_position, normal));
}
#endif

vec3 reflected_light(vec3 albedo, vec3 normal) {
    vec3 to_eye = normalize(mix(u_eye - v_position, -u_parallel_sight.xyz, u_parallel_sight.w));
    vec3 soft = soft_light_here(normal);
    float in_sun = sun_here(normal);
#ifdef DEPTH_CUE
    soft *= depth_cue(normal, to_eye, distance(u_eye, v_position) * (1.0 - u_parallel_sight.w));
#endif
#ifdef NORMAL_MAP
    vec3 smooth_normal = normal;
    normal = bumped(normal, v_position, v_uv);
    soft *= bump_shade(smooth_normal, normal, to_eye);
    in_sun *= smoothstep(0.0, 0.1, dot(smooth_normal, u_toward_sun));
#endif
#ifdef SPECULAR
    return glossy(albedo, soft, sunlight_on(normal) * in_sun, normal, to_eye, u_toward_sun, v_uv);
#else
    return albedo * (soft + sunlight_on(normal) * in_sun);
#endif
}

void main() {
    vec3 normal = seen_normal();
    vec3 pattern = vec3(1.0);
    float alpha = 1.0;
#ifdef TEXTURED
#ifdef PIXEL_ART
    vec4 texel = sharp_texel(u_texture, v_uv);
#else
    vec4 texel = texture(u_texture, v_uv);
#endif
    pattern = decode(texel.rgb);
    alpha = clamp(texel.a * u_alpha_map.x + u_alpha_map.y, 0.0, 1.0);
#endif
#ifdef VERTEX_COLORS
    pattern *= max(v_color, 0.0);
#endif
#ifdef METRE_GRID
    pattern *= metre_grid(u_axes_from_world * v_position, u_axes_from_world * normal);
#endif
#ifdef HOLE
    alpha *= left_by_hole(v_position);
#endif
#ifdef ALPHA_TEST
    if (alpha < u_alpha_range.x || alpha >= u_alpha_range.y) discard;
#endif
#ifdef CUTAWAY
    if (in_near_wall(v_position) || in_roof(v_position, normal)) discard;
#endif

    o_color = vec4(u_color.rgb, u_color.a * alpha);
#ifdef CONTACT_SHADOW
    o_color = vec4(0.0, 0.0, 0.0, contact_shade(v_position, normal));
#endif
#ifdef LIT
    vec3 paint = mix(u_color.rgb, u_floor_color, max(normal.y, 0.0));
    vec3 light = reflected_light(paint * pattern + u_tint, normal) + u_emission * pattern;
#ifdef EMISSION_MAP
    light += u_mapped_emission * decode(texture(u_emission_map, v_uv).rgb);
#endif
    o_color.rgb = encode(tone_map(light * u_exposure));
#endif
}
