#include "techniques/placement/snap.h"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "techniques/geometry/detail/disjoint_sets.h"
#include "techniques/geometry/sweep.h"
#include "techniques/placement/footing.h"
#include "techniques/placement/slide.h"
#include "techniques/placement/solids.h"

namespace diorama {
namespace {

// All the work is done at the site: in the room frame's axes, with the aimed point as the origin, so that
// floats are as fine in a far corner as in the middle.

/// How far the faces of a flat surface, and of a rough one, may lean from its normal.
constexpr float flat_degrees = 3;
constexpr float rough_degrees = 50;
/// In metres: how high a bump may lift an item above the plane of its surface.
constexpr float highest_bump = 0.3F;

/// In metres: how far around the aim `read_patch` looks.
constexpr float patch_radius = 0.15F;

struct SurfacePatch {
    vec3 normal = world_up;  ///< Where it is not flat, the mean of the faces near the aim.
    bool flat = true;        ///< Modelled as a plane, and not scanned or curved.
};

bool holds_aim(const Solid& solid) {
    if (!solid.bounds.grown(touching_depth).contains(vec3(0))) return false;
    return Overlap(Piece{}, solid).depth() > -touching_depth;
}

bool lies_in_plane(const Triangle& triangle, vec3 normal) {
    return max_component(glm::abs(normal * mat3(triangle.a, triangle.b, triangle.c))) < touching_depth;
}

/// The triangle, if the solid is one and its normal is within the angle whose cosine is given.
const Triangle* facing_triangle(const Solid& solid, vec3 normal, float least_cosine) {
    const auto* triangle = std::get_if<Triangle>(&solid.shape);
    if (!triangle) return nullptr;
    const vec3 own = triangle->area_normal();
    return std::abs(glm::dot(own, normal)) > least_cosine * glm::length(own) ? triangle : nullptr;
}

struct SurfaceEdge {
    std::array<float, 6> ends{};  ///< The lesser first, so that both its triangles spell it alike.
    bool on_left = false;         ///< Which side of it the triangle lies on, seen along the normal.
    std::size_t solid = 0;
};

SurfaceEdge surface_edge(vec3 from, vec3 to, vec3 third, vec3 normal, std::size_t solid) {
    if (std::tie(to.x, to.y, to.z) < std::tie(from.x, from.y, from.z)) std::swap(from, to);
    const bool on_left = glm::dot(glm::cross(to - from, third - from), normal) > 0;
    return {{from.x, from.y, from.z, to.x, to.y, to.z}, on_left, solid};
}

SurfacePatch read_patch(vec3 hit_normal, std::span<const Solid> solids) {
    vec3 sum(0);
    float flat_area = 0;
    int flat_count = 0;
    for (const Solid& solid : solids) {
        if (!std::holds_alternative<Triangle>(solid.shape) && holds_aim(solid)) return {hit_normal, true};
        const Triangle* triangle = facing_triangle(solid, hit_normal, 0.5F);
        if (!triangle || glm::length(closest_point(*triangle, vec3(0))) > patch_radius) continue;
        const vec3 own = triangle->area_normal();
        const float area = glm::length(own) / 2;
        // A large face that only reaches into the patch must not outweigh the rest.
        sum += glm::faceforward(own, -hit_normal, own) * std::min(1.0F, patch_radius * patch_radius / area);
        if (!lies_in_plane(*triangle, hit_normal)) continue;
        flat_area += area;
        ++flat_count;
    }
    // Triangles of a scan are small, and hardly ever share a plane.
    const bool flat = flat_area > (flat_count > 1 ? 0.01F : 0.25F) || sum == vec3(0);
    return {flat ? hit_normal : glm::normalize(sum), flat};
}

/// Tells the surface that an item is to rest on from the things in its way. A bump in a scanned floor lifts
/// an item, but a step or a rug pushes it aside: only the bump joins the aim by faces of like normals.
///
/// Moves the solids of the surface to the front, and counts them: those that hold the aim or lie in its
/// plane, and the triangles joined to these whose normals are within `max_degrees` of the patch's.
std::size_t partition_surface(std::vector<Solid>& solids, vec3 normal, float max_degrees) {
    const float least_cosine = std::cos(glm::radians(max_degrees));
    const std::size_t aim = solids.size();
    DisjointSets patches(solids.size() + 1);
    std::vector<SurfaceEdge> edges;
    for (std::size_t i = 0; i < solids.size(); ++i) {
        if (!std::holds_alternative<Triangle>(solids[i].shape)) {
            // Not a neighbour that the aim merely grazes: the way out of it has to be along the normal.
            const Piece just_under{Obb{{-normal * (4 * touching_depth)}}};
            if (holds_aim(solids[i]) && Overlap(just_under, solids[i]).depth() > 0) patches.join(i, aim);
        }
        const Triangle* face = facing_triangle(solids[i], normal, least_cosine);
        if (!face) continue;
        if (lies_in_plane(*face, normal) || holds_aim(solids[i])) patches.join(i, aim);
        edges.push_back(surface_edge(face->a, face->b, face->c, normal, i));
        edges.push_back(surface_edge(face->b, face->c, face->a, normal, i));
        edges.push_back(surface_edge(face->c, face->a, face->b, normal, i));
    }

    std::ranges::sort(edges, {}, [](const SurfaceEdge& edge) { return std::tie(edge.ends, edge.solid); });
    for (std::size_t i = 1; i < edges.size(); ++i) {
        // Two faces on one side of their edge fold back over each other, as where a roof meets a floor.
        const SurfaceEdge& before = edges[i - 1];
        if (before.ends == edges[i].ends && before.on_left != edges[i].on_left) {
            patches.join(before.solid, edges[i].solid);
        }
    }

    std::size_t count = 0;
    for (std::size_t i = 0; i < solids.size(); ++i) {
        if (patches.root(i) == patches.root(aim)) std::swap(solids[count++], solids[i]);
    }
    return count;
}

dquat rotation_on(const HeldItem& item, Side side, const SurfacePatch& patch) {
    if (item.turned || !item.rules.faces_outward || axis_of(side) == 1) return item.rotation;
    // A wall that stands askew to the frame is followed, but the noise of a scan is not.
    const bool askew = patch.flat && std::abs(patch.normal[2 - axis_of(side)]) > 1e-4F;
    const dvec3 outward = askew ? patch.normal : away_from(side);
    return canonical(yaw_turn(std::atan2(-outward.x, -outward.z)));
}

/// The item at the site. An offset is where the middle of its touching side is.
class Fitting {
public:
    struct Outcome {
        vec3 offset{0};
        Verdict verdict = Verdict::fits;
        float settling = 0;  ///< How far it fell before it came to rest.
    };

