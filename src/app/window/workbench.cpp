#include "app/window/workbench.h"

#include <algorithm>

#include "app/output.h"
#include "app/window/observer.h"
#include "app/window/plan_view.h"
#include "app/window/pointer_ray.h"
#include "core/json.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

constexpr std::size_t most_log_lines = 500;
constexpr std::size_t longest_log_line = 4000;
constexpr double seconds_between_watches = 0.4;

vec2 screen_position(const Area& area, vec2 pixel) {
    return (pixel - area.center()) / glm::max(area.size, 1.0F) * vec2(2, -2);
}

Result<const Command*> find_command(const std::vector<const Command*>& commands, std::string_view verb) {
    std::vector<std::string_view> verbs;
    for (const Command* command : commands) {
        if (verbs.emplace_back(command->verb) == verb) return command;
    }
    return fail("there is no command '{}'{}", verb, suggestion(verb, verbs));
}

Reply run_own(const Command& command, std::span<const Word> words) {
    const auto args = Arguments::parse(command.arguments, words);
    if (!args) return fail("{} (usage: {})", args.error().message, usage(command));
    Reply reply = command.run(*args);
    return reply && reply->is_null() ? Json::object() : reply;
}

/// A line for each field, and for each row of a field that is a table.
std::vector<std::string> lines_for_people(const Json& reply) {
    const auto plain = [](const Json& value) {
        return value.is_string() ? value.get<std::string>() : to_line(value);
    };
    std::vector<std::string> lines;
    for (const auto& field : reply.items()) {
        const Json& value = field.value();
        const bool is_table = value.is_array() && !value.empty() && value.front().is_object();
        lines.push_back(fmt::format("{}: {}", field.key(), is_table ? "" : plain(value)));
        if (!is_table) continue;
        for (const Json& row : value) {
            std::string& line = lines.emplace_back();
            for (const Json& cell : row) line += "    " + plain(cell);
        }
    }
    return lines;
}

}  // namespace

Workbench::Workbench(Simulation& simulation, std::filesystem::path settings_file)
    : simulation_(simulation), settings_file_(std::move(settings_file)) {
    declare_view_commands();
    declare_file_commands();
    declare_keeping_commands();
    declare_timeline_commands();
    declare_keys();
    resize(simulation.picture_size(), 1);
    read_saved_settings();
    open_own_items();
}

void Workbench::declare(Bearing bearing, Command command) {
    bearings_[command.verb] = bearing;
    state_.commands.push_back(std::move(command));
}

std::optional<Workbench::Bearing> Workbench::bearing_of(std::string_view verb) const {
    const auto found = bearings_.find(verb);
    return found == bearings_.end() ? std::nullopt : std::optional(found->second);
}

Reply Workbench::execute(std::string_view line) {
    const auto words = split_words(line);
    if (!words || words->empty() || !words->front().key.empty()) return simulation_.execute(line);
    const std::string& verb = words->front().text;
    finish_seeking_for(verb);
    const auto command = find_command(all_commands(simulation_, state_), verb);
    if (!command) return command.error();
    if (verb == "help") return help(line, words->size() == 2 ? words->back().text : "");

    // The simulation would finish a seek before it paused.
    const bool own = verb == "pause" || bearing_of(verb);
    const bool query = (*command)->query;  // A rewind replaces the command.
    const auto run_it = [&] {
        return own ? run_own(**command, std::span(*words).subspan(1)) : simulation_.execute(line);
    };
    const bool watched = (!own && verb != "seek") || bearing_of(verb) == Bearing::works;
    const bool had_work_ahead = work_lies_ahead();
    const WorkMark work_before = unsaved_.mark();
    Reply reply = watched ? unsaved_.watch(simulation_, verb, run_it) : run_it();
    if (!reply) return reply;
    if (verb == "save" && had_work_ahead) {
        unsaved_.set();
    } else if (unsaved_.mark() != work_before) {
        last_work_tick_ = simulation_.timeline().now();
    }
    if (verb == "save" || verb == "export") {
        const std::filesystem::path file = path_from_text(words->at(1).text);
        say(fmt::format("Wrote {}", path_text(file.filename())), Report::Severity::good);
        note_recent(file);
        if (verb == "save") go_on_after_saving();
    }
    note_command(verb, words->size() > 1 ? words->at(1).text : "");
    if (query) return reply;

    ++scene_changes_;
    follow_timeline();
    open_own_items();
    notice_new_scene();
    resize(state_.layout.window, state_.layout.scale);
    return reply;
}

