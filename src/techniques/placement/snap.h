// Snaps an item to the surface that the player aims at, and checks whether the placement is valid.
//
// The surface's normal selects the side of the item that touches it. The centre of that side snaps to the
// nearest grid point, and the item rests on the surface there. If the item then overlaps something, it slides
// until it is flush.
//
// Conventions are those of geometry/pose.h. The grid and the sides are in the room frame: see rules.h.
//
//     const HeldItem item{[&](quat rotation) { return std::vector{Piece{Pose{vec3(0), rotation} * box}}; }};
//     const Snap snap = snap_item(item, {point, normal}, {.grid = 0.1F}, solids_in);
//     if (snap.verdict == Verdict::fits) add_to_scene(snap.pose);
#pragma once

#include "techniques/placement/detail/turning.h"
#include "techniques/placement/rules.h"
#include "techniques/placement/solids.h"

namespace diorama {

struct SnapSettings {
    float grid = 0.1F;   ///< Grid spacing in metres, or 0 for no grid.
    float wall_yaw = 0;  ///< The yaw from the world's axes to the room frame.
};

struct HeldItem {
    /// Returns the item's boxes (at least one) for a given rotation, both in the room frame's axes.
    std::function<std::vector<Piece>(quat rotation)> pieces_at;
    PlacementRules rules;
    dquat rotation = yaw_turn(0);  ///< In the room frame.
    bool turned = false;           ///< True if the user chose the rotation. It is then kept on walls too.
};

enum class Verdict { fits, wrong_side, overlaps, unsupported };

struct Snap {
    Verdict verdict = Verdict::fits;
    Side side = Side::bottom;
    Pose pose;                     ///< In world space. If the item does not fit, the pose that was tried.
    dquat rotation = yaw_turn(0);  ///< In the room frame. Start the next rotation from this value.
    vec3 normal = world_up;        ///< The surface normal in world space. On a scan, averaged around the aim.
    vec3 anchor{0};                ///< The surface point that the centre of the side snapped to.
    float slide = 0;               ///< How far the item then slid along the surface, in metres.
    std::vector<std::size_t> blockers;  ///< The owners of the solids that the item overlaps.
};

/// Places `item` at the aimed point `hit`, which is in world space. Check `Snap::verdict` before using it.
Snap snap_item(const HeldItem& item, const SurfacePoint& hit, const SnapSettings& settings,
               const SolidQuery& solids_in);

}  // namespace diorama
