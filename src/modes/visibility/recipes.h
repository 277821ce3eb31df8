// The textbook tests as one list, so that replies, the table and the crowd all treat them alike.
#pragma once

#include "techniques/visibility/textbook.h"
#include "world/world.h"

namespace diorama {

/// All that the recipes ask about.
struct Viewers {
    Camera camera;  ///< The game's.
    /// The game camera's, then those of its portal views and of the observer.
    std::vector<Frustum> frustums;
    vec3 shadow{0};  ///< As in `is_drawn_for_any`.

    bool operator==(const Viewers&) const = default;
};

struct Recipe {
    std::string_view key;  ///< In replies.
    std::string_view title;
    std::string_view help;
    /// Nothing where it does not apply to the camera.
    std::optional<bool> (*answer)(const Viewers&, const Obb&);
    bool needs_drawing = false;  ///< It is false for what is not shown.

    /// Whether it accepts the box of the object, or of any that is under it.
    std::optional<bool> answer_for(const Viewers& viewers, const World& world, ObjectId id) const;
};

std::span<const Recipe> all_recipes();

}  // namespace diorama
