// The console and the tick. Replacing the world is in simulation_scenes.cpp, edits are in
// simulation_edits.cpp, and the picture is in simulation_frames.cpp.
#include "sim/simulation.h"

#include <algorithm>
#include <cassert>
#include <set>

#include <fmt/ranges.h>

#include "core/json.h"
#include "modes/all_modes.h"

namespace diorama {
namespace {

constexpr std::size_t hero_section = 1;

const Parameter* named_parameter(const Command& command, std::span<const Word> words,
                                 const ParameterTable& parameters) {
    const auto key = std::ranges::find_if(command.arguments, &Argument::names_parameter);
    if (key == command.arguments.end()) return nullptr;
    const auto arguments = Arguments::parse(command.arguments, words);
    if (!arguments) return nullptr;
    const auto parameter = parameters.find(arguments->text(key->name));
    return parameter ? *parameter : nullptr;
}

}  // namespace

Simulation::Simulation(std::filesystem::path asset_folder, Sources& sources, Pictures& pictures)
    : asset_folder_(std::move(asset_folder)), sources_(sources), pictures_(pictures) {
    start_over();
}

void Simulation::set_world_commands(std::vector<Command> commands) {
    assert(sections_.front().commands.empty());
    sections_.front().commands = std::move(commands);
}

void Simulation::start_over() {
    std::vector<std::pair<std::size_t, vec3>> kept;
    for (std::size_t i = 0; i < parameters_.all().size(); ++i) {
        const Parameter& parameter = parameters_.all()[i];
        if (parameter.scope == Scope::simulation) continue;
        kept.emplace_back(i, parameter.get());
        parameter.set(parameter.initial);  // Declaring it again takes its value as the default.
    }
    std::vector<Command> world_commands;
    if (!sections_.empty()) world_commands = std::move(sections_.front().commands);
    sections_.clear();
    parameters_ = {};
    modes_.clear();
    hero_.reset();
    scene_ = {};
    absent_parts_ = {};
    opened_.reset();
    camera_held_ = false;

    stage_.emplace(asset_folder_, sources_);
    hero_.emplace(*stage_);
    modes_ = make_modes(*stage_, *hero_);
    declare_sections();
    set_world_commands(std::move(world_commands));
    for (const auto& [index, value] : kept) parameters_.all()[index].set(value);
}

void Simulation::declare_parameters() {
    const Field<PhysicsSettings> physics{stage_->physics, library::physics};
    parameters_.number("physics.gravity", DIORAMA_FIELD(physics, gravity), 0, 100, "m/s²",
                       "Gravity for rigid bodies. The character uses hero.gravity.");
    parameters_.integer("physics.substeps", DIORAMA_FIELD(physics, substeps), 1, 16, "",
                        "Physics substeps per tick. Fewer are faster, but less accurate.");
    parameters_.integer("physics.iterations", DIORAMA_FIELD(physics, solver_iterations), 1, 100, "",
                        "Solver iterations per substep. With more, a large pile settles sooner.");
    Parameter& speed =
        parameters_.number("time.speed", time_.speed, 0.01, 4, "×", "How fast time passes in the window.");
    speed.scope = Scope::player;
    speed.saved = false;

    const auto of_picture = [](Parameter& parameter) -> Parameter& {
        parameter.scope = Scope::picture;
        return parameter;
    };
    Parameter& quality = of_picture(parameters_.choice(
        "render.quality", quality_, {"auto", "low", "medium", "high"},
        "Quality of anti-aliasing, shadows and materials. Auto means low under software rendering."));
    quality.device_choice = [this] { return 1 + static_cast<int>(pictures_.device_quality()); };
    of_picture(parameters_.toggle("render.shadows", render_.shadows, "Whether the sun casts shadows."));
    of_picture(parameters_.number("render.exposure", render_.exposure, 0.1, 8, "×",
                                  "Brightens or darkens the picture."));
    of_picture(
        parameters_.number("render.sun_azimuth", render_.sun_azimuth_degrees, -180, 180, "°",
                           "The sun's compass direction, measured to the left from the room frame's -Z."));
    of_picture(parameters_.number("render.sun_elevation", render_.sun_elevation_degrees, 5, 90, "°",
                                  "The sun's angle above the horizon."));
    of_picture(
        parameters_.toggle("render.grid", render_.metre_grid,
                           "Draws a one-metre grid on static, untextured surfaces, as on a blockout."));
    of_picture(parameters_.choice("view.dollhouse", view_.dollhouse, {"off", "observer", "on"},
                                  "When to cut away the ceiling and the near walls: never, for an observer "
                                  "outside the room, or for every camera."));
    Parameter& storey =
        of_picture(parameters_.integer("view.storey", view_.storey, 0, 100, "",
                                       "The storey that the doll's-house view, the plan and the wall tool "
                                       "use. 1 is the lowest, and 0 means the main storey."));
    storey.saved = false;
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
    add_section(nullptr, "World", [&](Controls&) { declare_parameters(); });
    add_section(nullptr, "Character", [&](Controls& controls) { hero_->declare(controls); });
    for (const auto& mode : modes_)
        add_section(mode.get(), mode->info().title, [&](Controls& controls) { mode->declare(controls); });

    // The spans are set last, since adding parameters reallocates the table.
    first_parameters.push_back(parameters_.all().size());
    for (std::size_t i = 0; i < sections_.size(); ++i) {
        sections_[i].parameters =
            std::span(parameters_.all())
                .subspan(first_parameters[i], first_parameters[i + 1] - first_parameters[i]);
    }
}

const Command* Simulation::find_command(std::string_view verb) const {
    for (const Section& section : sections_) {
        if (const Command* command = find_verb(section.commands, verb)) return command;
    }
    return nullptr;
}

std::vector<const Command*> Simulation::commands() const {
    std::vector<const Command*> all;
    for (const Section& section : sections_) {
        for (const Command& command : section.commands) all.push_back(&command);
    }
    return all;
}

Result<Call> Simulation::parse(std::string_view line) const {
    const auto words = split_command(line);
    if (!words) return words.error();
    if (words->empty()) return Call();
    for (const Section& section : sections_) {
        const Command* command = find_verb(section.commands, words->front().text);
        if (!command) continue;
        Call call{&section, command, {words->begin() + 1, words->end()}};
        call.parameter = named_parameter(*command, call.words, parameters_);
        return call;
    }
    return unknown_verb(words->front().text, commands());
}

Reply Simulation::run(const Call& call) {
    assert(call.section && call.command);
    const Command& command = *call.command;
    if (!call.section->on && command.effect != Effect::asks && !command.in_any_mode) {
        if (!call.section->mode)
            return fail("{} needs the character; switch follow or portals on", command.verb);
        return fail("{0} is off; switch it on with 'mode {0} on'", call.section->mode->info().name);
    }
    if (!is_recorded(command.effect) || call.scope() != Scope::simulation)
        return run_command(command, call.words);

    History& history = stage_->history;
    history.begin_command();
    edited_modes_.clear();
    if (call.section->mode) edited_modes_.push_back(call.section->mode);
    Reply reply = run_command(command, call.words);
    if (reply) {
        if (command.effect == Effect::edits && history.changes.any_built()) settle_what_is_built();
        // How the modes respond is play. The editor logs its own part.
        history.changes.set_logging(false);
        after_change();
        if (command.effect == Effect::edits) record_edit();
    }
    history.changes.end();
    return reply;
}

void Simulation::after_change() {
    camera_held_ = camera_held_ && stage_->camera.driver == GameCamera::Driver::command;
    hero_->update_look();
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

bool Simulation::is_on(std::string_view mode_name) const {
    return std::ranges::any_of(sections_, [&](const Section& section) {
        return section.on && section.mode && section.mode->info().name == mode_name;
    });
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

void Simulation::use_defaults_of_version_1() {
    parameters_.set_default("place.warn_routes", vec3(0));
    parameters_.set_default("visibility.tint", vec3(0.55F));
    parameters_.set_default("visibility.color_total", {0.2F, 0.8F, 0.45F});
    parameters_.set_default("visibility.color_partial", {1.0F, 0.7F, 0.15F});
    parameters_.set_default("visibility.color_portal", {0.35F, 0.55F, 1.0F});
    parameters_.set_default("visibility.color_off", {0.85F, 0.25F, 0.3F});
}

void Simulation::set_picture_size(glm::ivec2 size) {
    picture_size_ = glm::max(size, 1);
}

void Simulation::set_aspect(glm::ivec2 size) {
    assert(size.x > 0 && size.y > 0);
    stage_->camera.now.lens.aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
}

std::vector<const KeyBinding*> Simulation::active_keys(const Section* first) const {
    std::vector<const KeyBinding*> keys;
    std::set<std::string_view> taken;
    const auto add_keys = [&](const Section& section) {
        for (const KeyBinding& binding : section.keys) {
            if (section.on && binding.applies_now() && taken.insert(binding.key).second)
                keys.push_back(&binding);
        }
    };
    if (first != nullptr) add_keys(*first);
    std::ranges::for_each(sections_, add_keys);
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
        if (parameter.changed() && parameter.scope == Scope::simulation)
            hasher.add(parameter.key(), parameter.get());
    }
    return hasher.value();
}

}  // namespace diorama
