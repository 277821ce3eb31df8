// Extracts a floor plan from triangles: walls, openings, rooms, stairs and furniture outlines.
//
// The plan is a horizontal section of one storey. Any winding works, and walls may have one face or two.
// Lines come directly from the triangles, so lengths and areas are as exact as the model. The model is in
// metres with +Y up, and its X and Z become the plan's X and Y.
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
    /// `direction` rotated by 90°, from +X toward +Y.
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
    /// The area of the intersection.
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
    /// The label to draw if the mesh is furniture.
    std::string name;
    /// True if an exporter generated the name. It is then used only if each mesh seems to be a whole piece.
    bool name_is_doubtful = false;
    bool is_wall = false;   ///< Treat the mesh as a wall, however low. Other meshes are classified by shape.
    bool is_solid = false;  ///< The mesh is a closed solid, so its inside is never a room, however large.
    std::size_t item = 0;   ///< Distinguishes pieces of furniture that have the same name.
};

struct PlanStorey {
    float floor_y = 0;
    float ceiling_y = 2.5F;

    /// 1 for a storey of normal height, and proportionally less for one under 2 m.
    float scale() const { return glm::clamp((ceiling_y - floor_y) / 2, 0.05F, 1.0F); }
    /// The height of the section: above sills and worktops, and not a round number, to avoid coplanar faces.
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
        float clearance = 0;  ///< Distance to the nearest side.
    };

    float area = 0;               ///< Measured between the wall faces, in square metres.
    std::vector<PlanLine> sides;  ///< Longest first. Each one's `normal` points into the room.
    std::vector<Spot> spots;      ///< Candidate label positions, roomiest first. Never empty.
};

struct PlanFlight {
    /// The front edges of the steps, starting at this storey's floor, all with the same direction. The last
    /// may be the far edge of the top tread.
    std::vector<PlanLine> nosings;
    bool leads_down = false;
};

struct PlanDoor {
    PlanLine leaf;    ///< The closed leaf, starting at the hinge.
    float swing = 0;  ///< The opening angle, in radians from +X toward +Y.
};

struct PlanFurniture {
    struct Name {
        std::string text;
        PlanRect bounds;
    };

    std::vector<PlanLine> lines;     ///< The edges that are seen from above.
    std::vector<PlanLine> overhead;  ///< Outlines of objects that hang above the section.
    std::vector<Name> names;
};

struct Plan {
    std::vector<PlanQuad> walls;       ///< Wall sections, to be drawn filled.
    std::vector<PlanLine> wall_lines;  ///< Wall faces, and walls that have no thickness.
    std::vector<PlanOpening> openings;
    std::vector<PlanRoom> rooms;  ///< Largest first.
    std::vector<PlanFlight> flights;
    PlanFurniture furniture;
    std::vector<PlanDoor> doors;
    std::vector<PlanLine> measures;  ///< Extra dimension lines, which the caller may add.

    PlanRect bounds() const;
};

/// Makes the plan of a building, including any furniture in its meshes. Each of `doors` always divides rooms.
/// `known` openings are drawn as given, whatever the section shows there, and others are detected. If two
/// known openings overlap, the earlier one is drawn.
Plan make_plan(std::span<const PlanMesh> meshes, const PlanStorey& storey,
               std::span<const PlanDoor> doors = {}, std::span<const PlanOpening> known = {});

/// Adds meshes that are known to be furniture, which is much faster than passing them to `make_plan`. Meshes
/// with the same `item` and name form one piece.
void add_furniture(PlanFurniture& furniture, std::span<const PlanMesh> meshes, const PlanStorey& storey);

}  // namespace diorama
