// Reads a floor plan out of triangles: walls, openings, rooms, stairs and furniture outlines.
//
// It is a level section of one storey, in any winding, with one skin or two to a wall. Lines come from the
// triangles themselves, so lengths and areas are as exact as the model. The plan's X and Y are the model's X
// and Z, in metres, with +Y up in the model.
//
//     const Plan plan = make_plan(meshes, {.floor_y = 0, .ceiling_y = 2.5F});
//     for (const PlanRoom& room : plan.rooms) total += room.area;
#pragma once

#include <string>
#include <vector>

#include "techniques/geometry/mesh_view.h"

namespace diorama {

struct PlanLine {
    vec2 from{0};
    vec2 to{0};

    float length() const { return glm::distance(from, to); }
    vec2 middle() const { return (from + to) * 0.5F; }
    vec2 direction() const { return (to - from) / length(); }
    /// A quarter turn from `direction`, as from +X to +Y.
    vec2 normal() const { return {-direction().y, direction().x}; }
    float distance(vec2 point) const;
};

/// Empty until something is added.
struct PlanRect {
    vec2 min{std::numeric_limits<float>::max()};
    vec2 max{std::numeric_limits<float>::lowest()};

    bool empty() const { return min.x > max.x; }
    vec2 center() const { return (min + max) * 0.5F; }
    vec2 size() const { return max - min; }
    PlanRect grown(float margin) const { return {min - margin, max + margin}; }
    void add(vec2 point) { *this = {glm::min(min, point), glm::max(max, point)}; }
    void add(const PlanLine& line) {
        add(line.from);
        add(line.to);
    }
    bool contains(const PlanRect& other) const {
        return min.x <= other.min.x && min.y <= other.min.y && other.max.x <= max.x && other.max.y <= max.y;
    }
    /// The area that they share.
    float overlap(const PlanRect& other) const {
        const vec2 shared = glm::max(glm::min(max, other.max) - glm::max(min, other.min), 0.0F);
        return shared.x * shared.y;
    }
};

/// Convex. Corners may repeat.
using PlanQuad = std::array<vec2, 4>;

struct PlanMesh {
    MeshView mesh;
    mat4 transform{1};
    /// Written on it if it is furniture.
    std::string name;
    /// An exporter made the name up, so it is used only where each mesh seems to be a whole piece.
    bool name_is_doubtful = false;
    bool is_wall = false;   ///< However low it is. Other meshes are judged by their shape.
    bool is_solid = false;  ///< It is closed, and its inside is no room however large.
    std::size_t item = 0;   ///< Tells apart pieces of furniture that have one name.
};

struct PlanStorey {
    float floor_y = 0;
    float ceiling_y = 2.5F;

    /// How much lower than usual the storey is; at most 1.
    float scale() const { return glm::clamp((ceiling_y - floor_y) / 2, 0.05F, 1.0F); }
    /// Of the section: over sills and worktops, and at no round number that a model would have a face at.
    float cut_y() const { return floor_y + 1.1307F * scale(); }
};

struct PlanOpening {
    PlanLine line;  ///< From jamb to jamb, in the middle of the wall.
    float thickness = 0;
    bool is_window = false;

    bool contains(vec2 point, float margin) const;
};

struct PlanRoom {
    struct Spot {
        vec2 at{0};
        float clearance = 0;  ///< From the nearest side.
    };

    float area = 0;               ///< Between the faces of its walls, in square metres.
    std::vector<PlanLine> sides;  ///< Longest first. Each one's `normal` points into the room.
    std::vector<Spot> spots;      ///< Places for a label, the clearest first. Never empty.
};

struct PlanFlight {
    /// From this storey's floor away, all in one direction. The last may be the far edge of the top tread.
    std::vector<PlanLine> nosings;
    bool leads_down = false;
};

struct PlanDoor {
    PlanLine leaf;    ///< Shut, from the hinge.
    float swing = 0;  ///< The turn that opens it, in radians from +X toward +Y.
};

struct PlanFurniture {
    struct Name {
        std::string text;
        PlanRect bounds;
    };

    std::vector<PlanLine> lines;     ///< The edges that are seen from above.
    std::vector<PlanLine> overhead;  ///< The outlines of what hangs over the section.
    std::vector<Name> names;
};

struct Plan {
    std::vector<PlanQuad> walls;       ///< To be filled.
    std::vector<PlanLine> wall_lines;  ///< Their faces, and walls that have no thickness.
    std::vector<PlanOpening> openings;
    std::vector<PlanRoom> rooms;  ///< Largest first.
    std::vector<PlanFlight> flights;
    PlanFurniture furniture;
    std::vector<PlanDoor> doors;
    std::vector<PlanLine> measures;  ///< Further dimensions, for the caller to add.

    PlanRect bounds() const;
};

/// Of a building, with whatever furniture is part of its meshes. A door divides rooms wherever it is. The
/// `known` openings are drawn as they are given, whatever the section shows there; others are looked for.
/// Where two of them overlap, the earlier one is drawn.
Plan make_plan(std::span<const PlanMesh> meshes, const PlanStorey& storey,
               std::span<const PlanDoor> doors = {}, std::span<const PlanOpening> known = {});

/// Adds meshes that are known to be furniture, which is much quicker. Those of one `item` and name are one
/// piece.
void add_furniture(PlanFurniture& furniture, std::span<const PlanMesh> meshes, const PlanStorey& storey);

}  // namespace diorama
