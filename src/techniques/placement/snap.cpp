#include "techniques/placement/snap.h"

#include <algorithm>
#include <cassert>

#include "techniques/placement/detail/surface.h"
#include "techniques/placement/footing.h"
#include "techniques/placement/slide.h"

namespace diorama {
namespace {

// All the work is done at the site: in the room frame's axes, with the aimed point as the origin, so that
// floats are as fine in a far corner as in the middle.

/// How far the faces of a flat surface, and of a rough one, may lean from its normal.
constexpr float flat_degrees = 3;
constexpr float rough_degrees = 50;
/// In metres: how high a bump may lift an item above the plane of its surface.
constexpr float highest_bump = 0.3F;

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
    assert(item.pieces_at && solids_in && settings.grid >= 0);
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
