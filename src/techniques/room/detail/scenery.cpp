#include "techniques/room/detail/scenery.h"

#include <algorithm>
#include <functional>

#include "techniques/geometry/detail/disjoint_sets.h"
#include "techniques/room/detail/proportions.h"

namespace diorama::surveying {
namespace {

/// Six separate sides of a sky box, the ground and a few pictures.
constexpr std::size_t most_scenery_pieces = 12;

/// Shortest first.
std::array<float, 3> sorted_sides(const Aabb& box) {
    std::array sides{box.size().x, box.size().y, box.size().z};
    std::ranges::sort(sides);
    return sides;
}

/// Scenery is coarse, so the many small triangles of a scan or of furniture only add to the box `rest`.
std::vector<std::uint32_t> largest_triangles(MeshView mesh, const Basis& basis, Aabb& rest) {
    constexpr std::size_t wanted = 20'000;
    std::vector<std::pair<float, std::uint32_t>> kept;
    float least_size = 0;
    for_each_triangle(mesh, basis, [&](std::size_t index, const Triangle&) {
        const Aabb box = mesh.triangle(index).bounds();
        const float size = max_component(box.size());
        if (size <= least_size) return rest.add(box);
        kept.emplace_back(size, static_cast<std::uint32_t>(index));
        if (kept.size() < 2 * wanted) return;
        std::nth_element(kept.begin(), kept.begin() + wanted, kept.end(), std::greater());
        least_size = kept[wanted].first;
        for (; kept.size() > wanted; kept.pop_back()) rest.add(mesh.triangle(kept.back().second).bounds());
    });
    std::vector<std::uint32_t> triangles;
    triangles.reserve(kept.size());
    for (const auto& entry : kept) triangles.push_back(entry.second);
    return triangles;
}

/// Triangles that are joined at their corners.
struct Shell {
    Aabb box;
    std::vector<std::uint32_t> triangles;
};

/// Joins by position, since exporters repeat a vertex for each face. Largest first.
std::vector<Shell> shells_of(MeshView mesh, std::span<const std::uint32_t> triangles) {
    std::vector<std::pair<std::array<float, 3>, std::uint32_t>> corners;
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        const Triangle triangle = mesh.triangle(triangles[i]);
        for (const vec3 at : {triangle.a, triangle.b, triangle.c}) corners.push_back({{at.x, at.y, at.z}, i});
    }
    std::ranges::sort(corners);
    DisjointSets joined(triangles.size());
    for (std::size_t i = 1; i < corners.size(); ++i) {
        if (corners[i].first == corners[i - 1].first) joined.join(corners[i].second, corners[i - 1].second);
    }
    std::vector<Shell> shells(triangles.size());
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        Shell& shell = shells[joined.root(i)];
        shell.box.add(mesh.triangle(triangles[i]).bounds());
        shell.triangles.push_back(triangles[i]);
    }
    std::erase_if(shells, [](const Shell& shell) { return shell.triangles.empty(); });
    std::ranges::stable_sort(shells, std::greater(),
                             [](const Shell& shell) { return max_component(shell.box.size()); });
    return shells;
}

/// The direction of a shell's largest triangle.
struct Facing {
    vec3 normal{0};
    float fraction = 0;  ///< Of its area that is parallel to that: 1 for a sheet, and little for a dome.
};

Facing main_facing(MeshView mesh, const Basis& basis, const Shell& shell) {
    std::vector<vec3> normals;
    for (const std::uint32_t index : shell.triangles) {
        const Triangle raw = mesh.triangle(index);
        normals.push_back(Triangle{basis.local(raw.a), basis.local(raw.b), basis.local(raw.c)}.area_normal());
    }
    const vec3 largest =
        *std::ranges::max_element(normals, {}, [](vec3 normal) { return glm::length(normal); });
    if (!(glm::length(largest) > 0)) return {};
    const vec3 direction = glm::normalize(largest);
    float total = 0;
    float parallel = 0;
    for (const vec3 normal : normals) {
        const float area = glm::length(normal);
        total += area;
        if (std::abs(glm::dot(normal, direction)) > 0.999F * area) parallel += area;
    }
    return {direction, parallel / total};
}

/// What a shell is to the smaller things. `maybe_scenery` could also be a hall around a crate.
enum class Role { building, ground, plinth, maybe_scenery, sky };