    Fitting(std::vector<Piece> pieces, Side side, const SurfacePatch& patch, float grid)
        : pieces_(std::move(pieces)), away_(away_from(side)), along_(1.0F - glm::abs(away_)), patch_(patch) {
        const vec3 size = bounds_of(pieces_).size();
        thickness_ = size[axis_of(side)];
        slide_limit_ = along_ * (size * 0.5F + grid);
        const vec3 rise = along_ * glm::abs(patch.normal) / glm::dot(patch.normal, away_);
        tilt_ = glm::dot(rise, size * 0.5F);
        const vec3 farthest = slide_limit_ + along_ * (grid / 2);
        const vec3 room = farthest + glm::abs(away_) * (glm::dot(rise, farthest) + tilt_ + highest_bump);
        region_ = bounds_of(pieces_).grown(4 * touching_depth);
        region_ = {region_.min - room, region_.max + room};
        region_.add(region_.center() - away_ * (region_.size() * 0.5F + thickness_));
    }

    /// Holds the item wherever it may go.
    const Aabb& region() const { return region_; }

    /// Where a point meets the surface's plane, moving along the side's axis.
    vec3 on_plane(vec3 point) const {
        return point - away_ * (glm::dot(point, patch_.normal) / glm::dot(away_, patch_.normal));
    }

    Outcome fit(vec3 anchor, std::vector<Solid>& solids) const {
        std::optional<Outcome> strict;
        if (patch_.flat)
            strict = fit_on(anchor, solids,
                            with_rugs(solids, partition_surface(solids, patch_.normal, flat_degrees)));
        if (strict && strict->verdict != Verdict::overlaps) return *strict;
        // One facet of a vault or a bowl is flat too, but too small to hold the item.
        const Outcome loose = fit_on(anchor, solids, partition_surface(solids, patch_.normal, rough_degrees));
        return strict && loose.verdict != Verdict::fits ? *strict : loose;
    }

    std::vector<std::size_t> blockers(vec3 offset, std::span<const Solid> solids) const {
        return overlapped_owners(pieces_, offset, solids);
    }

private:
    /// On a floor, counts what lies flat on it as surface too, so that a sofa may stand on a rug's edge.
    std::size_t with_rugs(std::vector<Solid>& solids, std::size_t surface_count) const {
        if (away_ != world_up || thickness_ < thickest_rug / 2) return surface_count;
        const auto is_rug = [](const Solid& solid) {
            return solid.bounds.max.y > touching_depth &&
                   solid.bounds.max.y < thickest_rug + touching_depth && solid.bounds.min.y > -touching_depth;
        };
        return std::stable_partition(solids.begin() + static_cast<std::ptrdiff_t>(surface_count),
                                     solids.end(), is_rug) -
               solids.begin();
    }

    Outcome fit_on(vec3 anchor, std::span<const Solid> solids, std::size_t surface_count) const {
        const auto surface = solids.first(surface_count);
        const vec3 aim = patch_.normal * (4 * touching_depth);
        const vec3 first = rested(anchor, surface);

        // A slide over bumps changes the height, which may bring a new overlap.
        constexpr int most_slides = 4;
        vec3 offset = first;
        for (int round = 0; round < most_slides; ++round) {
            const auto slid = slide_free(pieces_, offset, allowed_slides(anchor, offset), aim,
                                         solids.subspan(surface_count));
            if (!slid) break;
            if (*slid != offset) offset = rested(*slid, surface);
            if (deepest_overlap(pieces_, offset, solids)) continue;
            const auto fall = travel_to_rest(pieces_, offset, -away_, thickness_ + longest_settling, solids);
            if (!fall) return {offset, Verdict::unsupported, std::numeric_limits<float>::max()};
            offset -= away_ * *fall;
            if (!would_tip(offset, solids)) return {offset, Verdict::fits, *fall};
            if (*slid != first) break;
            return {offset, Verdict::unsupported, std::numeric_limits<float>::max()};
        }
        return {first, Verdict::overlaps};
    }

