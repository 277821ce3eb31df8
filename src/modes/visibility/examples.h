// The visibility examples. Each is a scene in assets/visibility, plus a function that writes its caption and
// draws its diagram. That function runs the tests on the scene as it is now, so the verdict changes when the
// user drags a box.
#pragma once

#include "modes/report.h"
#include "modes/visibility/diagram.h"
#include "modes/visibility/manipulator.h"
#include "techniques/visibility/culling_tests.h"

namespace diorama {

/// The caption and the diagram of an example at one moment.
struct Lesson {
    std::string truth;     ///< What the exact test finds.
    Report::Line verdict;  ///< What the test in question says. The severity is `bad` if that is wrong.
    std::string reason;    ///< Why the test is wrong, or else when it would be.
    std::string advice;    ///< Something to try.
    Diagram diagram;
};

/// What a lesson is worked out from.
struct LessonInput {
    const World& world;
    const Viewers& viewers;
    const ManipulatorState& manipulator;
    const BoxBatch& crowd;
    const Scores* scores;  ///< Of the crowd. Null if there is no crowd.
    vec3 sight;            ///< The direction in which the diagram is viewed.
    const Object& subject;
    Obb box;  ///< The subject's.
};

struct VisibilityExample {
    std::string_view name;  ///< The scene file's name without `.json`, and the argument of `example`.
    std::string_view title;
    std::string_view question;  ///< What the example is about, in one line.
    std::string_view subject;   ///< The name of the main object in the scene.
    /// The observer's yaw and pitch, in degrees. Unset if the example opens in the game camera's view.
    std::optional<vec2> view;
    Lesson (*teach)(const LessonInput&);
};

/// In the order in which they are best read.
std::span<const VisibilityExample> visibility_examples();
std::vector<std::string_view> visibility_example_names();

}  // namespace diorama
