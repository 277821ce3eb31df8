// What surface.vert hands to surface.frag. VARYING is `out` in the one and `in` in the other.
//
// llvmpipe takes some twenty instructions to read each float of a uniform in a fragment shader, and one for a flat
// varying. So what most pixels need comes this way, and matrices are applied in the vertex shader.
VARYING vec3 v_position;
VARYING vec3 v_normal;
VARYING vec2 v_uv;
VARYING vec3 v_color;

flat VARYING vec4 v_paint;
flat VARYING vec2 v_alpha_map;  // A factor and an offset.

#ifdef LIT
flat VARYING vec3 v_floor_paint;  // Stands in for `v_paint` on what looks up.
flat VARYING vec3 v_tint;
flat VARYING vec3 v_emission;
flat VARYING float v_exposure;
flat VARYING vec3 v_toward_sun;
flat VARYING vec3 v_reading;
VARYING vec3 v_in_shadow_map;

#ifdef PANEL
flat VARYING vec3 v_panel_normal;
VARYING vec2 v_in_slice;
#else
flat VARYING vec3 v_cell_extent;
VARYING vec3 v_in_volume;
// `v_normal` in the grid's axes, and as the lift in the shadow map.
VARYING vec3 v_way;
VARYING vec3 v_shadow_lift;
#endif
#endif

#ifdef SUN_BEAM
VARYING vec4 v_in_beam;
VARYING vec3 v_beam_lift;
#endif

#ifdef CONTACT_SHADOW
flat VARYING vec4 v_box_core;
flat VARYING vec2 v_box_shade;  // Its reach, and 0 to spare all that is steep.
VARYING vec3 v_in_box;
VARYING vec3 v_normal_in_box;
VARYING vec2 v_before_slices;
#endif
