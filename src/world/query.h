// What the world's queries take and give.
#pragma once

#include <functional>

#include "techniques/geometry/short_list.h"
#include "techniques/geometry/sweep.h"
#include "world/object.h"

namespace diorama {

/// Which objects a query meets.
struct Filter {
    enum class Purpose {
        touch,  ///< The `solid` ones.
        sight,  ///< Those that are `shown` and have `blocks_camera`.
    };

    Purpose purpose = Purpose::touch;
    bool fixed_only = false;
    bool through_gates = true;
    std::function<bool(const Object&)> accept;  ///< A further test; unset accepts all.
    /// The shape only holds a compound body, a piece of which is in an opening. So it is not beside that.
    bool in_opening = false;
};

struct Hit {
    vec3 point{0};
    vec3 normal{0};  ///< Faces what hit it.
    ObjectId object;
};

/// One straight piece of a path, between gates.
struct Segment {
    vec3 from{0};
    vec3 to{0};
    Pose map;  ///< From the frame that the path began in to this piece's.
};

/// The path of a ray, or of a swept shape's centre. With no gate on the way it is one segment.
struct Trace {
    ShortList<Segment, 4> segments;  ///< Never empty.
    std::optional<Hit> hit;          ///< In the last segment's frame.
    float distance = 0;              ///< Along all the segments.

    vec3 end() const { return segments.back().to; }
    const Pose& map() const { return segments.back().map; }
    int gates() const { return static_cast<int>(segments.size()) - 1; }
};

/// The triangles near a shape, as that shape meets them. Where it is in a gate, the wall is cut open
/// and what lies beyond the exit is brought round behind it, so the techniques that work on these
/// (see techniques/geometry/sweep.h) need to know nothing of gates.
struct Surroundings {
    std::vector<Triangle> triangles;
    std::vector<ObjectId> objects;  ///< The owner of each triangle.
    /// For each triangle: which of `frames` takes it back to where its owner really is.
    std::vector<std::uint8_t> frame_of;
    std::vector<Pose> frames;  ///< The first is the identity.
};

}  // namespace diorama
