#include "techniques/furniture/shells.h"

#include <algorithm>
#include <numeric>

#include "techniques/furniture/detail/building.h"
#include "techniques/furniture/detail/connect.h"
#include "techniques/geometry/detail/bvh.h"

namespace diorama {

RoomShells::RoomShells(MeshView mesh, std::vector<MeshGroup> groups, const RoomSurvey& survey)
    : frame_(yaw_pitch_roll(survey.wall_yaw)),
      positions_(mesh.positions.begin(), mesh.positions.end()),
      indices_(welded_indices(mesh)),
      groups_(std::move(groups)),
      shell_of_(mesh.triangle_count()) {
    for (vec3& position : positions_) position = glm::conjugate(frame_) * position;
    for (const Storey& storey : survey.storeys) floors_.push_back(storey.floor_y);
    for (std::uint32_t group = 0; group < groups_.size(); ++group) {
        std::vector<std::uint32_t> triangles(groups_[group].triangle_count);
        std::iota(triangles.begin(), triangles.end(), groups_[group].first_triangle);
        add_shells(connected_sets(this->mesh(), triangles), group);
    }
    BuildingFinder(*this, survey).run();
    std::ranges::sort(shells_, {}, [](const Shell& shell) { return shell.triangles.front(); });
    for (std::uint32_t shell = 0; shell < shells_.size(); ++shell) {
        for (const std::uint32_t triangle : shells_[shell].triangles) shell_of_[triangle] = shell;
    }
}

RoomShells::~RoomShells() = default;

void RoomShells::add_shells(std::vector<std::vector<std::uint32_t>> sets, std::uint32_t group) {
    for (std::vector<std::uint32_t>& triangles : sets) {
        Aabb bounds;
        for (const std::uint32_t triangle : triangles) bounds.add(mesh().triangle(triangle).bounds());
        shells_.push_back({std::move(triangles), group, bounds});
    }
}

void RoomShells::index_building() {
    building_indices_.clear();
    for (const Shell& shell : shells_) {
        if (!shell.is_building) continue;
        for (const std::size_t triangle : shell.triangles) {
            const auto corners = std::span(indices_).subspan(3 * triangle, 3);
            building_indices_.insert(building_indices_.end(), corners.begin(), corners.end());
        }
    }
    building_ = std::make_unique<Bvh>(MeshView{positions_, building_indices_});
}

std::optional<float> RoomShells::to_building(const Ray& ray, float reach) const {
    std::vector<Triangle> triangles;
    building_->find_along(ray.origin, ray.at(reach), triangles);
    std::optional<float> nearest;
    for (const Triangle& triangle : triangles) {
        const auto distance = intersect(ray, triangle);
        if (distance && *distance <= nearest.value_or(reach)) nearest = distance;
    }
    return nearest;
}

bool RoomShells::is_on_floor(vec3 point, float gap) const {
    constexpr float sunk = 0.03F;
    const auto is_under = [&](float floor) { return point.y > floor - sunk && point.y <= floor + gap; };
    return std::ranges::any_of(floors_, is_under) ||
           to_building({point + world_up * sunk, -world_up}, sunk + gap);
}

float RoomShells::yaw_of_sides(std::span<const std::uint32_t> shells) const {
    constexpr int bins = 90;
    constexpr float quarter = glm::half_pi<float>();
    // Angles are taken four times, so that all sides of a box agree. Rounded and splayed faces come in
    // mirrored pairs, which cancel in the sum.
    std::array<vec2, bins> sums{};
    vec2 all(0);
    float area = 0;
    for (const std::uint32_t shell : shells) {
        for (const std::uint32_t triangle : shells_[shell].triangles) {
            const vec3 normal = mesh().triangle(triangle).area_normal();
            const float weight = std::hypot(normal.x, normal.z);
            if (weight <= 0.5F * std::abs(normal.y)) continue;
            const float angle = std::remainder(yaw_of(normal), quarter);
            const vec2 vote = weight * vec2(std::cos(4 * angle), std::sin(4 * angle));
            sums[static_cast<std::size_t>(std::lround(angle / quarter * bins) + bins) % bins] += vote;
            all += vote;
            area += weight;
        }
    }
    // Something round has no sides.
    if (glm::length(all) <= 0.12F * area) return 0;
    const auto along_all = [&](vec2 sum) { return glm::dot(sum, all); };
    const vec2 flat = *std::ranges::max_element(sums, {}, along_all);
    const bool flat_agrees = glm::dot(glm::normalize(flat), glm::normalize(all)) > 0.97F;
    const vec2 sides = flat_agrees ? flat : all;
    const float yaw = std::atan2(sides.y, sides.x) / 4;
    return std::abs(yaw) < glm::radians(flat_agrees ? 0.1F : 2.0F) ? 0 : yaw;
}

Aabb RoomShells::bounds_of(std::span<const std::uint32_t> shells, float yaw) const {
    const Pose to_own{vec3(0), yaw_pitch_roll(-yaw)};
    Aabb bounds;
    for (const std::uint32_t shell : shells) {
        if (yaw == 0) {
            bounds.add(shells_[shell].bounds);
            continue;
        }
        for (const std::uint32_t triangle : shells_[shell].triangles)
            bounds.add((to_own * mesh().triangle(triangle)).bounds());
    }
    return bounds;
}

}  // namespace diorama
