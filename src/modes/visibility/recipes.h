// The textbook tests as one list, so that replies, the table and the crowd all treat them alike.
#pragma once

#include "techniques/visibility/box_batch.h"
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

/// One way of answering `partial`, run over many boxes.
struct MethodScore {
    std::string_view key;
    std::string_view title;
    double milliseconds = 0;
    std::vector<std::size_t> missed;    ///< Boxes that are on screen, and that it rejects.
    std::vector<std::size_t> accepted;  ///< Boxes that are off screen, and that it accepts.
};

struct Comparison {
    Viewers viewers;
    std::size_t on_screen = 0;
    std::vector<MethodScore> methods;  ///< The exact ones, then each recipe that applies.
};

Comparison compare_methods(const Viewers& viewers, const BoxBatch& batch);

}  // namespace diorama
