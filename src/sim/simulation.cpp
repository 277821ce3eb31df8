// The console and the tick. Replacing the world is in simulation_scenes.cpp, the picture in
// simulation_frames.cpp.
#include "sim/simulation.h"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "core/json.h"
#include "modes/all_modes.h"
#include "sim/commands.h"
#include "sim/parameter_scope.h"

namespace diorama {
namespace {

constexpr std::size_t hero_section = 1;
constexpr std::size_t longest_line = 1U << 20U;

/// The timeline is told of the ticks and scenes that these bring, and not of them.
bool acts_on_time_or_scene(std::string_view verb) {
    constexpr std::array<std::string_view, 8> verbs{"step",      "pause", "seek",  "replay",
                                                    "take_over", "load",  "clear", "reset"};
    return std::ranges::find(verbs, verb) != verbs.end();
}

Reply run_command(const Section& section, const Command& command, std::span<const Word> words) {
    const auto arguments = Arguments::parse(command.arguments, words);
    if (!section.on && !command.query) {
        if (!section.mode) return fail("{} needs the character; switch follow or portals on", command.verb);
        return fail("{0} is off; switch it on with 'mode {0} on'", section.mode->info().name);
    }
    if (!arguments) return fail("{} (usage: {})", arguments.error().message, usage(command));
    Reply reply = command.run(*arguments);
    if (reply && reply->is_null()) return Json::object();
    return reply;
}

}  // namespace

Simulation::Simulation(std::filesystem::path asset_folder, Pictures& pictures, glm::ivec2 picture_size)
    : asset_folder_(std::move(asset_folder)), pictures_(pictures) {
    start_over();
    set_picture_size(picture_size);
}

Simulation::~Simulation() {
    (void)timeline_.stop_recording();
}

void Simulation::start_over() {
    std::vector<std::pair<std::size_t, vec3>> kept;
    for (std::size_t i = 0; i < parameters_.all().size(); ++i) {
        const Parameter& parameter = parameters_.all()[i];
        if (scope_of(parameter.key()) == ParameterScope::simulation) continue;
        kept.emplace_back(i, parameter.get());
        parameter.set(parameter.initial);  // which is about to be taken as its default again
    }
    sections_.clear();
    parameters_ = {};
    modes_.clear();
    hero_.reset();
    scene_ = {};
    camera_held_ = false;

    stage_.emplace(asset_folder_, timeline_.sources());
    hero_.emplace(*stage_);
    modes_ = make_modes(*stage_, *hero_);
    declare_sections();
    for (const auto& [index, value] : kept) parameters_.all()[index].set(value);
}

void Simulation::declare_parameters() {
    PhysicsSettings& physics = stage_->physics;
    parameters_.number("physics.gravity", physics.gravity, 0, 100, "m/s²",
                       "For bodies. The character has its own.");
    parameters_.integer("physics.substeps", physics.substeps, 1, 16, "",
                        "Physics steps in a tick. Fewer are faster, and less exact.");
    parameters_.integer("physics.iterations", physics.solver_iterations, 1, 100, "",
                        "Solver passes in a step. More calm a large pile sooner.");
    parameters_.number("time.speed", time_.speed, 0.01, 4, "×", "How fast time passes in the window.");
    parameters_.choice("render.quality", quality_, {"auto", "low", "medium", "high"},
                       "Smoothness of edges and shadows. Auto is low under software rendering.");
    parameters_.toggle("render.shadows", render_.shadows, "Whether the sun casts shadows.");
    parameters_.number("render.exposure", render_.exposure, 0.1, 8, "×", "Brightens or darkens the picture.");
    parameters_.number("render.sun_azimuth", render_.sun_azimuth_degrees, -180, 180, "°",
                       "Where the sun stands, turned from the room frame's -Z toward the left.");
    parameters_.number("render.sun_elevation", render_.sun_elevation_degrees, 5, 90, "°",
                       "How high the sun stands.");
    parameters_.choice(
        "view.dollhouse", view_.dollhouse, {"off", "observer", "on"},
        "Cuts away the ceiling and the near walls: never, for an observer outside the room, or "
        "for every camera.");
    parameters_.integer("view.storey", view_.storey, 0, 100, "",
                        "The storey that the doll's house shows, from 1 for the lowest; 0 for the main one.");
}

void Simulation::declare_sections() {
    std::vector<std::size_t> first_parameters;
    const auto add_section = [&](Mode* mode, std::string_view title, auto&& declare) {
        first_parameters.push_back(parameters_.all().size());
        Controls controls{parameters_};
        declare(controls);
        sections_.push_back(
            {mode, title, sections_.empty(), std::move(controls.commands), std::move(controls.keys)});
    };
    add_section(nullptr, "World", [&](Controls& controls) {
        declare_parameters();
        for (const auto add :
             {add_file_commands, add_object_commands, add_query_commands, add_control_commands,
              add_picture_commands, add_timeline_commands, add_camera_trial_commands}) {
            add(*this, controls.commands);
        }
    });
    add_section(nullptr, "Character", [&](Controls& controls) { hero_->declare(controls); });
    for (const auto& mode : modes_)
        add_section(mode.get(), mode->info().title, [&](Controls& controls) { mode->declare(controls); });

    // Only now has the table stopped growing.
    first_parameters.push_back(parameters_.all().size());
    for (std::size_t i = 0; i < sections_.size(); ++i) {
        sections_[i].parameters =
            std::span(parameters_.all())
                .subspan(first_parameters[i], first_parameters[i + 1] - first_parameters[i]);
    }
}

Reply Simulation::execute(std::string_view line) {
    if (!timeline_.replaying()) timeline_.catch_up();
    if (line.size() > longest_line) return fail("a line can have at most {} bytes", longest_line);
    const auto words = split_words(line);
    if (!words) return words.error();
    if (words->empty()) return Json();
    const Word& verb = words->front();
    if (!verb.key.empty()) return fail("a line begins with a command, not with {}=", verb.key);

    std::vector<std::string_view> verbs;
    for (const Section& section : sections_) {
        for (const Command& command : section.commands) {
            verbs.push_back(command.verb);
            if (command.verb != verb.text) continue;
            Reply reply = run(section, command, std::span(*words).subspan(1), line);
            if (timeline_.replaying() || !timeline_.seeking()) return reply;
            // Not before now, since it may replace the command that asked for it.
            timeline_.catch_up();
            return timeline_state(timeline_);
        }
    }
    return fail("there is no command '{}'{}", verb.text, suggestion(verb.text, verbs));
}

Reply Simulation::run(const Section& section, const Command& command, std::span<const Word> words,
                      std::string_view line) {
    if (command.query || acts_on_time_or_scene(command.verb)) {
        if (timeline_.replaying()) return fail("a recording cannot hold this command");
        return run_command(section, command, words);
    }
    const std::vector<vec3> before = command.tunes ? parameters_.values() : std::vector<vec3>();
    Reply reply = run_command(section, command, words);
    if (!reply) return reply;

    using Effect = Timeline::Effect;
    const bool is_set = command.verb == "set";
    const ParameterScope scope = is_set ? scope_of(words.front().text) : ParameterScope::simulation;
    if (scope == ParameterScope::simulation) {
        after_change();
        std::vector<std::string_view> keys;
        if (is_set) keys.emplace_back(words.front().text);
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (parameters_.all()[i].get() != before[i]) keys.push_back(parameters_.all()[i].key());
        }
        timeline_.note_command(line, is_set || command.tunes ? Effect::parameters : Effect::world, keys);
    } else if (scope == ParameterScope::picture) {
        timeline_.note_command(line, Effect::looks);
    }
    return reply;
}

