// What the tools that build have begun, and the built thing that is selected.
#pragma once

#include "editor/building/wall_lines.h"
#include "techniques/placement/rules.h"

namespace diorama {

/// Of the walls that are drawn next.
struct WallStyle {
    float height = 2.5F;
    float thickness = 0.1F;
    float base = 0;
    bool by_inside = true;  ///< Lengths are those of the inside face, and not of the centre line.
};

/// A chain of walls that is being drawn. Its corners follow from its lengths, since which face is the inside
/// shows only as the chain turns.
struct WallSketch {
    struct Leg {
        std::string wall;
        dvec2 direction{1, 0};
        double length = 0;            ///< As it is measured.
        std::optional<dvec2> target;  ///< What its end is level with, if it has snapped to something.
        bool ends_chain = false;      ///< It ends at `target`, on another wall.
        bool closes = false;          ///< It ends at the chain's own free start, whose corner it shapes.
        std::optional<dvec2> guide;   ///< The corner of its own chain that its `length` makes it level with.
    };

    dvec2 start{0};
    float yaw = 0;  ///< Of the room frame when it was begun.
    std::vector<Leg> legs;
    std::string typed;  ///< The length of the next leg, so far.
};

/// A block, a ramp or stairs that are being dragged out.
struct ShapeSketch {
    Pose surface;         ///< At the first corner, with +Y out of the surface.
    bool is_held = true;  ///< Once the button is let go with no drag, a second click ends it.
};

struct BuiltDrag {
    enum class Grip { body, corner, face };

    Grip grip = Grip::body;
    int end = 0;            ///< For a corner.
    Side face = Side::top;  ///< For a face.
    vec3 from{0};           ///< Where it was taken hold of; for a face, X is how far along its axis.
    Obb box;                ///< As it was then, like the rest.
    float yaw = 0;          ///< Of the room frame.
    std::vector<WallLine> walls;
    std::vector<ObjectId> riders;
    dvec2 reached{0};  ///< How far a wall or a corner has come.
    bool has_moved = false;
    int jumps = 0;  ///< Of the history.
};

struct BuildingState {
    WallStyle style;
    std::optional<Ray> pointer;
    std::optional<WallSketch> walls;
    std::optional<ShapeSketch> shape;
    std::string selected;  ///< By name, since an undo makes a wall anew. Empty for none.
    std::optional<BuiltDrag> drag;
    std::string refusal;
};

}  // namespace diorama