/// `core` is the box around the smaller things.
Role role_of(const Aabb& shell, Facing facing, const Aabb& core) {
    const auto outer = sorted_sides(shell);
    const auto inner = sorted_sides(core);
    const Aabb contact = core.grown(0.1F * inner[0]);
    if (facing.fraction > 0.99F) {
        const float distance = std::abs(glm::dot(facing.normal, shell.center() - core.center()));
        const bool touches = distance <= glm::dot(glm::abs(facing.normal), contact.size()) / 2;
        return touches ? Role::ground : Role::maybe_scenery;
    }
    const bool is_slab = facing.fraction > 0.6F && outer[0] < 0.25F * outer[1] && outer[1] > inner[2];
    if (is_slab && shell.overlaps(contact) && !shell.contains(core.center())) return Role::plinth;
    const bool round = facing.fraction < 0.1F;
    const float ratio = round ? 3 : 5;
    if (!shell.contains(core.center()) || outer[1] < ratio * inner[2] || outer[0] < ratio * inner[0]) {
        return outer[0] < 0.1F * outer[1] && shell.overlaps(contact) ? Role::ground : Role::building;
    }
    const Aabb air = core.grown(inner[2]);
    const bool floats_in_cube =
        shell.contains(air.min) && shell.contains(air.max) && outer[0] > 0.6F * outer[2];
    return round || floats_in_cube ? Role::sky : Role::maybe_scenery;
}

/// A thick slab of ground is as hollow as a room, so all of it is scenery but the side that faces `core`.
std::vector<std::uint32_t> sides_and_underside(MeshView mesh, const Shell& slab, vec3 normal,
                                               const Aabb& core) {
    const vec3 center = slab.box.center();
    const vec3 up = glm::dot(normal, core.center() - center) > 0 ? normal : -normal;
    std::vector<std::uint32_t> hidden = slab.triangles;
    std::erase_if(hidden, [&](std::uint32_t index) {
        const auto [a, b, c] = mesh.triangle(index);
        return std::min({glm::dot(up, a - center), glm::dot(up, b - center), glm::dot(up, c - center)}) > 0;
    });
    return hidden;
}

/// With either axis up. A bare box is taken for a building only `in_sky`.
bool is_building(MeshView mesh, bool in_sky, float least_ceiling) {
    const Bulk bulk = bulk_of(mesh);
    const Basis y_up = bulk.basis();
    const std::array bases{y_up, y_up.then(to_y_up(UpAxis::z))};
    return std::ranges::any_of(bases, [&](const Basis& basis) {
        const Proportions seen = measure_proportions(mesh, basis, sample_facets(mesh, basis));
        if (!seen.is_room || seen.ceiling * bulk.radius < least_ceiling) return false;
        if (seen.doors > 0) return true;
        return seen.width > 1.1F * seen.ceiling && (seen.furniture > 0 || in_sky);
    });
}

std::vector<std::uint32_t> indices_without(MeshView mesh, std::vector<std::uint32_t> triangles) {
    std::ranges::sort(triangles);
    std::vector<std::uint32_t> indices;
    auto next = triangles.begin();
    for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
        if (next != triangles.end() && *next == i) {
            ++next;
            continue;
        }
        const auto corners = mesh.indices.subspan(3 * i, 3);
        indices.insert(indices.end(), corners.begin(), corners.end());
    }
    return indices;
}

/// One bit for each side of `box` that `bounds` lie along, within the thickness of a wall: -X, +X, -Y and so
/// on.
unsigned sides_along(const Aabb& box, const Aabb& bounds) {
    const vec3 skin = 0.02F * box.size();
    unsigned sides = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (bounds.max[axis] < box.min[axis] + skin[axis]) sides |= 1U << (2U * axis);
        if (bounds.min[axis] > box.max[axis] - skin[axis]) sides |= 2U << (2U * axis);
    }
    return sides;
}

