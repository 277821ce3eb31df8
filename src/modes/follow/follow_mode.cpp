#include <algorithm>

#include "core/json.h"
#include "modes/all_modes.h"
#include "modes/command_parts.h"
#include "modes/follow/follower.h"
#include "modes/follow/zone_handles.h"
#include "modes/follow/zone_sketch.h"

namespace diorama {
namespace {

constexpr int plotted_ticks = 5 * ticks_per_second;

class FollowMode final : public Mode {
public:
    FollowMode(Stage& stage, Hero& hero) : stage_(stage), hero_(hero), follower_(stage, hero, stage.camera) {}

    Info info() const override {
        return {"follow", "Follow camera", "A third-person camera that keeps its character in sight.", true,
                Tools::camera};
    }

    void declare(Controls& controls) override {
        declare_follow_parameters(controls.parameters, settings_);
        declare_camera_commands(controls.commands);
        declare_zone_commands(controls.commands);
        controls.keys = {{"Wheel up", "Closer", "zoom 0.9"},
                         {"Wheel down", "Further", "zoom 1.1111"},
                         {"V", "Next preset", "cycle preset"},
                         {"Shift+V", "Next occlusion strategy", "cycle occlusion"}};
        handles_.declare(controls);
        sketch_.declare(controls);
    }

    void start() override {
        stage_.camera.driver = GameCamera::Driver::mode;
        rig_.cut();
        update(0);
    }

    void stop() override {
        sight_.reset();
        sketch_.cancel();
        handles_.cancel();
        history_.clear();
        hero_.take_camera_back();
    }

    void forget_world() override { zones_.clear(); }
    void after_physics() override {
        update(tick_seconds);
        if (history_.empty()) history_.assign(plotted_ticks, sample());
        std::shift_left(history_.begin(), history_.end(), 1);
        history_.back() = sample();
    }
    void after_command() override {
        if (sketch_.drawing() || !handles_.chosen()) handles_.cancel();
        update(0);
    }

    void draw(Frame& frame, const DrawContext& context) const override {
        if (context.stand_in) return;
        sight_.apply(settings_.occlusion, frame, context);
        if (!context.overlays) return;
        for (const Zone& zone : settings_.show_zones ? std::span(zones_) : std::span<const Zone>()) {
            draw_box(frame, Obb::of(zone.box()), vec4(zone_color, &zone == active_zone() ? 1 : 0.8F));
        }
        sketch_.draw(frame);
        handles_.draw(frame);
        if (!settings_.show_casts) return;
        sight_.draw_casts(frame);
        constexpr vec4 boom_color{1, 0.84F, 0.3F, 1};
        for (const Segment& piece : rig_.boom_path().segments)
            frame.lines.push_back({piece.from, piece.to, boom_color, true});
        if (context.observer && follower_.pulls())
            draw_box(frame, {stage_.camera.now.pose, vec3(rig_.boom().radius)}, boom_color, true);
    }

    void describe(ObjectId object, Json& state) const override {
        const float opacity = sight_.opacity(settings_.occlusion, stage_.world[object]);
        if (opacity < 1) state["opacity"] = json_of(opacity);
    }

    Report report() const override {
        Report report;
        const float hidden = sight_.hidden_share();
        report.plots = plots();
        const bool visible = sample().in_sight >= settings_.visible_share;
        if (sight_.occluders().empty()) {
            report.lines.push_back(visible ? Report::Line{"In plain sight", Report::Severity::good}
                                           : Report::Line{"Not all in the picture", Report::Severity::bad});
        } else {
            const std::size_t more = sight_.occluders().size() - 1;
            report.lines.push_back({fmt::format("{:.0f}% behind {}{}", 100 * hidden,
                                                stage_.world[sight_.occluders().front()].name,
                                                more > 0 ? fmt::format(" and {} more", more) : ""),
                                    visible ? Report::Severity::plain : Report::Severity::bad});
        }
        if (const Zone* zone = active_zone()) {
            report.lines.push_back(
                {fmt::format("In zone {}: {}", zone->name, framing_presets[zone->preset].name)});
        }
        report.buttons = preset_buttons("preset ", preset_in_use());
        sketch_.report(report);
        if (!sketch_.drawing()) handles_.report(report);
        return report;
    }

    void hash(Hasher& hasher) const override {
        rig_.hash(hasher);
        sight_.hash(hasher);
        for (const Zone& zone : zones_)
            hasher.add(std::string_view(zone.name), zone.center, zone.size, zone.preset);
    }

    void save(Json& saved) const override {
        if (!zones_.empty()) saved["zones"] = zones_to_json(zones_);
    }

    Result<std::function<void()>> read_saved(const Json& saved) override {
        return std::function<void()>([this, read = zones_from_json(saved)] {
            zones_ = read;
            rig_.cut();
        });
    }

private:
    struct Sample {
        float boom = 0;
        float in_sight = 0;
    };

    Sample sample() const { return {rig_.boom().length, follower_.share_in_sight()}; }

    std::vector<Report::Plot> plots() const {
        const Sample now = sample();
        Report::Plot boom{fmt::format("Boom {:.2f} m", now.boom)};
        Report::Plot in_sight{fmt::format("In sight {:.0f}%", 100 * now.in_sight)};
        float longest = settings_.framing.distance;
        for (const Sample& then : history_) longest = std::max(longest, then.boom);
        for (const Sample& then : history_) {
            boom.shares.push_back(then.boom / longest);
            in_sight.shares.push_back(then.in_sight);
        }
        return {boom, in_sight};
    }

