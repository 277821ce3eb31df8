// Diorama's slicing, cut-out and fades, in GLSL 330. Put this file after #version, in both stages.
// It needs nothing else. techniques/drawing/cut_uniforms.h fills its two uniforms. Positions are in the world.
//
// Vertex:    vec4 distances = slice_distances(position);  // to gl_ClipDistance[0] to [3]
// Fragment:  float alpha = left_by_cutout(position, cross(dFdx(position), dFdy(position)));
//            if (is_left_out(alpha)) discard;
//            color.a = faded(alpha);

// For each view:
//   0  the hole's apex, and the scale of the gates that the view is seen through
//   1  its axis, and the number of fourth walls
//   2  its radius at the apex, the radius gained a metre, and its softness
//   3, 4, 5  planes, behind which nothing is cut: through the character, the floor, and a gate
//   6  the direction to the right, and a tube's half width or 0
//   7, 8  the ends of the character's capsule; the first with its radius
//   9, 15, 21  a fourth wall: its frame from the world's (4 columns), its rectangle, the eye and its strength
uniform vec4 u_cut_view[27];
// For each thing:
//   0 to 3  clip planes
//   4  how much the hole takes of it, how much the fourth walls do, and its opacity
//   5  the range of alpha that this pass draws
uniform vec4 u_cut_item[6];

vec4 slice_distances(vec3 position) {
    return vec4(position, 1.0) * mat4(u_cut_item[0], u_cut_item[1], u_cut_item[2], u_cut_item[3]);
}

// A surface whose plane has the eye and the whole body on one side hides none of it.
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

// The wall is a rectangle in its own XY plane; see techniques/camera/fourth_wall.h. `i` is its first uniform.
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

// 0 where all is cut, 1 where nothing is. `face_normal` may have any length and sign, and is 0 for a line.
float left_by_cutout(vec3 position, vec3 face_normal) {
    vec2 strength = u_cut_item[4].xy;
    float taken = max(strength.x * taken_by_hole(position, face_normal), strength.y * taken_by_fourth_walls(position));
    float nearest_limit = min(dot(u_cut_view[4], vec4(position, 1.0)), dot(u_cut_view[5], vec4(position, 1.0)));
    return 1.0 - taken * step(0.0, nearest_limit);
}

// Whether a fragment belongs to another pass, or to none. A texture's alpha may be multiplied in first.
bool is_left_out(float alpha) {
    return alpha < u_cut_item[5].x || alpha >= u_cut_item[5].y;
}

// The alpha to blend with.
float faded(float alpha) {
    return alpha * u_cut_item[4].z;
}
