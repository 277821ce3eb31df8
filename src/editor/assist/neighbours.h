// Snapping to the centres and edges of the things around, and the guide lines that show it.
#pragma once

#include "core/frame.h"
#include "world/world.h"

namespace diorama {

/// In the world.
struct Guide {
    vec3 from{0};
    vec3 to{0};
};

/// All bounds and axes are in the room frame.
class Neighbours {
public:
    /// Those of an item that has these bounds, and slides across `normal_axis`. It snaps from `reach` away.
    Neighbours(const World& world, const Aabb& item, int normal_axis, float reach,
               const std::vector<ObjectId>& ignored);

    /// The shortest shift along an axis that lines the item up with one of them, if any is within reach.
    std::optional<float> pull(int axis) const;
    /// For the item where it has ended up.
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
        float line = 0;  ///< Where on the axis the two then agree.
    };
    static std::array<Match, 5> matches(const Aabb& item, const Neighbour& other, int axis);

    quat frame_;
    Aabb item_;
    int normal_axis_;
    std::vector<Neighbour> all_;
};

void draw_guide_lines(Frame& frame, std::span<const Guide> guides, vec3 color);

}  // namespace diorama
