// What surface.vert hands to surface.frag. VARYING is `out` in the one and `in` in the other.
//
// llvmpipe takes some twenty instructions to read each float of a uniform in a fragment shader, and one for a flat
// varying. So what most pixels need comes this way, and matrices are applied in the vertex shader.
//
// With MSAA, a pixel's centre can lie outside the triangle that is shaded. `centroid` moves the sample point inside,
// so that an edge picks up no sunlight from behind a wall, and no colour beyond those of its corners. `v_position` and
// `v_uv` stay at the centre, because derivatives need evenly spaced samples.
VARYING vec3 v_position;
centroid VARYING vec3 v_normal;
VARYING vec2 v_uv;
centroid VARYING vec3 v_color;

#ifdef PIXEL_ART
centroid VARYING vec2 v_inner_uv;
#endif

// llvmpipe divides a centroid value by the W of the pixel's centre. Dividing by a centroid 1 cancels that error, and
// changes nothing on a GPU. Soft shadows mark the qualities that have MSAA.
#if defined(SOFT_SHADOWS) || defined(PIXEL_ART)
centroid VARYING float v_one;
#define AT_CENTROID(value) ((value) / v_one)
#else
#define AT_CENTROID(value) (value)
#endif

flat VARYING vec4 v_paint;
flat VARYING vec2 v_alpha_map;  // A factor and an offset.

#ifdef LIT
flat VARYING vec3 v_floor_paint;  // Stands in for `v_paint` on what looks up.
flat VARYING vec3 v_tint;
flat VARYING vec3 v_emission;
flat VARYING float v_exposure;
flat VARYING vec3 v_toward_sun;
flat VARYING vec3 v_reading;
centroid VARYING vec3 v_in_shadow_map;

#ifdef PANEL
flat VARYING vec3 v_panel_normal;
centroid VARYING vec2 v_in_slice;
#else
flat VARYING vec3 v_cell_extent;
centroid VARYING vec3 v_in_volume;
// `v_normal` in the grid's axes, and as the lift in the shadow map.
centroid VARYING vec3 v_way;
centroid VARYING vec3 v_shadow_lift;
#endif
#endif

#ifdef SUN_BEAM
centroid VARYING vec4 v_in_beam;
centroid VARYING vec3 v_beam_lift;
#endif

#ifdef CONTACT_SHADOW
flat VARYING vec4 v_box_core;
flat VARYING vec2 v_box_shade;  // Its reach, and 0 to spare all that is steep.
VARYING vec3 v_in_box;
VARYING vec3 v_normal_in_box;
VARYING vec2 v_before_slices;
#endif