void Simulation::after_change() {
    camera_held_ = camera_held_ && stage_->camera.driver == GameCamera::Driver::command;
    if (hero_->present()) {
        hero_->after_command();
        hero_->update_eyes();
    }
    for_each_active_mode([](Mode& mode) { mode.after_command(); });
}

void Simulation::tick() {
    ++stage_->tick;
    stage_->world.begin_tick();
    stage_->camera.previous = stage_->camera.now.pose;
    if (hero_->present()) hero_->move();
    for_each_active_mode([](Mode& mode) { mode.before_physics(); });
    for (const WorldEvent& event : stage_->world.step())
        stage_->log(event.type, stage_->world[event.object].name);
    if (hero_->present()) hero_->update_eyes();
    // Last to first, so that visibility judges the camera and the world as the other modes leave them.
    std::for_each(sections_.rbegin(), sections_.rend(), [](const Section& section) {
        if (section.mode && section.on) section.mode->after_physics();
    });
    timeline_.note_tick();
}

void Simulation::update_hero_presence() {
    bool needed = false;
    for_each_active_mode([&](const Mode& mode) { needed = needed || mode.info().needs_hero; });
    if (needed && !hero_->present()) {
        const GameCamera before = stage_->camera;
        hero_->enter();
        if (camera_held_) stage_->camera = before;
    }
    if (!needed && hero_->present()) hero_->leave();
    sections_[hero_section].on = needed;
}

