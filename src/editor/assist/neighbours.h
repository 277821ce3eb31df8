// Snapping to the centres and edges of nearby objects, and the guide lines that show it.
#pragma once

#include "core/frame.h"
#include "world/world.h"

namespace diorama {

/// A guide line, in world space.
struct Guide {
    vec3 from{0};
    vec3 to{0};
};

/// The snap targets around one item. All bounds and axes are in the room frame.
class Neighbours {
public:
    /// Finds the neighbours of an item with these bounds that slides perpendicular to `normal_axis`. `reach`
    /// is the snap distance.
    Neighbours(const World& world, const Aabb& item, int normal_axis, float reach,
               const std::vector<ObjectId>& ignored);

    /// The shortest shift along an axis that aligns the item with a neighbour, if any is within reach.
    std::optional<float> pull(int axis) const;
    /// The guide lines for the item's final bounds.
    std::vector<Guide> guides(const Aabb& item) const;

private:
    struct Neighbour {
        Aabb bounds;
        float center_reach = 0;
        float edge_reach = 0;
    };
    struct Match {
        float shift = 0;
        float reach = 0;
        float line = 0;  ///< The coordinate on the axis at which the two align.
    };
    static std::array<Match, 5> matches(const Aabb& item, const Neighbour& other, int axis);

    quat frame_;
    Aabb item_;
    int normal_axis_;
    std::vector<Neighbour> all_;
};

void draw_guide_lines(Frame& frame, std::span<const Guide> guides, vec3 color);

}  // namespace diorama
