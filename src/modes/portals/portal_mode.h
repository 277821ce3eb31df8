// Portal mode only places gates and carries things. The world makes the gates work.
#pragma once

#include "modes/portals/hands.h"
#include "modes/portals/portal_pair.h"

namespace diorama {

struct PortalLooks {
    std::array<vec3, 2> colors{{{0.12F, 0.55F, 1}, {1, 0.52F, 0.08F}}};
    float rim_width = 0.04F;
    bool frames = false;
    bool clones = false;
    bool views = false;
    bool light = true;
};

struct PortalState {
    PortalPair::Ends ends;
    vec2 fitted_for{PortalSettings{}.width,
                    PortalSettings{}.height};  ///< The size that `ends` were fitted for.
    HandsState hands;
    bool on = false;
    std::string notice;  ///< Why the last shot or reach failed.
    int notice_ticks_left = 0;
};
static_assert(std::copyable<PortalState>);

struct PortalStatus {
    PortalPair::Ends ends;
    ObjectId carried;
    std::string notice;  ///< Empty if there is none, or its time is up.
};

/// `add_portal`, `link` and `unlink`.
void add_fixed_portal_commands(World& world, std::vector<Command>& commands);

class PortalMode final : public Mode {
public:
    PortalMode(Stage& stage, Hero& hero) : stage_(stage), hero_(hero) {}

    const PortalState& state() const { return state_; }
    PortalStatus status() const { return {state_.ends, state_.hands.held, state_.notice}; }

    Info info() const override {
        return {"portals", "Portals", "Shoot two portals, then look, throw and walk through them.", true};
    }
    void declare(Controls& controls) override;
    void start() override;
    void stop() override;
    void forget_world() override { pair_.set_ends({}); }
    void before_physics() override { hands_.pull(); }
    void after_physics() override;
    void after_command() override;
    void draw(Frame& frame, const DrawContext& context) const override;
    void describe(ObjectId object, Json& state) const override;
    Report report() const override;
    void hash(Hasher& hasher) const override;
    void save(Json& saved) const override;
    Result<std::function<void()>> read_saved(const Json& saved) override;

private:
    void declare_parameters(ParameterTable& table);
    void show_notice(std::string text);
    /// Shows why a shot failed, and gives the start of its answer.
    Json shot_reply(const Status& shot);
    Reply shoot(const Arguments& args);
    Reply reach(const Ray& ray);
    Reply release(std::optional<float> speed);
    Reply new_prop(const std::string& shape);

    Stage& stage_;
    Hero& hero_;
    PortalSettings settings_;
    PortalLooks looks_;
    CarrySettings carry_;
    PortalState state_;
    PortalPair pair_{stage_.world, settings_, state_.ends, state_.fitted_for};
    Hands hands_{stage_, hero_, carry_, state_.hands};
};

}  // namespace diorama
