// Portal mode places portals and lets the character carry things. `World` implements the portals themselves.
#pragma once

#include "modes/portals/hands.h"
#include "modes/portals/portal_pair.h"
#include "modes/portals/portal_tool.h"
#include "techniques/portal/flight.h"

namespace diorama {

struct PortalLooks {
    std::array<vec3, 2> colors{{{0.12F, 0.55F, 1}, {1, 0.52F, 0.08F}}};
    float rim_width = 0.04F;
    bool frames = false;
    bool clones = false;
    bool views = false;
    bool surfaces = false;
    bool flight = false;
    bool light = true;
};

struct PortalState {
    PortalPair::Ends ends;
    vec2 fitted_for{PortalSettings{}.width,
                    PortalSettings{}.height};  ///< The size that `ends` were fitted for.
    PortalPair::Ids ids{};                     ///< The world's ids for `ends`.
    HandsState hands;
    PortalToolState tool;
    bool on = false;
    std::string notice;  ///< Why the last shot or pick-up failed.
    int notice_ticks_left = 0;
};
static_assert(std::copyable<PortalState>);

struct PortalStatus {
    PortalPair::Ends ends;
    ObjectId carried;
    std::string notice;  ///< Empty if there is no notice, or it has expired.
};

inline constexpr float usual_throw_speed = 8;

class PortalMode final : public Mode {
public:
    PortalMode(Stage& stage, Hero& hero) : stage_(stage), hero_(hero) {}

    const PortalState& state() const { return state_; }
    PortalStatus status() const { return {state_.ends, state_.hands.held, state_.notice}; }

    Info info() const override {
        return {"portals",
                "Portals",
                "Shoot two portals or add fixed pairs, then look, throw and walk through them.",
                true,
                Tools::none,
                {"Portals", "The left button shoots the blue portal, and the right button the orange one."}};
    }
    void declare(Controls& controls) override;
    void start() override;
    void stop() override;
    void forget_world() override;
    void before_physics() override { hands_.pull(); }
    void after_physics() override;
    void after_command() override;
    void draw(Frame& frame, const DrawContext& context) const override;
    void describe(ObjectId object, Json& state) const override;
    Report report() const override;
    void hash(Hasher& hasher) const override;
    std::shared_ptr<const ModeSnapshot> snapshot(const ModeSnapshot* before) override;
    void restore(const ModeSnapshot& snapshot) override;
    void save(Json& saved) const override;
    Result<std::function<void()>> read_saved(const Json& saved) override;

private:
    void declare_parameters(ParameterTable& table);
    void show_notice(std::string text);
    /// Shows the reason if a shot failed, and returns the `placed` and `reason` fields of the answer.
    Json shot_reply(const Status& shot);
    Reply shoot(const Arguments& args);
    Reply reach(const Ray& ray);
    Reply release(std::optional<float> speed);
    Reply new_prop(const std::string& shape);
    Status check_shooting() const;
    /// The trajectory of the carried body if thrown, or else of the character while it is in the air.
    std::optional<Flight> coming_flight(float speed) const;
    Reply predict(float speed) const;

    Stage& stage_;
    Hero& hero_;
    const ParameterTable* parameters_ = nullptr;
    PortalSettings settings_;
    bool may_shoot_ = true;
    PortalLooks looks_;
    CarrySettings carry_;
    PortalState state_;
    PortalPair pair_{stage_.world, settings_, state_.ends, state_.fitted_for, state_.ids};
    Hands hands_{stage_, hero_, carry_, state_.hands};
    PortalTool tool_{stage_, settings_, state_.ends, state_.tool};
};

}  // namespace diorama
