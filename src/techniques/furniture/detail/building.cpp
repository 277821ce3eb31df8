#include "techniques/furniture/detail/building.h"

#include <algorithm>
#include <numeric>

#include "techniques/furniture/detail/connect.h"
#include "techniques/furniture/detail/names.h"

namespace diorama {
namespace {

constexpr float longest_furniture = 5;
constexpr float tallest_furniture = 2.6F;

float length_in_plan(const Aabb& bounds) {
    return std::max(bounds.size().x, bounds.size().z);
}

}  // namespace

float BuildingFinder::area_of(std::span<const std::uint32_t> triangles) const {
    float area = 0;
    for (const std::uint32_t triangle : triangles) area += surface_of(room_.mesh().triangle(triangle));
    return area;
}

Aabb BuildingFinder::bounds_of(std::span<const std::uint32_t> triangles) const {
    Aabb bounds;
    for (const std::uint32_t triangle : triangles) bounds.add(room_.mesh().triangle(triangle).bounds());
    return bounds;
}

bool BuildingFinder::is_floor_or_ceiling(const Aabb& bounds) const {
    if (std::min(bounds.size().x, bounds.size().z) < 0.5F) return false;
    return std::ranges::any_of(survey_.storeys, [&](const Storey& storey) {
        // A rug lies on the floor, and so reaches no lower.
        const bool is_floor =
            std::abs(bounds.max.y - storey.floor_y) < 0.03F &&
            (bounds.max.y < storey.floor_y + 0.001F || bounds.min.y < storey.floor_y - 0.01F);
        return is_floor || (std::abs(bounds.min.y - storey.ceiling_y) < 0.005F && length_in_plan(bounds) > 1);
    });
}

bool BuildingFinder::has_building_size(const Aabb& bounds) const {
    if (length_in_plan(bounds) > longest_furniture || is_floor_or_ceiling(bounds)) return true;
    // The cord of a pendant may be as long as a wall is high.
    if (length_in_plan(bounds) < 0.04F) return false;
    return bounds.size().y > tallest_furniture ||
           std::ranges::any_of(survey_.storeys, [&](const Storey& storey) {
               return bounds.min.y < storey.floor_y + 0.2F && bounds.max.y > storey.ceiling_y - 0.005F &&
                      bounds.size().y > 1.8F;
           });
}

/// Says whether the file names its whole building, so that shape need not be asked.
bool BuildingFinder::mark_by_names() {
    std::vector<NameMeaning> meanings;
    meanings.reserve(room_.groups_.size());
    for (const MeshGroup& group : room_.groups_) meanings.push_back(meaning_of(group.name));
    float named = 0;
    float unnamed = 0;
    for (const Shell& shell : room_.shells_) {
        if (has_building_size(shell.bounds))
            (meanings[shell.group].is_building ? named : unnamed) += area_of(shell.triangles);
    }
    const bool names_all = named > 5 * unnamed;
    for (Shell& shell : room_.shells_) {
        const NameMeaning& meaning = meanings[shell.group];
        const bool is_exempt = !meaning.noun.empty() || meaning.is_member || meaning.is_door ||
                               (names_all && !room_.name_of(shell).empty());
        shell.is_building =
            meaning.is_building ||
            (is_exempt ? length_in_plan(shell.bounds) > longest_furniture : has_building_size(shell.bounds));
    }
    return names_all;
}

/// What is left of a shell without its walls, floors and ceilings is furniture if it is bulky and stands on
/// a floor.
void BuildingFinder::free_welded_furniture() {
    const MeshView mesh = room_.mesh();
    for (std::size_t index = 0, count = room_.shells_.size(); index < count; ++index) {
        const Shell& shell = room_.shells_[index];
        if (!shell.is_building || std::min(shell.bounds.size().x, shell.bounds.size().z) < 1.5F) continue;
        std::vector<std::uint32_t> kept;
        std::vector<std::uint32_t> rest;
        for (const std::vector<std::uint32_t>& facet : connected_sets(mesh, shell.triangles, true)) {
            std::vector<std::uint32_t>& side = has_building_size(bounds_of(facet)) ? kept : rest;
            side.insert(side.end(), facet.begin(), facet.end());
        }
        std::ranges::sort(rest);
        std::vector<std::vector<std::uint32_t>> freed;
        for (std::vector<std::uint32_t>& set : connected_sets(mesh, rest)) {
            const Aabb bounds = bounds_of(set);
            const auto stands_on = [&](const Storey& storey) {
                return std::abs(bounds.min.y - storey.floor_y) < 0.03F &&
                       bounds.max.y < storey.ceiling_y - 0.1F;
            };
            // The sides of a doorway have nothing between them, and the back of a niche has nothing on top.
            float top = 0;
            for (const std::uint32_t triangle : set)
                top += std::abs(mesh.triangle(triangle).area_normal().y) / 2;
            const vec3 size = bounds.size();
            const bool is_bulky = min_component(size) > 0.25F && top > 0.5F * size.x * size.z &&
                                  (size.y < 1.9F || std::min(size.x, size.z) > 0.5F);
            if (is_bulky && !has_building_size(bounds) && std::ranges::any_of(survey_.storeys, stands_on)) {
                freed.push_back(std::move(set));
            } else {
                kept.insert(kept.end(), set.begin(), set.end());
            }
        }
        if (freed.empty() || kept.empty()) continue;
        std::ranges::sort(kept);
        room_.shells_[index].triangles = std::move(kept);
        room_.add_shells(std::move(freed), shell.group);
    }
}

/// Whether it fills a gap in a surface of the building, as a lintel or a sill does, and does not lie on one.
bool BuildingFinder::continues_building(const Shell& shell) const {
    constexpr std::size_t most_triangles = 64;
    constexpr float skin = 0.0005F;
    if (shell.triangles.size() > most_triangles) return false;
    const bool is_flat = min_component(shell.bounds.size()) < skin;
    for (const std::vector<std::uint32_t>& facet : connected_sets(room_.mesh(), shell.triangles, true)) {
        const Triangle first = room_.mesh().triangle(facet.front());
        const vec3 normal = unit_normal_of(first);
        const Aabb bounds = bounds_of(facet);
        // Only a broad face counts: the foot of a door may lie between two floors.
        const vec3 size = shell.bounds.size();
        const float broadest = size.x * size.y * size.z / std::max(min_component(size), skin);
        if (normal == vec3(0) || area_of(facet) < std::max(0.05F, is_flat ? 0 : 0.5F * broadest)) continue;
        const auto is_on_building = [&](vec3 point) {
            return room_.to_building({point - normal * skin, normal}, 2 * skin).has_value();
        };
        if (is_on_building((first.a + first.b + first.c) / 3.0F)) continue;
        int sides = 0;
        for (int side = 0; side < 6; ++side) {
            const int axis = side / 2;
            if (std::abs(normal[axis]) > 0.5F) continue;
            vec3 beyond = bounds.center();
            beyond[axis] = side % 2 == 0 ? bounds.min[axis] - 0.002F : bounds.max[axis] + 0.002F;
            sides += is_on_building(beyond) ? 1 : 0;
        }
        if (sides >= 2 || (sides == 1 && area_of(facet) > 0.5F)) return true;
    }
    return false;
}

/// The floor of one room may be a little above the storey's. Unlike a rug, it has no floor under it, or
/// reaches the walls all round.
bool BuildingFinder::is_flooring(const Shell& shell) const {
    constexpr float highest = 0.2F;
    const auto is_low = [&](const Storey& storey) {
        return std::abs(shell.bounds.min.y - storey.floor_y) < highest;
    };
    if (shell.bounds.size().x * shell.bounds.size().z < 1.5F || std::ranges::none_of(survey_.storeys, is_low))
        return false;
    for (const std::vector<std::uint32_t>& facet : connected_sets(room_.mesh(), shell.triangles, true)) {
        const Aabb bounds = bounds_of(facet);
        if (bounds.size().y > 0.002F || bounds.max.y > shell.bounds.min.y + 0.05F || area_of(facet) < 1.5F)
            continue;
        const vec3 over = bounds.center() + world_up * 0.15F;
        const auto walls = std::ranges::count_if(
            std::array{vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1)}, [&](vec3 way) {
                return room_.to_building({over, way}, glm::dot(glm::abs(way), bounds.size()) / 2 + 0.02F)
                    .has_value();
            });
        const bool is_bare =
            shell.bounds.size().y < 0.05F && !room_.to_building({over, -world_up}, 0.25F + highest);
        if (walls == 4 || is_bare) return true;
    }
    return false;
}