/// An editor's bounding box lies along the file's axes. It may be joined to the level and no wider than it,
/// so it is found by its sides. Unlike a room's walls, they make a cube, or are clear of all that is in them.
std::optional<std::vector<std::uint32_t>> without_hull(MeshView mesh, const Basis& basis) {
    constexpr float least_side = 20;  // in metres, or in any smaller unit
    Aabb box;
    for_each_triangle(mesh, basis,
                      [&](std::size_t index, const Triangle&) { box.add(mesh.triangle(index).bounds()); });
    if (box.empty() || min_component(box.size()) < least_side) return std::nullopt;

    std::vector<std::uint32_t> hull;
    Aabb core;
    float hull_area = 0;  // in sides
    std::array<std::size_t, 3> standing{};
    for_each_triangle(mesh, basis, [&](std::size_t index, const Triangle&) {
        const Triangle triangle = mesh.triangle(index);
        const Aabb bounds = triangle.bounds();
        if (sides_along(box, bounds) != 0) {
            hull.push_back(static_cast<std::uint32_t>(index));
            const vec3 size = box.size();
            hull_area +=
                glm::length(Triangle{triangle.a / size, triangle.b / size, triangle.c / size}.area_normal()) /
                2;
            return;
        }
        core.add(bounds);
        for (const int axis : {1, 2})
            standing[axis] += bounds.min[axis] < box.min[axis] + 0.02F * box.size()[axis];
    });
    if (core.empty() || hull_area < 2.5F) return std::nullopt;
    const vec3 clearance = glm::min(core.min - box.min, box.max - core.max) / box.size();
    const bool is_cube = min_component(box.size()) > 0.995F * max_component(box.size());
    if (!is_cube && (min_component(clearance) < 0.04F || hull_area < 5.9F)) return std::nullopt;
    if (max_component(core.size()) < 0.1F * max_component(box.size())) return std::nullopt;

    // Where the level stands on a side, that is its ground.
    const std::size_t inner_count = mesh.triangle_count() - hull.size();
    const unsigned ground =
        (50 * standing[1] > inner_count ? 4U : 0U) | (50 * standing[2] > inner_count ? 16U : 0U);
    std::erase_if(hull, [&](std::uint32_t index) {
        return (sides_along(box, mesh.triangle(index).bounds()) & ground) != 0;
    });
    std::vector<std::uint32_t> indices = indices_without(mesh, std::move(hull));
    // The ground's few triangles would hide how much there is on it.
    std::vector<Facet> facets = sample_facets({mesh.positions, indices}, basis);
    const Aabb local{basis.local(box.min), basis.local(box.max)};
    std::erase_if(facets,
                  [&](const Facet& facet) { return sides_along(local, facet.triangle.bounds()) != 0; });
    return intricacy(facets) > 100 ? std::optional(std::move(indices)) : std::nullopt;
}

}  // namespace

std::optional<std::vector<std::uint32_t>> without_scenery(MeshView mesh, float least_ceiling) {
    const Basis basis = bulk_of(mesh).basis();
    if (auto level = without_hull(mesh, basis)) return level;
    Aabb fine;
    const std::vector<std::uint32_t> coarse = largest_triangles(mesh, basis, fine);
    const std::vector<Shell> shells = shells_of(mesh, coarse);

    // Peels the largest shells off one by one, until they dwarf what is left.
    std::vector<std::uint32_t> peeled;
    for (std::size_t count = 1; count <= std::min(shells.size(), most_scenery_pieces); ++count) {
        const Shell& last = shells[count - 1];
        peeled.insert(peeled.end(), last.triangles.begin(), last.triangles.end());
        Aabb core = fine;
        for (std::size_t i = count; i < shells.size(); ++i) core.add(shells[i].box);
        if (core.empty() || max_component(last.box.size()) < 1.5F * max_component(core.size())) continue;

        std::vector<std::uint32_t> scenery;
        bool in_sky = false;
        bool indoors = false;
        for (const Shell& shell : std::span(shells).first(count)) {
            const Facing facing = main_facing(mesh, basis, shell);
            const Role role = role_of(shell.box, facing, core);
            if (role == Role::plinth) {
                const auto hidden = sides_and_underside(mesh, shell, facing.normal, core);
                scenery.insert(scenery.end(), hidden.begin(), hidden.end());
            }
            in_sky |= role == Role::sky;
            indoors |= role == Role::building;
            if (role == Role::sky || role == Role::maybe_scenery)
                scenery.insert(scenery.end(), shell.triangles.begin(), shell.triangles.end());
        }
        if (scenery.empty() || indoors) continue;
        if (is_building({mesh.positions, indices_without(mesh, peeled)}, in_sky, least_ceiling)) {
            return indices_without(mesh, std::move(scenery));
        }
    }
    return std::nullopt;
}

}  // namespace diorama::surveying
