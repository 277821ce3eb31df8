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
uniform vec2 u_alpha_range;

out vec4 o_color;

#include "color.glsl"
#include "contact.glsl"
#include "cuts.glsl"
#include "light.glsl"

#ifdef PANEL
// A flat face along the grid of light, for which the vertex shader has done all but read the textures.
in vec2 v_in_slice;
in vec3 v_in_shadow_map;

uniform vec3 u_panel_normal;
uniform sampler2D u_light_slice;

vec3 seen_normal() {
    return u_panel_normal;
}

vec3 incoming_light(vec3 normal) {
    vec3 light = textureLod(u_light_slice, v_in_slice, 0.0).rgb * texel_scale(normal);
#ifdef FACES_SUN
    light += sunlight_on(normal) * sun_share(v_in_shadow_map);
#endif
    return light;
}
#else
vec3 seen_normal() {
    return v_normal * ((gl_FrontFacing ? 1.0 : -1.0) * inversesqrt(dot(v_normal, v_normal) + 1e-12));
}

vec3 incoming_light(vec3 normal) {
    return light_at(v_position, normal);
}
#endif

void main() {
    vec3 normal = seen_normal();
    vec3 pattern = vec3(1.0);
    float alpha = 1.0;
#ifdef TEXTURED
    vec4 texel = texture(u_texture, v_uv);
    pattern = decode(texel.rgb);
    alpha = texel.a;
#endif
#ifdef VERTEX_COLORS
    pattern *= max(v_color, 0.0);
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
    vec3 light = (paint * pattern + u_tint) * incoming_light(normal) + u_emission * pattern;
    o_color.rgb = encode(tone_map(light * u_exposure));
#endif
}