/// A low strip that lies along the foot of the walls.
bool BuildingFinder::is_skirting(const Shell& shell) const {
    const vec3 size = shell.bounds.size();
    if (size.y > 0.25F || size.y < 0.03F || length_in_plan(shell.bounds) < 0.25F ||
        !room_.is_on_floor(shell.bounds.center() - world_up * (size.y / 2), 0.005F))
        return false;
    float upright = 0;
    float on_wall = 0;
    for (const std::uint32_t index : shell.triangles) {
        const Triangle triangle = room_.mesh().triangle(index);
        const vec3 normal = unit_normal_of(triangle);
        if (std::abs(normal.y) > 0.3F || normal == vec3(0)) continue;
        constexpr float thickest = 0.03F;
        upright += surface_of(triangle);
        const vec3 middle = (triangle.a + triangle.b + triangle.c) / 3.0F;
        if (room_.to_building({middle - normal * thickest, normal}, 2 * thickest))
            on_wall += surface_of(triangle);
    }
    return on_wall > 0.8F * upright;
}

/// A lone face that the file has among those of the building is of the building, though it may be hidden.
void BuildingFinder::mark_stray_faces() {
    constexpr std::size_t around = 64;
    const std::size_t count = room_.mesh().triangle_count();
    std::vector<std::uint32_t> before(count + 1);  // How many triangles of the building come before each.
    for (const Shell& shell : room_.shells_) {
        for (const std::uint32_t triangle : shell.triangles) before[triangle + 1] = shell.is_building ? 1 : 0;
    }
    std::partial_sum(before.begin(), before.end(), before.begin());
    for (Shell& shell : room_.shells_) {
        const std::size_t first = shell.triangles.front();
        const std::size_t end = shell.triangles.back() + 1;
        const std::uint32_t ahead = before[first] - before[first - std::min(first, around)];
        const std::uint32_t behind = before[std::min(count, end + around)] - before[end];
        shell.is_building |= min_component(shell.bounds.size()) < 0.0005F &&
                             shell.triangles.size() <= around && ahead > 0 && behind > 0;
    }
}

void BuildingFinder::run() {
    if (!mark_by_names()) {
        free_welded_furniture();
        mark_stray_faces();
        for (int round = 0; round < 3; ++round) {
            room_.index_building();
            bool grew = false;
            for (Shell& shell : room_.shells_) {
                if (shell.is_building ||
                    (!continues_building(shell) && !is_skirting(shell) && !is_flooring(shell)))
                    continue;
                const NameMeaning meaning = meaning_of(room_.name_of(shell));
                shell.is_building = meaning.noun.empty() && !meaning.is_door && !meaning.is_member;
                grew = grew || shell.is_building;
            }
            if (!grew) return;
        }
    }
    room_.index_building();
}

}  // namespace diorama
