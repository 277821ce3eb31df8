// Every item's surface. Without LIT it is flat: for shadows, silhouettes and counting pixels.
#define VARYING in
#include "surface_varyings.glsl"

uniform sampler2D u_texture;
uniform sampler2D u_emission_map;
uniform vec3 u_mapped_emission;
uniform vec3 u_eye;
uniform vec4 u_parallel_sight;
uniform float u_view_scale;  // Of the gates that it is seen through.
uniform vec4 u_view_exit;

out vec4 o_color;

#include "color.glsl"
#include "contact.glsl"
#include "cuts.glsl"
#include "cutaway.glsl"
#include "light.glsl"
#include "beams.glsl"
#include "material.glsl"

#ifdef PANEL
// A flat face along the grid of light, for which the vertex shader has done all but read the textures.
uniform sampler2D u_light_slice;

float normal_scale() {
    return 1.0;
}

vec3 seen_normal() {
    return v_panel_normal;
}

vec3 soft_light_here(vec3 normal) {
    return textureLod(u_light_slice, AT_CENTROID(v_in_slice), 0.0).rgb * texel_scale(normal, v_reading);
}

float sun_here(vec3 normal) {
#ifdef FACES_SUN
    return sun_share(AT_CENTROID(v_in_shadow_map));
#else
    return 0.0;
#endif
}
#else
// Makes `v_normal` of unit length, and turns it to the side that the eye sees.
float normal_scale() {
    return (gl_FrontFacing ? 1.0 : -1.0) * inversesqrt(dot(v_normal, v_normal) + 1e-12);
}

vec3 seen_normal() {
    return v_normal * normal_scale();
}

#if defined(LIT) && defined(AT_GATE)
vec3 soft_light_here(vec3 normal) {
    return soft_light_at_gate(v_position, normal);
}

float sun_here(vec3 normal) {
    return sun_at_gate(v_position, normal);
}
#elif defined(LIT)
vec3 soft_light_here(vec3 normal) {
    return read_volume(AT_CENTROID(v_in_volume), v_way * normal_scale(), v_cell_extent, v_reading);
}

float sun_here(vec3 normal) {
    return sun_share(AT_CENTROID(v_in_shadow_map) + v_shadow_lift * normal_scale());
}
#endif
#endif

#ifdef LIT
// The way to a gate counts as long as it is on the eye's side.
float metres_from_eye() {
    float behind = max(-dot(u_view_exit, vec4(u_eye, 1.0)), 0.0);
    float before_exit = behind / max(behind + dot(u_view_exit, vec4(v_position, 1.0)), behind + 1e-6);
    return distance(u_eye, v_position) * (1.0 - u_parallel_sight.w) * mix(1.0, 1.0 / u_view_scale, before_exit);
}

struct Surface {
    vec3 albedo;
    vec3 normal;
    vec3 smooth_normal;  // Without bumps.
    vec3 to_eye;
    vec2 finish;  // Roughness and metal.
    vec3 emission;
};

// Reads every map but the colour's, which `pattern` holds already.
Surface surface_here(vec3 pattern, vec3 normal) {
    vec3 albedo = mix(v_paint.rgb, v_floor_paint, max(normal.y, 0.0)) * pattern + v_tint;
    vec3 to_eye = normalize(mix(u_eye - v_position, -u_parallel_sight.xyz, u_parallel_sight.w));
    Surface surface = Surface(albedo, normal, normal, to_eye, u_finish.xy, v_emission * pattern);
#ifdef NORMAL_MAP
    surface.normal = bumped(normal, v_position, v_uv);
#endif
#ifdef ROUGHNESS_MAP
    surface.finish *= texture(u_roughness_map, v_uv).gb;
#endif
#ifdef EMISSION_MAP
    surface.emission += u_mapped_emission * decode(texture(u_emission_map, v_uv).rgb);
#endif
    return surface;
}

vec3 reflected(Surface surface, vec3 soft, vec3 toward_sun, float in_sun) {
#ifdef NORMAL_MAP
    in_sun *= smoothstep(0.0, 0.1, dot(surface.smooth_normal, toward_sun));
#endif
    vec3 sun = sunlight * (max(dot(surface.normal, toward_sun), 0.0) * in_sun);
#ifdef SPECULAR
    return glossy(surface.albedo, soft, sun, surface.normal, surface.to_eye, toward_sun, surface.finish);
#else
    return surface.albedo * (soft + sun);
#endif
}

