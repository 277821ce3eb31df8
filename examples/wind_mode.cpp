// A fifth mode for the sandbox: a wind that pushes dynamic bodies. To add it, see docs/adding-a-mode.md.
#include <fmt/format.h>

#include "core/json.h"
#include "modes/all_modes.h"
#include "modes/plain_snapshot.h"

namespace diorama {
namespace {

class WindMode final : public Mode {
public:
    explicit WindMode(Stage& stage) : stage_(stage) {}

    Info info() const override { return {"wind", "Wind", "A wind that pushes whatever is loose."}; }

    void declare(Controls& controls) override {
        controls.parameters.number("wind.force", force_, 0, 200, "N", "On each body.");
        controls.parameters.number("wind.yaw", yaw_degrees_, -180, 180, "°", "Where it blows to; 0 is -Z.");
        controls.commands.push_back(
            {"gust", {}, "Blows five times as hard for a second.", [this](const Arguments&) {
                 gust_ticks_left_ = ticks_per_second;
                 return Json();
             }});
        controls.keys.push_back({"U", "Gust", "gust"});
    }

    void stop() override { gust_ticks_left_ = 0; }

    void before_physics() override {
        World& world = stage_.world;
        const vec3 impulse =
            yaw_pitch_roll(glm::radians(yaw_degrees_)) * vec3(0, 0, -force_now() * tick_seconds);
        for (const Object* object : world.objects()) {
            if (object->body == object->id) world.push(object->id, impulse, world.center(object->id));
        }
        gust_ticks_left_ = std::max(gust_ticks_left_ - 1, 0);
    }

    Report report() const override {
        return {.lines = {{fmt::format("It pushes with {:.0f} N.", force_now())}},
                .buttons = {{"Gust", "gust"}}};
    }

    void hash(Hasher& hasher) const override { hasher.add(gust_ticks_left_); }

    std::shared_ptr<const ModeSnapshot> snapshot(const ModeSnapshot* /*before*/) override {
        return std::make_shared<PlainSnapshot<int>>(gust_ticks_left_);
    }
    void restore(const ModeSnapshot& snapshot) override {
        gust_ticks_left_ = PlainSnapshot<int>::state_of(snapshot);
    }

private:
    float force_now() const { return gust_ticks_left_ > 0 ? 5 * force_ : force_; }

    Stage& stage_;
    float force_ = 10;
    float yaw_degrees_ = 0;
    int gust_ticks_left_ = 0;
};

}  // namespace

std::unique_ptr<Mode> make_wind_mode(Stage& stage) {
    return std::make_unique<WindMode>(stage);
}

}  // namespace diorama