    std::optional<std::size_t> preset_in_use() const {
        for (std::size_t i = 0; i < std::size(framing_presets); ++i) {
            if (framing_presets[i].framing == settings_.framing) return i;
        }
        return std::nullopt;
    }

    const Zone* active_zone() const { return zone_around(zones_, hero_.character().feet, hero_.center()); }

    void update(float seconds) {
        follower_.update(active_zone(), {hero_.take_changes(), hero_.stick()}, seconds);
        hero_.set_view(rig_.yaw(), rig_.pitch());
    }

    Reply take_preset(std::size_t index) {
        last_preset_ = index;
        settings_.framing = framing_presets[index].framing;
        rig_.level();
        return Json{{"preset", framing_presets[index].name}};
    }

    Reply zoom(float factor) {
        Framing& framing = settings_.framing;
        const float distance = std::clamp(framing.distance * factor, nearest_follow, farthest_follow);
        const float rise = (framing.height - framing.look_height) * distance / framing.distance;
        framing.height = std::clamp(framing.look_height + rise, 0.0F, farthest_follow);
        framing.distance = distance;
        return Json{{"distance", json_of(distance)}};
    }

    Reply next_strategy() {
        const std::size_t next =
            (static_cast<std::size_t>(settings_.occlusion.strategy) + 1) % strategy_names.size();
        settings_.occlusion.strategy = static_cast<OcclusionStrategy>(next);
        return Json{{"occlusion", strategy_names[next]}};
    }

    Reply describe_sight() const {
        if (stage_.camera.driver != GameCamera::Driver::mode) {
            return fail("follow is off; switch it on with 'mode follow on'");
        }
        const Zone* zone = active_zone();
        return Json{{"boom", json_of(rig_.boom().length)},
                    {"hidden", json_of(sight_.hidden_share())},
                    {"in_sight", json_of(sample().in_sight)},
                    {"occluders", names_of(stage_.world, sight_.occluders())},
                    {"lens_in_geometry", rig_.lens_in_geometry()},
                    {"zone", zone ? Json(zone->name) : Json()}};
    }

    void declare_camera_commands(std::vector<Command>& commands) {
        commands.push_back({"preset",
                            {arg::choice("NAME", preset_names())},
                            "Sets the follow camera's distance, height and lens.",
                            [this](const Arguments& args) { return take_preset(args.choice("NAME")); },
                            Effect::tunes});
        commands.push_back({"zoom",
                            {arg::number("FACTOR", 0.01, 100)},
                            "Makes the follow camera's boom this many times as long.",
                            [this](const Arguments& args) { return zoom(args.number("FACTOR")); },
                            Effect::tunes});
        commands.push_back({"cycle",
                            {arg::choice("WHAT", {"preset", "occlusion"})},
                            "Takes the follow camera's next preset or occlusion strategy.",
                            [this](const Arguments& args) {
                                if (args.choice("WHAT") == 1) return next_strategy();
                                return take_preset((last_preset_ + 1) % std::size(framing_presets));
                            },
                            Effect::tunes});
        commands.push_back({"sight",
                            {},
                            "The boom's length, and what stood between the follow camera and the character "
                            "when it last looked.",
                            [this](const Arguments& /*args*/) { return describe_sight(); },
                            Effect::asks});
    }

    void declare_zone_commands(std::vector<Command>& commands) {
        commands.push_back(
            {"zone",
             {arg::text("NAME"), arg::vector("at"), arg::vector("size", smallest_zone),
              arg::choice("preset", preset_names())},
             "Adds or replaces a box inside which the follow camera blends to a preset.",
             [this](const Arguments& args) -> Reply {
                 return reply_of(put_zone(zones_, {args.text("NAME"), args.vector("at"), args.vector("size"),
                                                   static_cast<std::size_t>(args.choice("preset"))}));
             }});
        commands.push_back(
            {"unzone", {arg::text("NAME")}, "Removes a zone.", [this](const Arguments& args) -> Reply {
                 const std::string name = args.text("NAME");
                 if (std::erase_if(zones_, [&](const Zone& zone) { return zone.name == name; }) == 0)
                     return fail("there is no zone named '{}'", name);
                 return Json();
             }});
        commands.push_back({"zones",
                            {},
                            "Lists the zones.",
                            [this](const Arguments& /*args*/) -> Reply {
                                return Json{{"zones", zones_to_json(zones_)}};
                            },
                            Effect::asks});
    }

    Stage& stage_;
    Hero& hero_;
    Follower follower_;
    FollowModeSettings& settings_ = follower_.settings;
    FollowRig& rig_ = follower_.rig;
    HeroSight& sight_ = follower_.sight;
    std::vector<Zone> zones_;
    ZoneSketch sketch_{hero_, zones_};
    ZoneHandles handles_{hero_, zones_};
    std::vector<Sample> history_;
    std::size_t last_preset_ = 0;
};

}  // namespace

std::unique_ptr<Mode> make_follow_mode(Stage& stage, Hero& hero) {
    return std::make_unique<FollowMode>(stage, hero);
}

}  // namespace diorama
