#include "app/window/document/document.h"

#include <cassert>

#include <fmt/ranges.h>

#include "app/output.h"
#include "core/json.h"
#include "editor/building/settle.h"
#include "formats/scene_paths.h"
#include "formats/text_file.h"
#include "modes/placement/placement_mode.h"
#include "sim/level/missing_files.h"

namespace diorama {

void Document::forget_load_error() {
    if (state_.message && state_.message->text == state_.load_error) state_.message.reset();
    state_.load_error.clear();
}

void Document::start_load(Load purpose, const std::filesystem::path& file, SceneLoader::Work work) {
    purpose_ = purpose;
    being_read_ = file;
    state_.loading = {path_text(file.filename())};
    forget_load_error();
    loader_.start(std::move(work));
}

void Document::open(const std::filesystem::path& file, LoadOptions options) {
    const Simulation& simulation = session_.simulation();
    options.imports = simulation.mode_on_or_off<PlacementMode>().catalogue().own().items;
    const Load purpose = options.room.empty() ? Load::scene : Load::relinked_scene;
    start_load(purpose, file,
               [file, options, assets = simulation.stage().asset_folder,
                catalogue = settings_.beside("catalogue.json")](Progress* progress) mutable {
                   // The placement mode has read the user's catalogue only if it has been on.
                   if (options.imports.empty()) {
                       if (auto own = read_own_catalogue(catalogue)) options.imports = std::move(own->items);
                   }
                   return load_scene(file, options, assets, progress);
               });
}

Status Document::open_new() {
    cancel_load();
    const ObjectSpec floor{.name = "floor",
                           .kind = Kind::box,
                           .pose = {{0, -0.1F, 0}},
                           .size = {20, 0.2F, 20},
                           .color = vec3(0.8F)};
    // Another start than the default makes the camera stand there too.
    return open_scene({.content = {.spawn = new_level_start, .objects = {{floor}}}});
}

Status Document::open_scene(Scene scene) {
    if (!scene.content.setup && !state_.document.file.empty()) {
        // The last level's parameters are its own, and give way to the user's.
        scene.content.setup = {session_.simulation().setup().modes, settings_.own_tuning()};
    }
    if (scene.is_bare() && scene.content.character.file.empty())
        scene.content.character = session_.simulation().stage().character;
    Status opened = session_.open(std::move(scene));
    if (opened) note_opened();
    return opened;
}

void Document::take_name() {
    const Simulation& simulation = session_.simulation();
    const Scene& scene = simulation.scene();
    // A recording may hold any version of the level that it names.
    const bool is_own_level = !scene.file.empty() && !scene.from_recording &&
                              (!scene.room || scene.room->file != scene.file) &&
                              !is_built_in(scene.file, simulation.stage().asset_folder);
    state_.document = names_[session_.timeline().loads()] = {
        scene.file, is_own_level ? scene.file : std::filesystem::path()};
}

void Document::note_opened() {
    // The new level may have an object of the same name.
    state_.selected.clear();
    state_.welcome_open = false;
    take_name();
    unsaved_.clear();
    // The furniture has followed a room that has changed.
    if (!session_.simulation().stage().history.done().empty()) {
        unsaved_.note_difference();
        messages_.say("The room has changed, and the furniture has followed. Ctrl+Z takes that back",
                      Report::Severity::plain);
    }
    if (const std::size_t count = missing_files(session_.simulation().stage().history.level).size();
        count > 0) {
        messages_.say(fmt::format("{} missing. Relink {} in the Level tab",
                                  count == 1 ? "A file is" : fmt::format("{} files are", count),
                                  count == 1 ? "it" : "them"),
                      Report::Severity::bad);
    }
}

void Document::note_reset() {
    const std::size_t loads = session_.timeline().loads();
    state_.document = names_[loads] = names_[loads - 1];
}

void Document::note_saved(const std::filesystem::path& file) {
    state_.document.file = whole_path(file);
    names_[session_.timeline().loads()] = state_.document;
    unsaved_.note_save();
}

void Document::rescale_room(const RoomUnits& units) {
    reload_room(Load::rescaled_room, units);
}

void Document::reload_room(Load purpose, const RoomUnits& units) {
    const Room* present = session_.simulation().stage().world.room();
    assert(present);
    start_load(purpose, present->file, [file = present->file, units](Progress* progress) -> Result<Scene> {
        auto room = load_room(file, units, progress);
        if (!room) return room.error();
        return Scene{.room = std::move(*room)};
    });
}

Status Document::recover() {
    const Autosave* left_behind = unsaved_.find_left_behind();
    if (left_behind == nullptr) return fail("no unsaved work has been left behind");
    start_load(Load::recovery, left_behind->origin(),
               [file = left_behind->file(), assets = session_.simulation().stage().asset_folder](
                   Progress* progress) { return load_scene(file, {}, assets, progress); });
    return {};
}

void Document::cancel_load() {
    loader_.cancel();
    state_.loading.reset();
}

Status Document::use_loaded(Scene scene) {
    if (purpose_ == Load::scene || purpose_ == Load::relinked_scene) {
        Status opened = open_scene(std::move(scene));
        if (opened && purpose_ == Load::relinked_scene) unsaved_.note_difference();
        return opened;
    }
    if (purpose_ == Load::recovery) {
        if (unsaved_.left_behind() == nullptr) return {};
        scene.file = unsaved_.left_behind()->origin();
        if (Status opened = open_scene(std::move(scene)); !opened) return opened;
        unsaved_.adopt_left_behind();
        messages_.say("Recovered. Save the level to keep it.", Report::Severity::good);
        return {};
    }
    if (Status replaced = session_.replace_room(scene.room); !replaced) return replaced;
    if (purpose_ == Load::changed_room) {
        messages_.say(fmt::format("Reloaded {}", path_text(scene.room->file.filename())),
                      Report::Severity::good);
    } else {
        view_.send_observer_home();
    }
    return {};
}

bool Document::finish_load(Result<Scene> scene) {
    const Status status = scene ? use_loaded(std::move(*scene)) : scene.error();
    if (status) return false;
    state_.load_error = status.error().message;
    messages_.say(state_.load_error, Report::Severity::bad);
    if (purpose_ != Load::scene) return false;
    state_.relinking = {missing_room_of(being_read_, session_.simulation().stage().asset_folder),
                        fmt::format("open {} room=", as_word(path_text(being_read_)))};
    return !state_.relinking.missing.empty();
}

void Document::survey_play() {
    const Simulation& simulation = session_.simulation();
    const std::size_t count =
        changed_by_play(simulation.stage().history.level, simulation.stage().world).size();
    std::vector<std::string> parts;
    if (count > 0) parts.push_back(fmt::format("{} object{}", count, count == 1 ? "" : "s"));
    for (const std::string_view title : simulation.modes_changed_by_play()) parts.emplace_back(title);
    const std::string played = fmt::format("{}", fmt::join(parts, ", "));
    const bool unsaved = unsaved_.any();
    if (played != state_.played || unsaved != state_.unsaved) ++state_.interface_changes;
    state_.played = played;
    state_.unsaved = unsaved;
}

void Document::update(double now, bool may_reload) {
    constexpr double seconds_between_watches = 0.4;
    constexpr double seconds_between_surveys = 0.2;
    if (now >= next_survey_ && !session_.timeline().seeking()) {
        next_survey_ = now + seconds_between_surveys;
        survey_play();
    }
    if (state_.loading) ++state_.interface_changes;
    if (const Progress* progress = loader_.progress()) {
        state_.loading = {state_.loading.value_or(WindowState::Loading()).file, progress->stage.load(),
                          progress->fraction};
        return;
    }
    state_.loading.reset();
    if (!may_reload || now < next_watch_) return;
    next_watch_ = now + seconds_between_watches;
    const Room* room = session_.simulation().stage().world.room();
    if (room != nullptr && room_watch_.changed())
        reload_room(Load::changed_room, {room->guess.unit, room->guess.up});
}

void Document::notice_new_scene() {
    if (session_.timeline().seeking()) return;
    const Scene& scene = session_.simulation().scene();
    const Stage& stage = session_.simulation().stage();
    if (stage.world.find(state_.selected) == nullptr) state_.selected.clear();
    const Timeline& timeline = session_.timeline();
    if (timeline.follows_file()) names_.clear();
    const auto name = names_.find(timeline.loads());
    if (name == names_.end()) {
        take_name();
    } else {
        state_.document = name->second;
    }
    const bool same_room = !known_room_.owner_before(scene.room) && !scene.room.owner_before(known_room_);
    if (scene.file == known_file_ && same_room) return;
    known_room_ = scene.room;
    forget_load_error();
    room_watch_ = FileWatch(scene.room ? scene.room->sources : std::vector<std::filesystem::path>());
    // A room that is still being read again belongs to the scene that has just gone.
    if (purpose_ != Load::scene && purpose_ != Load::relinked_scene) loader_.cancel();
    const bool is_live = !timeline.in_the_past();
    if (is_live) print_warnings(scene.warnings);
    if (std::exchange(known_file_, scene.file) == scene.file) return;
    view_.send_observer_home();
    if (is_live && !scene.file.empty() && !is_built_in(scene.file, stage.asset_folder))
        settings_.note_recent(scene.file);
}

}  // namespace diorama
