// The visibility mode. It answers whether objects are on screen, tints them by the answer, and compares the
// textbook tests with the exact one. visibility_drawing.cpp draws its picture, visibility_report.cpp fills
// its page of the panel, and examples.cpp has its captions and diagrams.
#pragma once

#include <chrono>

#include "core/tasks.h"
#include "modes/visibility/examples.h"

namespace diorama {

struct VisibilitySettings {
    float tint = 0.9F;
    float scenery_size = 2.3F;
    float shadow_length = 10;
    bool boxes = true;
    bool rejections = true;
    /// In the order of `Seen`: sky blue, yellow, purple and charcoal.
    std::array<vec3, 4> colors{
        {{0.25F, 0.7F, 1.0F}, {1.0F, 0.95F, 0.35F}, {0.45F, 0.1F, 0.65F}, {0.1F, 0.11F, 0.14F}}};
};

/// The pattern over each tint. The two tints with no pattern differ strongly in lightness.
constexpr Hatch hatch_of(Seen seen) {
    if (seen == Seen::partly) return Hatch::dark_stripes;
    return seen == Seen::through_gate ? Hatch::light_dots : Hatch::none;
}

struct VisibilityState : ManipulatorState {
    std::string note;                    ///< Text from the scene file, shown over the picture.
    std::optional<std::size_t> example;  ///< The scene's index in `visibility_examples`, if it is an example.
    ViewWatch watch;
    std::vector<Event> latest_events;  ///< Newest first.
    /// Extra boxes for timing the tests. They are not objects of the world, so nothing collides with them.
    std::shared_ptr<const BoxBatch> crowd = std::make_shared<BoxBatch>();
};
static_assert(std::copyable<VisibilityState>);

struct VisibilityStatus {
    ObjectId chosen;
    std::array<int, 4> counts{};  ///< How many objects there are of each `Seen`.
    std::size_t crowd = 0;
    std::size_t crowd_on_screen = 0;
};

/// Every test's answer for one object, including its descendants.
struct VisibilityAnswers {
    Visibility exact;
    std::vector<std::optional<bool>> culling_tests;  ///< Unset if a test does not apply to the camera.
};

class VisibilityMode final : public Mode {
public:
    explicit VisibilityMode(Stage& stage) : stage_(stage) {}

    const VisibilityState& state() const { return state_; }
    VisibilityStatus status() const;
    /// The caption and diagram of the open example, if any, for a viewer who looks along `sight`.
    std::optional<Lesson> lesson(vec3 sight) const;
    bool shows_diagram_to_observer() const {
        return state_.example && visibility_examples()[*state_.example].view;
    }

    Info info() const override {
        return {"visibility",
                "Visibility",
                "Shows what is wholly, partly and not at all on screen.",
                false,
                Tools::coverage,
                {"Drag", "Click an object to test it, and drag it across the screen's edge.", "dragging on"}};
    }
    void declare(Controls& controls) override;
    void stop() override;
    void forget_world() override;
    void after_physics() override;
    void after_command() override { manipulator_.drop_removed(); }
    void draw(Frame& frame, const DrawContext& context) const override;
    Report report() const override;
    void hash(Hasher& hasher) const override;
    std::shared_ptr<const ModeSnapshot> snapshot(const ModeSnapshot* before) override;
    void restore(const ModeSnapshot& snapshot) override;
    void save(Json& saved) const override;
    Result<std::function<void()>> read_saved(const Json& saved) override;

private:
    Viewers viewers() const;
    VisibilityAnswers answers_for(ObjectId id, const Viewers& all) const;
    Reply visible(const Arguments& args) const;
    Reply offset(const Arguments& args) const;
    Reply compare() const;
    void set_crowd(int count);
    /// The latest finished scores for the crowd. Starts new ones in the background if these are out of date.
    const Scores& crowd_scores() const;

    vec3 color_of(Seen seen) const { return settings_.colors[static_cast<std::size_t>(seen)]; }
    bool is_marked(const Object& object) const;
    void draw_explanation(Frame& frame, const DrawContext& context, const Object& object, Seen seen) const;
    void add_answer_tables(Report& report) const;

    Stage& stage_;
    const ParameterTable* parameters_ = nullptr;
    VisibilitySettings settings_;
    VisibilityState state_;
    Manipulator manipulator_{stage_, state_};

    // These depend on the clock and on what was last drawn, so snapshots leave them out.
    mutable std::optional<Scores> scores_;
    mutable Task<Scores> next_scores_;
    mutable std::chrono::steady_clock::time_point rests_until_;
    mutable std::optional<Camera> observer_;
};

}  // namespace diorama
