// Where an item goes when it is aimed at a surface, and whether it may stay there.
//
// The surface's normal picks the side that touches. The middle of that side goes to the nearest grid point,
// the item rests on the surface there, and if it overlaps something it slides until it is flush.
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
    float grid = 0.1F;   ///< In metres; 0 for none.
    float wall_yaw = 0;  ///< Turns the world's axes onto the room frame.
};

struct HeldItem {
    /// What it occupies, along the room frame's axes, when it is turned so in that frame. Not empty.
    std::function<std::vector<Piece>(quat rotation)> pieces_at;
    PlacementRules rules;
    dquat rotation = yaw_turn(0);  ///< In the room frame.
    bool turned = false;           ///< Its holder has chosen that rotation, so it is kept on a wall too.
};

enum class Verdict { fits, wrong_side, overlaps, unsupported };

struct Snap {
    Verdict verdict = Verdict::fits;
    Side side = Side::bottom;
    Pose pose;                          ///< In the world. Where it is refused: where it was tried.
    dquat rotation = yaw_turn(0);       ///< In the room frame: what the next turn starts from.
    vec3 normal = world_up;             ///< Of the surface, in the world; on a scan, the mean around the aim.
    vec3 anchor{0};                     ///< The point of the surface that the side's middle went to.
    float slide = 0;                    ///< How far along the surface it then moved, in metres.
    std::vector<std::size_t> blockers;  ///< The owners of the solids that it overlaps.
};

Snap snap_item(const HeldItem& item, const SurfacePoint& hit, const SnapSettings& settings,
               const SolidQuery& solids_in);

}  // namespace diorama
