#include "techniques/placement/solids.h"

#include <algorithm>
#include <cassert>

namespace diorama {
namespace {

/// No overlap of two shapes is deeper than that of their bounds.
float depth_of_bounds(const Aabb& a, const Aabb& b) {
    return min_component(glm::min(a.max - b.min, b.max - a.min));
}

std::optional<float> first_travel(std::span<const Piece> pieces, vec3 offset, vec3 direction, float limit,
                                  std::span<const Solid> solids) {
    std::optional<float> least;
    for (const Piece& own : pieces) {
        const Piece piece = own.moved(offset);
        const Aabb& start = piece.bounds;
        for (const Solid& solid : solids) {
            const float reach = least.value_or(limit);
            Aabb swept = start;
            swept.add({start.min + direction * reach, start.max + direction * reach});
            if (!swept.grown(touching_depth).overlaps(solid.bounds)) continue;
            const auto travel = Overlap(piece, solid).travel(direction);
            if (travel && *travel <= reach) least = travel;
            if (least == 0.0F) return least;
        }
    }
    return least;
}

}  // namespace

Solid::Solid(const Shape& solid_shape, std::size_t solid_owner, const std::optional<Obb>& solid_trim)
    : shape(solid_shape), owner(solid_owner), trim(solid_trim) {
    if (const auto* triangle = std::get_if<Triangle>(&shape)) bounds = triangle->bounds();
    if (const auto* box = std::get_if<Obb>(&shape)) bounds = box->bounds();
    if (const auto* sphere = std::get_if<Sphere>(&shape)) {
        bounds = Aabb::around(sphere->center, vec3(sphere->radius));
    }
    if (trim) bounds = common_part(bounds, trim->bounds());
}

std::vector<Solid> solids_at_site(const SolidQuery& solids_in, const Pose& site, const Aabb& region) {
    assert(solids_in);
    std::vector<Solid> solids = solids_in(site * Obb::of(region));
    // In two steps, so that far from the origin the turn has only small numbers to round.
    const auto to_site = [&](const auto& shape) {
        return Pose{vec3(0), glm::conjugate(site.rotation)} * (Pose{-site.position} * shape);
    };
    for (Solid& solid : solids) {
        const auto trim = solid.trim ? std::optional(to_site(*solid.trim)) : std::nullopt;
        solid = std::visit([&](const auto& shape) { return Solid(to_site(shape), solid.owner, trim); },
                           solid.shape);
    }
    return solids;
}

Overlap::Overlap(const Piece& piece, const Solid& solid) : solid_(&solid) {
    for (int axis = 0; axis < 3; ++axis) {
        slabs_[count_++] = {mat3(1)[axis], solid.bounds.min[axis] - piece.bounds.max[axis],
                            solid.bounds.max[axis] - piece.bounds.min[axis]};
    }
    const Obb& box = piece.box;
    const vec3 center = box.pose.position;
    const mat3 axes = glm::mat3_cast(box.pose.rotation);

    // `span_along` gives the least and greatest reach of the solid from the box's centre.
    const auto add_slabs = [&](std::initializer_list<vec3> faces, std::initializer_list<vec3> edges,
                               auto&& span_along) {
        const auto add = [&](vec3 axis, float least_length) {
            const float length = glm::length(axis);
            if (length <= least_length) return;
            axis /= length;
            const float extent = glm::dot(glm::abs(axis * axes), box.half_size);
            const vec2 span = span_along(axis);
            slabs_[count_++] = {axis, span.x - extent, span.y + extent};
        };
        for (int i = 0; i < 3; ++i) add(axes[i], 0);
        for (const vec3 face : faces) add(face, 1e-12F);
        for (const vec3 edge : edges) {
            // Edges that are parallel give no axis, only rounding noise.
            for (int i = 0; i < 3; ++i) add(glm::cross(axes[i], edge), 1e-4F * glm::length(edge) + 1e-12F);
        }
    };

    if (const auto* triangle = std::get_if<Triangle>(&solid.shape)) {
        const mat3 corners(triangle->a - center, triangle->b - center, triangle->c - center);
        add_slabs({triangle->area_normal()},
                  {triangle->b - triangle->a, triangle->c - triangle->b, triangle->a - triangle->c},
                  [&](vec3 axis) {
                      const vec3 reach = axis * corners;
                      const auto [least, greatest] = std::minmax({reach.x, reach.y, reach.z});
                      return vec2(least, greatest);
                  });
    } else if (const auto* other = std::get_if<Obb>(&solid.shape)) {
        const mat3 sides = glm::mat3_cast(other->pose.rotation);
        add_slabs({sides[0], sides[1], sides[2]}, {sides[0], sides[1], sides[2]}, [&](vec3 axis) {
            const float extent = glm::dot(glm::abs(axis * sides), other->half_size);
            return glm::dot(axis, other->pose.position - center) + vec2(-extent, extent);
        });
    } else {
        const auto& sphere = std::get<Sphere>(solid.shape);
        const vec3 local = (sphere.center - center) * axes;
        const vec3 from_box = axes * (local - glm::clamp(local, -box.half_size, box.half_size));
        add_slabs({from_box}, {}, [&](vec3 axis) {
            return glm::dot(axis, sphere.center - center) + vec2(-sphere.radius, sphere.radius);
        });
    }
}

float Overlap::depth() const {
    float least = std::numeric_limits<float>::max();
    for (const Slab& slab : slabs()) least = std::min(least, slab.depth());
    return least;
}

std::optional<float> Overlap::travel(vec3 direction) const {
    // The move has to get `touching_depth` into every slab at once; contact is at the last one's face.
    float enter = std::numeric_limits<float>::lowest();
    float leave = std::numeric_limits<float>::max();
    float contact = 0;
    for (const Slab& slab : slabs()) {
        const float rate = glm::dot(slab.axis, direction);
        const float speed = std::abs(rate);
        if (speed < 1e-6F) {
            if (slab.depth() <= touching_depth) return std::nullopt;
            continue;
        }
        const float to_face = rate > 0 ? slab.low : -slab.high;
        const float to_back = rate > 0 ? slab.high : -slab.low;
        if (const float inside = (to_face + touching_depth) / speed; inside > enter) {
            enter = inside;
            contact = to_face / speed;
        }
        leave = std::min(leave, (to_back - touching_depth) / speed);
    }
    if (leave <= std::max(enter, 0.0F)) return std::nullopt;
    return std::max(contact, 0.0F);
}

Polygon part_within(Polygon part, const Aabb& box) {
    for (int axis = 0; axis < 3; ++axis) {
        const vec3 along = mat3(1)[axis];
        part = part.clipped(Plane::through(box.min, along)).clipped(Plane::through(box.max, -along));
    }
    return part;
}

Aabb bounds_of(std::span<const Piece> pieces, vec3 offset) {
    Aabb all;
    for (const Piece& piece : pieces) all.add({piece.bounds.min + offset, piece.bounds.max + offset});
    return all;
}

std::optional<Overlap> deepest_overlap(std::span<const Piece> pieces, vec3 offset,
                                       std::span<const Solid> solids, float allowed) {
    std::optional<Overlap> deepest;
    for (const Piece& own : pieces) {
        const Piece piece = own.moved(offset);
        for (const Solid& solid : solids) {
            if (!piece.bounds.overlaps(solid.bounds) ||
                depth_of_bounds(piece.bounds, solid.bounds) <= allowed)
                continue;
            const Overlap overlap(piece, solid);
            if (overlap.depth() <= allowed) continue;
            allowed = overlap.depth();
            deepest = overlap;
        }
    }
    return deepest;
}

std::vector<std::size_t> overlapped_owners(std::span<const Piece> pieces, vec3 offset,
                                           std::span<const Solid> solids) {
    std::vector<std::size_t> owners;
    for (const Piece& own : pieces) {
        const Piece piece = own.moved(offset);
        for (const Solid& solid : solids) {
            if (!piece.bounds.overlaps(solid.bounds)) continue;
            const auto place = std::ranges::lower_bound(owners, solid.owner);
            if (place != owners.end() && *place == solid.owner) continue;
            if (Overlap(piece, solid).depth() > touching_depth) owners.insert(place, solid.owner);
        }
    }
    return owners;
}

std::optional<float> travel_to_rest(std::span<const Piece> pieces, vec3 offset, vec3 direction, float limit,
                                    std::span<const Solid> solids) {
    assert(is_unit(direction));
    // One pass is exact but for spheres, which each further pass approaches more closely.
    constexpr int most_passes = 8;
    float total = 0;
    for (int pass = 0; pass < most_passes; ++pass) {
        const auto step = first_travel(pieces, offset + direction * total, direction, limit - total, solids);
        if (!step) return std::nullopt;
        total += *step;
        if (*step < 1e-5F) break;
    }
    return total;
}

}  // namespace diorama
