// Answers whether objects are on screen, colours them by the answer, and sets the textbook tests beside it.
// Its picture is made in visibility_drawing.cpp, and its panel in visibility_report.cpp.
#pragma once

#include <chrono>

#include "core/tasks.h"
#include "modes/visibility/manipulator.h"
#include "techniques/visibility/culling_tests.h"

namespace diorama {

struct VisibilitySettings {
    float tint = 0.55F;
    float scenery_size = 2.3F;
    float shadow_length = 10;
    bool boxes = true;
    bool rejections = true;
    /// In the order of `Seen`.
    std::array<vec3, 4> colors{
        {{0.2F, 0.8F, 0.45F}, {1.0F, 0.7F, 0.15F}, {0.35F, 0.55F, 1.0F}, {0.85F, 0.25F, 0.3F}}};
};

struct VisibilityState : ManipulatorState {
    std::string note;  ///< What the scene is there to show.
    ViewWatch watch;
    std::vector<Event> latest_events;  ///< Newest first.
    /// Boxes to run every method on. They are no objects of the world, and nothing hits them.
    std::shared_ptr<const BoxBatch> crowd = std::make_shared<BoxBatch>();
};
static_assert(std::copyable<VisibilityState>);

struct VisibilityStatus {
    ObjectId chosen;
    std::array<int, 4> counts{};  ///< Of the objects, in the order of `Seen`.
    std::size_t crowd = 0;
    std::size_t crowd_on_screen = 0;
};

/// Every test's answer for one object, with all that is under it.
struct VisibilityAnswers {
    Visibility exact;
    std::vector<std::optional<bool>> culling_tests;  ///< Unset where a test does not apply to the camera.
};

class VisibilityMode final : public Mode {
public:
    explicit VisibilityMode(Stage& stage) : stage_(stage) {}

    const VisibilityState& state() const { return state_; }
    VisibilityStatus status() const;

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
    /// The last comparison on the crowd that has finished. It starts another if that is out of date.
    const Scores& crowd_scores() const;

    vec3 color_of(Seen seen) const { return settings_.colors[static_cast<std::size_t>(seen)]; }
    bool is_marked(const Object& object) const;
    void draw_explanation(Frame& frame, const DrawContext& context, const Object& object, Seen seen) const;
    Report::Table answer_table() const;

    Stage& stage_;
    const ParameterTable* parameters_ = nullptr;
    VisibilitySettings settings_;
    VisibilityState state_;
    Manipulator manipulator_{stage_, state_};

    // These depend on the clock and on what was last drawn, so they are no part of the state.
    mutable std::optional<Scores> scores_;
    mutable Task<Scores> next_scores_;
    mutable std::chrono::steady_clock::time_point rests_until_;
    mutable std::optional<Camera> observer_;
};

}  // namespace diorama