vec3 reflected_beam(int i, vec4 at, vec3 lift, Surface surface, inout float in_sun) {
    vec3 toward_sun = u_beam_sun[i].xyz;
    float share = beam_share(at, lift, u_beam_tile[i]);
    if (toward_sun == vec3(0.0)) in_sun = max(in_sun, share);
    return reflected(surface, vec3(0.0), toward_sun, share);
}

vec3 reflected_later_beam(int i, Surface surface, inout float in_sun) {
    vec4 at = u_beam_from_world[i] * vec4(v_position, 1.0);
    return reflected_beam(i, at, lift_in_beam(i, surface.smooth_normal), surface, in_sun);
}

vec3 reflected_light(Surface surface) {
    vec3 normal = surface.smooth_normal;
    vec3 soft = soft_light_here(normal);
    float in_sun = sun_here(normal);
#ifdef DEPTH_CUE
    soft *= depth_cue(normal, surface.to_eye, metres_from_eye());
#endif
#ifdef NORMAL_MAP
    soft *= bump_shade(normal, surface.normal, surface.to_eye);
#endif
    vec3 beams = vec3(0.0);
    // The first two stand apart, since a software renderer is slow to index uniforms by a variable.
#ifdef SUN_BEAM
    beams = reflected_beam(0, AT_CENTROID(v_in_beam), v_beam_lift * normal_scale(), surface, in_sun);
#endif
#ifdef SECOND_BEAM
    beams += reflected_later_beam(1, surface, in_sun);
#endif
#ifdef MORE_BEAMS
    for (int i = 2; i < u_beam_count; ++i) beams += reflected_later_beam(i, surface, in_sun);
#endif
    return reflected(surface, soft, v_toward_sun, in_sun) + beams;
}
#endif

#ifdef HATCHED
uniform vec2 u_hatch;  // The period in pixels, and 0 for dark stripes or 1 for light dots.

// Applied after lighting, so that the pattern shows in sun and shade alike.
vec3 hatched(vec3 color) {
    vec2 diagonals = gl_FragCoord.x + vec2(gl_FragCoord.y, -gl_FragCoord.y);
    float from_ink = length((fract(diagonals / u_hatch.x) - 0.5) * vec2(1.0, u_hatch.y));
    float ink = clamp((mix(0.12, 0.24, u_hatch.y) - from_ink) * u_hatch.x * 0.7 + 0.5, 0.0, 1.0);
    return mix(color, vec3(u_hatch.y), mix(0.6, 0.9, u_hatch.y) * ink);
}
#endif

void main() {
    vec3 normal = seen_normal();
    vec3 pattern = vec3(1.0);
    float alpha = 1.0;
#ifdef TEXTURED
#ifdef PIXEL_ART
    vec4 texel = sharp_texel(u_texture, v_uv, AT_CENTROID(v_inner_uv));
#else
    vec4 texel = texture(u_texture, v_uv);
#endif
    pattern = decode(texel.rgb);
    alpha = clamp(texel.a * v_alpha_map.x + v_alpha_map.y, 0.0, 1.0);
#endif
#ifdef VERTEX_COLORS
    pattern *= max(AT_CENTROID(v_color), 0.0);
#endif
#ifdef METRE_GRID
    pattern *= metre_grid(u_axes_from_world * v_position, fwidth(u_axes_from_world * v_position), u_axes_from_world * normal);
#endif
#if defined(HOLE) && defined(CREASES)
    alpha *= left_by_cutout(v_position, vec3(0.0));
#elif defined(HOLE)
    alpha *= left_by_cutout(v_position, cross(dFdx(v_position), dFdy(v_position)));
#endif
#ifdef LIT
    Surface surface = surface_here(pattern, normal);
#endif

    // Nothing from here on may take a derivative; see material.glsl.
#ifdef ALPHA_TEST
    if (is_left_out(alpha)) discard;
#endif
#ifdef CUTAWAY
    if (in_near_wall(v_position) || in_roof(v_position, normal)) discard;
#endif

    o_color = vec4(v_paint.rgb, v_paint.a * alpha);
#ifdef CONTACT_SHADOW
    float shade = contact_shade(v_in_box, v_normal_in_box * normal_scale(), normal.y, v_box_core, v_box_shade.x, v_box_shade.y);
    o_color = vec4(0.0, 0.0, 0.0, shade * step(0.0, min(v_before_slices.x, v_before_slices.y)));
#endif
#ifdef LIT
    o_color.rgb = encode(tone_map((reflected_light(surface) + surface.emission) * v_exposure));
#endif
#ifdef HATCHED
    o_color.rgb = hatched(o_color.rgb);
#endif
}
