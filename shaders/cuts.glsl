// Portal slicing, the see-through cut-out and fades, in GLSL 330. Insert this file after #version in both
// stages. techniques/drawing/cut_uniforms.h fills its two uniforms. Positions are in world space.
//
// Vertex:    vec4 distances = slice_distances(position);  // to gl_ClipDistance[0] to [3]
// Fragment:  float alpha = left_by_cutout(position, cross(dFdx(position), dFdy(position)));
//            if (is_left_out(alpha)) discard;
//            color.a = faded(alpha);

// Set once for each view:
//   0  xyz: the hole's apex; w: the combined scale of the gates that the view is seen through
//   1  xyz: the hole's axis; w: the number of fourth walls
//   2  x: the hole's radius at the apex; y: radius gained per metre; z: softness
//   3, 4, 5  planes behind which nothing is cut: through the character, at the floor, and at a gate
//   6  xyz: the direction to the right; w: the half width of a tube, or 0 for a cone
//   7, 8  xyz: the ends of the character's capsule; w of 7: its radius
//   9, 15, 21  six elements for each fourth wall: the world-to-wall matrix (4 columns), the rectangle
//              (min, max), and the eye in wall space with the fade's strength in w
uniform vec4 u_cut_view[27];
// Set once for each draw:
//   0 to 3  clip planes
//   4  x: the strength of the hole; y: the strength of the fourth walls; z: opacity
//   5  xy: the range of alpha that this pass draws
uniform vec4 u_cut_item[6];

vec4 slice_distances(vec3 position) {
    return vec4(position, 1.0) * mat4(u_cut_item[0], u_cut_item[1], u_cut_item[2], u_cut_item[3]);
}

// A surface cannot hide the character if the eye and the whole capsule are on the same side of its plane.
float may_hide_body(vec3 position, vec3 face_normal) {
    vec3 apex = u_cut_view[0].xyz;
    vec4 a = u_cut_view[7];
    vec3 b = u_cut_view[8].xyz;
    float area = dot(face_normal, face_normal);
    vec3 normal = face_normal * (sign(dot(face_normal, apex - position)) * inversesqrt(area + 1e-30));
    float nearest = min(dot(a.xyz - position, normal), dot(b - position, normal)) - a.w;
    return area == 0.0 ? 1.0 : 1.0 - smoothstep(-0.15, -0.05, nearest / u_cut_view[0].w);
}

float taken_by_hole(vec3 position, vec3 face_normal) {
    vec3 offset = position - u_cut_view[0].xyz;
    vec3 axis = u_cut_view[1].xyz;
    vec3 shape = u_cut_view[2].xyz;
    vec4 side = u_cut_view[6];
    float height = max(shape.x + shape.y * dot(offset, axis), 1e-6);
    vec2 aside = vec2(dot(offset, side.xyz), dot(offset, cross(side.xyz, axis)));
    float fraction = length(aside / vec2(side.w > 0.0 ? side.w : height, height));
    float inside = 1.0 - smoothstep(1.0 - shape.z, 1.0, fraction);
    float before_body = dot(u_cut_view[3], vec4(position, 1.0)) / u_cut_view[0].w;
    return inside * smoothstep(0.0, 0.2, before_body) * may_hide_body(position, face_normal);
}

// The wall is a rectangle in its own XY plane (see techniques/camera/fourth_wall.h). `i` indexes u_cut_view.
float taken_by_fourth_wall(int i, vec3 position) {
    mat4 wall_from_world = mat4(u_cut_view[i], u_cut_view[i + 1], u_cut_view[i + 2], u_cut_view[i + 3]);
    vec3 at = (wall_from_world * vec4(position, 1.0)).xyz;
    vec4 rect = u_cut_view[i + 4];
    vec4 eye = u_cut_view[i + 5];
    vec2 met = mix(eye.xy, at.xy, eye.z / min(eye.z - at.z, -1e-6));
    bool within = all(greaterThan(met, rect.xy)) && all(lessThan(met, rect.zw));
    return within && at.z < 0.0 && at.z > eye.z ? eye.w : 0.0;
}

// The `if` lets a software renderer skip the loop, whose uniforms are slow to index.
float taken_by_fourth_walls(vec3 position) {
    float taken = 0.0;
    int count = int(u_cut_view[1].w);
    if (count > 0) {
        for (int i = 0; i < count; ++i) taken = max(taken, taken_by_fourth_wall(9 + 6 * i, position));
    }
    return taken;
}

// The alpha left by the cut-out: 0 if fully cut, 1 if untouched. `face_normal` may have any length and sign.
// Pass zero for a line.
float left_by_cutout(vec3 position, vec3 face_normal) {
    vec2 strength = u_cut_item[4].xy;
    float taken = max(strength.x * taken_by_hole(position, face_normal), strength.y * taken_by_fourth_walls(position));
    float nearest_limit = min(dot(u_cut_view[4], vec4(position, 1.0)), dot(u_cut_view[5], vec4(position, 1.0)));
    return 1.0 - taken * step(0.0, nearest_limit);
}

// Whether to discard a fragment in this pass. You may multiply `alpha` by a texture's alpha first.
bool is_left_out(float alpha) {
    return alpha < u_cut_item[5].x || alpha >= u_cut_item[5].y;
}

// The alpha to blend with.
float faded(float alpha) {
    return alpha * u_cut_item[4].z;
}
