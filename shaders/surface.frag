// Every item's surface. Without LIT it is flat: for shadows, silhouettes and counting pixels.
in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec3 v_color;

uniform vec4 u_color;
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

void main() {
    vec3 normal = v_normal * ((gl_FrontFacing ? 1.0 : -1.0) * inversesqrt(dot(v_normal, v_normal) + 1e-12));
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
    vec3 light = (u_color.rgb * pattern + u_tint) * light_at(v_position, normal) + u_emission * pattern;
    o_color.rgb = encode(tone_map(light * u_exposure));
#endif
}
