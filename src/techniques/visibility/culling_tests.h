// The textbook culling tests as one list, and a benchmark that times them and checks them against the exact
// one.
//
//     const Scores scores = compare_methods({camera, {Frustum(camera)}}, make_crowd(10'000));
#pragma once

#include "techniques/visibility/box_batch.h"
#include "techniques/visibility/textbook.h"

namespace diorama {

/// All that the culling tests ask about.
struct Viewers {
    Camera camera;  ///< The game's.
    /// The game camera's, then those of its portal views and of the observer.
    std::vector<Frustum> frustums;
    vec3 shadow{0};  ///< As in `is_drawn_for_any`.

    bool operator==(const Viewers&) const = default;
};

struct CullingTest {
    std::string_view key;  ///< In replies.
    std::string_view title;
    std::string_view help;
    /// Nothing where it does not apply to the camera.
    std::optional<bool> (*answer)(const Viewers&, const Obb&);
    bool needs_drawing = false;  ///< It is false for what is not shown.
};

std::span<const CullingTest> all_culling_tests();

struct MethodScore {
    std::string_view key;
    std::string_view title;
    double milliseconds = 0;
    std::vector<std::size_t> missed;  ///< Boxes that are on screen, and that it rejects.
    std::vector<std::size_t> extra;   ///< Boxes that are off screen, and that it accepts.
};

struct Scores {
    Viewers viewers;
    std::size_t on_screen = 0;
    std::vector<MethodScore> methods;  ///< The exact ones, then each culling test that applies.
};

Scores compare_methods(const Viewers& viewers, const BoxBatch& batch);

/// Seeded boxes around the origin, at the same density whatever their number. One in 25 is a long beam.
BoxBatch make_crowd(int count);

}  // namespace diorama
