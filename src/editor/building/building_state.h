// The state of the building tools: unfinished sketches, the current drag, and the selected built object.
#pragma once

#include "editor/building/wall_lines.h"
#include "techniques/placement/rules.h"

namespace diorama {

/// The settings for new walls.
struct WallStyle {
    float height = 2.5F;
    float thickness = 0.1F;
    float base = 0;
    bool by_inside = true;  ///< Lengths are measured along the inside face, not the centre line.
};

/// A chain of walls being drawn. Corners are recomputed from the lengths, because the inside face is only
/// known once the chain turns.
struct WallSketch {
    struct Leg {
        std::string wall;
        dvec2 direction{1, 0};
        double length = 0;            ///< As measured: see `WallStyle::by_inside`.
        std::optional<dvec2> target;  ///< The snapped point that the leg's end lines up with, if any.
        bool ends_chain = false;      ///< The leg ends at `target`, on another wall.
        bool closes = false;          ///< The leg ends at the chain's free start, and forms that corner.
        std::optional<dvec2> guide;   ///< The chain's own corner that `length` was snapped to line up with.
    };

    dvec2 start{0};
    float yaw = 0;  ///< The room frame's yaw when the chain was started.
    std::vector<Leg> legs;
    std::string typed;  ///< The length typed so far for the next leg.
};

/// A block, ramp or stairs being dragged out.
struct ShapeSketch {
    Pose surface;         ///< At the first corner, with +Y out of the surface.
    bool is_held = true;  ///< False after a click with no drag. A second click then ends the shape.
};

struct BuiltDrag {
    enum class Grip { body, corner, face };

    Grip grip = Grip::body;
    int end = 0;            ///< The wall end, for `Grip::corner`.
    Side face = Side::top;  ///< For `Grip::face`.
    vec3 from{0};           ///< The grab point. For a face, X is the distance along its axis.
    Obb box;                ///< This and the next three members hold values from the start of the drag.
    float yaw = 0;          ///< The room frame's yaw.
    std::vector<WallLine> walls;
    std::vector<ObjectId> riders;
    dvec2 reached{0};  ///< How far the wall or corner has moved so far.
    bool has_moved = false;
    int jumps = 0;  ///< `History::jumps` when the drag began.
};

struct BuildingState {
    WallStyle style;
    std::optional<Ray> pointer;
    std::optional<WallSketch> walls;
    std::optional<ShapeSketch> shape;
    std::string selected;  ///< A name, since undo recreates walls with new ids. Empty for none.
    std::optional<BuiltDrag> drag;
    std::string refusal;
};

}  // namespace diorama
