#include "techniques/drawing/cut_uniforms.h"

#include <algorithm>
#include <cassert>

namespace diorama {
namespace {

constexpr std::size_t most_clip_planes = 4;
constexpr vec4 clips_nothing{0, 0, 0, 1};

vec4 equation_of(const Plane& plane) {
    return {plane.normal, plane.offset};
}

}  // namespace

ViewCutUniforms view_cut_uniforms(const HoleCone& cone) {
    assert(cone.walls.size() <= most_fourth_walls);
    ViewCutUniforms uniforms;
    uniforms.fill(vec4(0));
    std::size_t next = 0;
    const auto append = [&](std::initializer_list<vec4> values) {
        for (const vec4& value : values) uniforms[next++] = value;
    };
    append({vec4(cone.apex, cone.scale), vec4(cone.axis, static_cast<float>(cone.walls.size())),
            vec4(cone.base_radius, cone.slope, cone.softness, 0), equation_of(cone.near_side),
            equation_of(cone.floor), equation_of(cone.gate), vec4(cone.side, cone.half_width),
            vec4(cone.body.a, cone.body.radius), vec4(cone.body.b, 0)});
    for (const FadingWall& each : cone.walls) {
        const FourthWall& wall = each.wall;
        const mat4 columns = to_matrix(inverse(wall.pose));
        append({columns[0], columns[1], columns[2], columns[3], vec4(wall.low, wall.high),
                vec4(wall.pose.local_point(cone.apex), each.strength())});
    }
    return uniforms;
}

ItemCutUniforms item_cut_uniforms(std::span<const std::optional<Plane>> planes, const Obb& box,
                                  const Fading& fading, AlphaTest keep) {
    assert(planes.size() <= most_clip_planes);
    ItemCutUniforms uniforms;
    uniforms.fill(clips_nothing);
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const auto& plane = planes[i];
        if (plane && plane->distance(box.pose.position) < box.extent_along(plane->normal))
            uniforms[i] = equation_of(*plane);
    }
    uniforms[4] = vec4(fading.cut_by_hole, fading.cut_by_fourth_walls ? 1 : 0, fading.opacity, 0);
    uniforms[5] = alpha_range(keep);
    return uniforms;
}

bool has_clip_planes(const ItemCutUniforms& uniforms) {
    return std::any_of(uniforms.begin(), uniforms.begin() + most_clip_planes,
                       [](const vec4& plane) { return plane != clips_nothing; });
}

vec4 alpha_range(AlphaTest keep) {
    constexpr float clear = 0.004F;
    constexpr float solid = 0.99F;
    if (keep == AlphaTest::solid) return {solid, 2, 0, 0};
    if (keep == AlphaTest::mostly_solid) return {0.5F, 2, 0, 0};
    return {clear, keep == AlphaTest::see_through ? solid : 2, 0, 0};
}

}  // namespace diorama