    /// Whether its middle is past the edge of what it stands on.
    bool would_tip(vec3 offset, std::span<const Solid> solids) const {
        if (away_ != world_up) return false;
        std::vector<Piece> there = pieces_;
        for (Piece& piece : there) piece = piece.moved(offset);
        return footing_of(there, Side::bottom, solids).grip != Grip::firm;
    }

    /// Lowered onto the surface from above; where the surface ends, level with its plane.
    vec3 rested(vec3 offset, std::span<const Solid> surface) const {
        const float range = 2 * tilt_ + highest_bump;
        const vec3 lowest = on_plane(offset) - away_ * tilt_;
        const auto fall = travel_to_rest(pieces_, lowest + away_ * range, -away_, range, surface);
        return lowest + away_ * (range - fall.value_or(range));
    }

    /// The offsets within the limit of the anchor, in the plane through `offset` that is parallel to the
    /// surface.
    Polygon allowed_slides(vec3 anchor, vec3 offset) const {
        const vec3 across = away_.x == 0 ? vec3(slide_limit_.x, 0, 0) : vec3(0, slide_limit_.y, 0);
        const vec3 other = slide_limit_ - across;
        Polygon outline;
        for (const vec3 corner : {-across - other, across - other, across + other, other - across}) {
            outline.add(offset + on_plane(anchor + corner - offset));
        }
        return outline;
    }

    std::vector<Piece> pieces_;
    vec3 away_;
    vec3 along_;  ///< 1 on the two axes that run along the surface.
    SurfacePatch patch_;
    float thickness_ = 0;
    float tilt_ = 0;  ///< How far the surface's plane rises under half the item.
    vec3 slide_limit_{0};
    Aabb region_;
};

}  // namespace

Snap snap_item(const HeldItem& item, const SurfacePoint& hit, const SnapSettings& settings,
               const SolidQuery& solids_in) {
    assert(item.pieces_at && solids_in && settings.grid >= 0 && is_unit(hit.normal));
    const dquat frame = yaw_turn(settings.wall_yaw);
    const Pose site{hit.point, quat(frame)};
    const SurfacePatch patch =
        read_patch(site.local_direction(hit.normal),
                   solids_at_site(solids_in, site, Aabb::around(vec3(0), vec3(patch_radius))));

    Snap snap;
    snap.side = side_against(patch.normal);
    snap.rotation = rotation_on(item, snap.side, patch);
    snap.normal = site.direction(patch.normal);

    std::vector<Piece> pieces = item.pieces_at(quat(snap.rotation));
    assert(!pieces.empty());
    for (Piece& piece : pieces) piece.thicken();
    const vec3 middle = snap_point(bounds_of(pieces), snap.side);
    for (Piece& piece : pieces) piece = piece.moved(-middle);
    const Fitting fitting(std::move(pieces), snap.side, patch, settings.grid);
    std::vector<Solid> solids = solids_at_site(solids_in, site, fitting.region());

    const dvec3 aim = glm::conjugate(frame) * dvec3(hit.point);
    const double step = to_micrometre(static_cast<double>(settings.grid));
    vec3 anchor = step > 0 ? fitting.on_plane(vec3(glm::round(aim / step) * step - aim)) : vec3(0);
    Fitting::Outcome outcome = fitting.fit(anchor, solids);

    // The grid point may lie past the surface's edge, or behind a wall. Then the aim itself serves better.
    const bool behind_wall =
        outcome.verdict == Verdict::overlaps && fitting.blockers(outcome.offset, solids).empty();
    if (anchor != vec3(0) && (behind_wall || outcome.settling > longest_settling)) {
        const Fitting::Outcome at_aim = fitting.fit(vec3(0), solids);
        const bool better =
            at_aim.verdict == Verdict::fits && at_aim.settling + longest_settling < outcome.settling;
        if (behind_wall || better) {
            outcome = at_aim;
            anchor = vec3(0);
        }
    }

    snap.verdict = item.rules.sides[index_of(snap.side)] ? outcome.verdict : Verdict::wrong_side;
    snap.pose = {vec3(frame * to_micrometre(aim + dvec3(outcome.offset - middle))),
                 quat(canonical(frame * snap.rotation))};
    snap.anchor = site.point(anchor);
    snap.slide = glm::length(fitting.on_plane(outcome.offset - anchor));
    if (outcome.verdict == Verdict::overlaps) snap.blockers = fitting.blockers(outcome.offset, solids);
    return snap;
}

}  // namespace diorama
