layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec2 a_uv;
layout(location = 3) in vec3 a_color;
layout(location = 4) in vec3 a_other_end;  // Of a crease line.
layout(location = 5) in vec4 a_bones;
layout(location = 6) in vec4 a_weights;

uniform mat4 u_clip_from_eye_offset;
uniform vec3 u_eye;
uniform vec4 u_parallel_sight;  // For an orthographic lens its direction, and 1.
uniform vec2 u_back_push;       // Depth for each unit of slope, and a constant.
uniform float u_layer_pull;     // Depth, in place of a polygon offset.
uniform mat4 u_world_from_model;
uniform mat3 u_normal_from_model;
uniform vec4 u_texture_transform;

uniform vec4 u_color;
uniform vec3 u_floor_color;
uniform vec3 u_tint;
uniform vec3 u_emission;
uniform float u_exposure;
uniform vec2 u_alpha_map;

#define VARYING out
#include "surface_varyings.glsl"
out float gl_ClipDistance[4];
// A faded item is drawn by two variants, which must agree on its depth.
invariant gl_Position;

#include "color.glsl"
#include "cuts.glsl"

#ifdef LIT
#include "light.glsl"
#include "beams.glsl"

uniform vec3 u_panel_normal;  // On the side that the eye sees.
uniform mat4 u_slice_from_world;

void hand_on_light(vec4 world, vec3 normal) {
    v_floor_paint = u_floor_color;
    v_tint = u_tint;
    v_emission = u_emission;
    v_exposure = u_exposure;
    v_toward_sun = u_toward_sun;
    v_reading = u_reading;
#ifdef PANEL
    normal = v_panel_normal = u_panel_normal;
    v_in_slice = (u_slice_from_world * world).xy;
    v_in_shadow_map = place_in_shadow_map(world.xyz, normal);
#else
    v_cell_extent = u_cell_extent;
    v_in_volume = place_in_volume(world.xyz);
    v_way = u_axes_from_world * normal;
    v_in_shadow_map = place_in_shadow_map(world.xyz, vec3(0.0));
    v_shadow_lift = mat3(u_shadow_from_world) * normal * u_shadow_lift;
#endif
#ifdef SUN_BEAM
    v_in_beam = u_beam_from_world[0] * world;
    v_beam_lift = lift_in_beam(0, normal);
#endif
}
#endif

#ifdef CONTACT_SHADOW
uniform mat4 u_box_from_world;
uniform vec4 u_box_core;
uniform float u_box_reach;
uniform float u_wall_shade;
uniform vec4 u_box_slice_a;
uniform vec4 u_box_slice_b;

void hand_on_contact(vec4 world, vec3 normal) {
    v_box_core = u_box_core;
    v_box_shade = vec2(u_box_reach, u_wall_shade);
    v_in_box = (u_box_from_world * world).xyz;
    v_normal_in_box = mat3(u_box_from_world) * normal;
    v_before_slices = vec2(dot(u_box_slice_a, world), dot(u_box_slice_b, world));
}
#endif

#ifdef SKINNED
uniform sampler2D u_bones;  // A bone's matrix is one row of three texels.

mat3x4 bone_rows(float bone) {
    int row = int(bone);
    return mat3x4(texelFetch(u_bones, ivec2(0, row), 0), texelFetch(u_bones, ivec2(1, row), 0),
                  texelFetch(u_bones, ivec2(2, row), 0));
}
#endif

void main() {
    vec3 position = a_position;
    vec3 normal = a_normal;
#ifdef SKINNED
    mat3x4 rows = a_weights.x * bone_rows(a_bones.x) + a_weights.y * bone_rows(a_bones.y) +
                  a_weights.z * bone_rows(a_bones.z) + a_weights.w * bone_rows(a_bones.w);
    position = vec4(position, 1.0) * rows;
    // Cofactors, which follow the winding of a mirrored bone.
    normal = normal * mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
#endif
    vec4 world = u_world_from_model * vec4(position, 1.0);
    gl_Position = u_clip_from_eye_offset * vec4(world.xyz - u_eye, 1.0);
    vec4 distances = slice_distances(world.xyz);
    gl_ClipDistance[0] = distances.x;
    gl_ClipDistance[1] = distances.y;
    gl_ClipDistance[2] = distances.z;
    gl_ClipDistance[3] = distances.w;

    v_position = world.xyz;
#if defined(SOFT_SHADOWS) || defined(PIXEL_ART)
    v_one = world.w;  // A literal 1 would be folded away.
#endif
    v_normal = normalize(u_normal_from_model * normal);

    vec3 sight = mix(world.xyz - u_eye, u_parallel_sight.xyz, u_parallel_sight.w);
#ifdef CREASES
    // A line has to win against the faces that it lies between. One along a roof goes with the roof.
    vec3 pull = sight * mix(0.004, 0.02, u_parallel_sight.w);
    // That must not poke its end through a wall that it stops at.
    vec3 line = mat3(u_world_from_model) * (a_other_end - a_position);
    float ahead = dot(normalize(line), pull);
    vec3 trim = line * min(clamp(8.0 * ahead, 0.0, 1.5 * length(pull) + 0.005) / length(line), 0.5);
    gl_Position = u_clip_from_eye_offset * vec4(world.xyz - u_eye - pull + trim, 1.0);
    if (dot(u_normal_from_model * a_normal, sight) > 0.0) gl_Position = vec4(0.0, 0.0, 2.0, 1.0);  // Its hidden side.
    v_normal = vec3(0.0, 1.0, 0.0);
#else
    // Of two faces in one plane, the one that looks at the eye wins; see coplanar.h.
    // The normals of a mirrored item follow its winding, and so point inward.
    float away = dot(v_normal, sight) * (determinant(mat3(u_world_from_model)) < 0.0 ? -1.0 : 1.0);
    if (away > 0.0) gl_Position.z += (u_back_push.x / max(away, 0.05 * length(sight)) + u_back_push.y) * gl_Position.w;
    gl_Position.z -= u_layer_pull * gl_Position.w;
#endif

    v_paint = vec4(u_color.rgb, faded(u_color.a));
    v_alpha_map = u_alpha_map;
#ifdef LIT
    hand_on_light(world, v_normal);
#endif
#ifdef CONTACT_SHADOW
    hand_on_contact(world, v_normal);
#endif

    vec2 uv = a_uv * u_texture_transform.xy + u_texture_transform.zw;
    v_uv = vec2(uv.x, 1.0 - uv.y);  // Images are stored top row first.
#ifdef PIXEL_ART
    v_inner_uv = v_uv;
#endif
    v_color = decode(clamp(a_color, 0.0, 1.0));
}