/// The simulation's answer, with the window's commands among its own.
Reply Workbench::help(std::string_view line, std::string_view verb) {
    if (const auto known = find_command(all_commands(simulation_, state_), verb); !known && !verb.empty())
        return known.error();
    Json own = Json::array();
    for (const Command& command : state_.commands) {
        if (verb.empty() || verb == command.verb)
            own.push_back({{"usage", usage(command)}, {"help", command.help}});
    }
    if (!verb.empty() && !own.empty()) return Json{{"commands", std::move(own)}};
    Reply reply = simulation_.execute(line);
    if (reply) (*reply)["commands"].insert((*reply)["commands"].end(), own.begin(), own.end());
    return reply;
}

void Workbench::run(const Request& request) {
    if (request.typed) log({"> " + request.command});
    if (asks_first(request.command)) return;
    const auto words = split_words(request.command);
    const std::string verb = words && !words->empty() ? words->front().text : "";
    finish_seeking_for(verb);
    const std::vector<vec3> values_before = simulation_.parameters().values();
    const auto moment = [this] {
        return std::pair(simulation_.timeline().restarts(), simulation_.timeline().now());
    };
    const auto moment_before = moment();
    const bool was_touring = touring();
    const bool was_in_the_past = in_the_past();
    const Reply reply = execute(request.command);
    // What a recording or the tour sets is nobody's tuning.
    if (!was_touring && !touring() && moment() == moment_before) note_tuned(values_before);
    if (was_in_the_past && !in_the_past() && verb != "input") let_go();
    if (!request.typed) {
        if (!reply) say(reply.error().message, Report::Severity::bad);
    } else if (!reply) {
        log({reply.error().message, Report::Severity::bad});
    } else {
        for (std::string& line : lines_for_people(*reply)) log({std::move(line)});
    }
}

void Workbench::log(Report::Line line) {
    if (line.text.size() > longest_log_line) line.text.replace(longest_log_line, std::string::npos, "…");
    state_.log.push_back(std::move(line));
    if (state_.log.size() > most_log_lines) state_.log.pop_front();
    ++state_.lines_logged;
    ++interface_changes_;
}

void Workbench::say(std::string text, Report::Severity severity) {
    message_seconds_ = (severity == Report::Severity::bad ? 4 : 2) + 0.04 * static_cast<double>(text.size());
    if (state_.message && state_.message->text == text) return;
    state_.message = {std::move(text), severity};
    log(*state_.message);
}

void Workbench::forget_load_error() {
    if (state_.message && state_.message->text == state_.load_error) state_.message.reset();
    state_.load_error.clear();
}

void Workbench::start_load(Load purpose, const std::filesystem::path& file, SceneLoader::Work work) {
    load_purpose_ = purpose;
    state_.loading = {path_text(file.filename())};
    forget_load_error();
    loader_.start(std::move(work));
}

void Workbench::open(const std::filesystem::path& file, const RoomUnits& units) {
    start_load(Load::scene, file,
               [file, units, assets = simulation_.stage().asset_folder](Progress* progress) {
                   return load_scene(file, units, assets, progress);
               });
}

void Workbench::reload_room(Load purpose, const RoomUnits& units) {
    const std::filesystem::path file = simulation_.stage().world.room()->file;
    start_load(purpose, file, [file, units](Progress* progress) -> Result<Scene> {
        auto room = load_room(file, units, progress);
        if (!room) return room.error();
        return Scene{.room = std::move(*room)};
    });
}

Status Workbench::finish_load(Result<Scene> scene) {
    if (!scene) return scene.error();
    if (load_purpose_ == Load::recovery) return finish_recovery(std::move(*scene));
    if (load_purpose_ == Load::scene) {
        Status opened = simulation_.open(std::move(*scene));
        if (opened) unsaved_.clear();
        return opened;
    }
    if (Status replaced = simulation_.replace_room(scene->room); !replaced) return replaced;
    autosaved_ = {};  // The autosave holds the unit and the up axis too.
    if (load_purpose_ == Load::changed_room) {
        say(fmt::format("Reloaded {}", path_text(scene->room->file.filename())), Report::Severity::good);
    } else {
        send_observer_home();
    }
    return {};
}

