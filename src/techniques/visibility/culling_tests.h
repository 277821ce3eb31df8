// The textbook culling tests, and a benchmark that times them and checks them against the exact test.
//
//     const Scores scores = compare_methods({camera, {Frustum(camera)}}, make_crowd(10'000));
#pragma once

#include "techniques/visibility/box_batch.h"
#include "techniques/visibility/textbook.h"

namespace diorama {

/// The cameras that the culling tests use.
struct Viewers {
    Camera camera;  ///< The game camera.
    /// The game camera's frustum first, then those of its portal views and of the observer camera.
    std::vector<Frustum> frustums;
    vec3 shadow{0};  ///< The light's direction times the longest shadow. See `is_drawn_for_any`.

    bool operator==(const Viewers&) const = default;
};

struct CullingTest {
    std::string_view key;  ///< The test's name in console replies.
    std::string_view title;
    std::string_view help;
    /// Runs the test. Returns nothing if it does not apply to this camera.
    std::optional<bool> (*answer)(const Viewers&, const Obb&);
    bool needs_drawing = false;  ///< If true, treat the answer as false for an object that is not rendered.
};

std::span<const CullingTest> all_culling_tests();

struct MethodScore {
    std::string_view key;
    std::string_view title;
    double milliseconds = 0;
    std::vector<std::size_t> missed;  ///< False negatives: boxes on screen that the method rejects.
    std::vector<std::size_t> extra;   ///< False positives: boxes off screen that the method accepts.
};

struct Scores {
    Viewers viewers;
    std::size_t on_screen = 0;
    std::vector<MethodScore> methods;  ///< The exact methods first, then each culling test that applies.
};

Scores compare_methods(const Viewers& viewers, const BoxBatch& batch);

/// Random boxes around the origin, from a fixed seed, at constant density. One in 25 is a long beam.
BoxBatch make_crowd(int count);

}  // namespace diorama