std::vector<std::string_view> Simulation::mode_names() const {
    std::vector<std::string_view> names(modes_.size());
    std::ranges::transform(modes_, names.begin(), [](const auto& mode) { return mode->info().name; });
    return names;
}

Status Simulation::set_mode(std::string_view name, bool on) {
    for (Section& section : sections_) {
        if (!section.mode || section.mode->info().name != name) continue;
        if (section.on == on) return {};
        if (!on) section.mode->stop();
        section.on = on;
        update_hero_presence();
        if (on) section.mode->start();
        after_change();
        return {};
    }
    return fail("'{}' is not one of the modes {}", name, fmt::join(mode_names(), ", "));
}

void Simulation::hold_camera() {
    stage_->camera.driver = GameCamera::Driver::command;
    camera_held_ = true;
}

void Simulation::set_picture_size(glm::ivec2 size) {
    picture_size_ = glm::max(size, 1);
    timeline_.note_size();
}

void Simulation::set_aspect(glm::ivec2 size) {
    stage_->camera.now.lens.aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
}

std::vector<const KeyBinding*> Simulation::active_keys() const {
    std::vector<const KeyBinding*> keys;
    std::set<std::string_view> taken;
    for (const Section& section : sections_) {
        if (!section.on) continue;
        for (const KeyBinding& binding : section.keys) {
            if ((!binding.applies || binding.applies()) && taken.insert(binding.key).second)
                keys.push_back(&binding);
        }
    }
    return keys;
}

void Simulation::describe(ObjectId object, Json& state) const {
    if (hero_->present() && object == hero_->id()) hero_->describe(state);
    for_each_active_mode([&](const Mode& mode) { mode.describe(object, state); });
}

std::uint64_t Simulation::hash() const {
    Hasher hasher;
    stage_->world.hash(hasher);
    const Lens& lens = stage_->camera.now.lens;
    hasher.add(stage_->camera.now.pose, lens.fov_degrees, lens.ortho_half_height, lens.near_distance,
               lens.far_distance);
    if (hero_->present()) hero_->hash(hasher);
    for_each_active_mode([&](const Mode& mode) {
        hasher.add(mode.info().name);
        mode.hash(hasher);
    });
    for (const Parameter& parameter : parameters_.all()) {
        // Those at their defaults are left out, so that a new parameter changes no recording's hashes.
        if (parameter.changed() && scope_of(parameter.key()) == ParameterScope::simulation)
            hasher.add(parameter.key(), parameter.get());
    }
    return hasher.value();
}

}  // namespace diorama