void Workbench::notice_new_scene() {
    if (simulation_.timeline().seeking()) return;
    const Scene& scene = simulation_.scene();
    if (simulation_.stage().world.find(state_.selected) == nullptr) state_.selected.clear();
    const bool same_room = !known_room_.owner_before(scene.room) && !scene.room.owner_before(known_room_);
    if (scene.file == known_file_ && same_room) return;
    known_room_ = scene.room;
    forget_load_error();
    room_watch_ = FileWatch(scene.room ? scene.room->sources : std::vector<std::filesystem::path>());
    // A room that is still being read again belongs to the scene that has just gone.
    if (load_purpose_ != Load::scene) loader_.cancel();
    if (!in_the_past()) print_warnings(scene.warnings);
    if (std::exchange(known_file_, scene.file) == scene.file) return;
    send_observer_home();
    if (!in_the_past() && !scene.file.empty() &&
        scene.file != apartment_file(simulation_.stage().asset_folder)) {
        note_recent(scene.file);
    }
}

void Workbench::update(double seconds) {
    const double elapsed = seconds - std::exchange(now_, seconds);
    if (state_.loading) {
        ++interface_changes_;
    } else {
        message_seconds_ -= elapsed;
    }
    if (now_ >= save_tuned_at_) save_tuned();
    follow_timeline();
    keep_work();
    if (!simulation_.timeline().seeking() && audit_.update(simulation_)) ++interface_changes_;
    state_.audit = audit_.report();
    if (auto scene = loader_.take()) {
        finish_seeking_for("open");
        if (*scene) end_comparison();
        if (const Status status = finish_load(std::move(*scene)); !status) {
            state_.load_error = status.error().message;
            say(state_.load_error, Report::Severity::bad);
        }
        notice_new_scene();
        ++scene_changes_;
    }
    if (const Progress* progress = loader_.progress()) {
        state_.loading = {state_.loading.value_or(WindowState::Loading()).file, progress->stage.load(),
                          progress->fraction};
    } else {
        state_.loading.reset();
    }

    // A room that is read again would drop the future.
    if (!state_.loading && !in_the_past() && !comparison_ && now_ >= next_watch_) {
        next_watch_ = now_ + seconds_between_watches;
        const Room* room = simulation_.stage().world.room();
        if (room != nullptr && room_watch_.changed())
            reload_room(Load::changed_room, {room->guess.unit, room->guess.up});
    }
    if (state_.message && message_seconds_ < 0) {
        state_.message.reset();
        ++interface_changes_;
    }
}

void Workbench::set_guides(std::vector<WindowState::Hint> hints, std::optional<vec2> crosshair) {
    if (hints != state_.hints || crosshair != state_.aim) ++interface_changes_;
    state_.hints = std::move(hints);
    state_.aim = crosshair;
}

void Workbench::resize(vec2 window_size, float scale) {
    const Layout layout = lay_out(window_size, scale, state_);
    if (std::exchange(state_.layout, layout) == layout) return;
    simulation_.set_picture_size(glm::max(glm::ivec2(layout.picture.size), 1));
    ++scene_changes_;
}

void Workbench::send_observer_home() {
    const float aspect = state_.layout.observer.aspect();
    observer_ = state_.plan ? plan_home(simulation_, aspect) : home_view(simulation_, aspect);
}

Camera Workbench::observer_camera() const {
    if (state_.plan) return plan_camera(simulation_, observer_, state_.layout.observer.aspect());
    return {observer_.pose(), observer_lens(observer_, state_.layout.observer.aspect())};
}

Ray Workbench::ray_at(vec2 pixel) const {
    const Layout& layout = state_.layout;
    const bool observed = state_.observing && !layout.game.contains(pixel);
    const Camera camera = observed ? observer_camera() : simulation_.stage().camera.now;
    const Ray ray = ray_through(camera, screen_position(observed ? layout.observer : layout.game, pixel));
    const Frame frame = simulation_.frame({.observer = observed ? std::optional(camera) : std::nullopt});
    return past_unseen(simulation_, ray, frame);
}

}  // namespace diorama
