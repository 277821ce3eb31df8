#include "app/window/document.h"

#include <cassert>

#include "app/output.h"
#include "core/json.h"
#include "formats/text_file.h"

namespace diorama {

void Document::forget_load_error() {
    if (state_.message && state_.message->text == state_.load_error) state_.message.reset();
    state_.load_error.clear();
}

void Document::start_load(Load purpose, const std::filesystem::path& file, SceneLoader::Work work) {
    purpose_ = purpose;
    state_.loading = {path_text(file.filename())};
    forget_load_error();
    loader_.start(std::move(work));
}

void Document::open(const std::filesystem::path& file, const RoomUnits& units) {
    const std::filesystem::path assets = session_.simulation().stage().asset_folder;
    start_load(Load::scene, file,
               [=](Progress* progress) { return load_scene(file, units, assets, progress); });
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

Status Document::restart() {
    const Simulation& simulation = session_.simulation();
    std::vector<std::string> set_up;
    for (const Object* object : simulation.stage().world.objects()) {
        if (object->kind != Kind::part) continue;
        if (!object->flags.shown) set_up.push_back(fmt::format("flag {} shown off", as_word(object->name)));
        if (!object->flags.solid) set_up.push_back(fmt::format("flag {} solid off", as_word(object->name)));
    }
    Scene scene = simulation.scene();
    scene.content.spawn = simulation.capture().spawn;
    if (Status opened = session_.open(std::move(scene)); !opened) return opened;
    for (const std::string& command : set_up) {
        if (const Reply reply = session_.execute(command); !reply) return reply.error();
    }
    unsaved_.note_restart();
    return {};
}

Status Document::use_loaded(Scene scene) {
    if (purpose_ == Load::scene) {
        Status opened = session_.open(std::move(scene));
        if (opened) unsaved_.clear();
        return opened;
    }
    if (purpose_ == Load::recovery) {
        if (unsaved_.left_behind() == nullptr) return {};
        scene.file = unsaved_.left_behind()->origin();
        if (Status opened = session_.open(std::move(scene)); !opened) return opened;
        unsaved_.adopt_left_behind();
        messages_.say("Recovered. Save the scene to keep it.", Report::Severity::good);
        return {};
    }
    if (Status replaced = session_.replace_room(scene.room); !replaced) return replaced;
    unsaved_.note_new_room();
    if (purpose_ == Load::changed_room) {
        messages_.say(fmt::format("Reloaded {}", path_text(scene.room->file.filename())),
                      Report::Severity::good);
    } else {
        view_.send_observer_home();
    }
    return {};
}

void Document::finish_load(Result<Scene> scene) {
    const Status status = scene ? use_loaded(std::move(*scene)) : scene.error();
    if (status) return;
    state_.load_error = status.error().message;
    messages_.say(state_.load_error, Report::Severity::bad);
}

void Document::update(double now, bool may_reload) {
    constexpr double seconds_between_watches = 0.4;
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
    const bool same_room = !known_room_.owner_before(scene.room) && !scene.room.owner_before(known_room_);
    if (scene.file == known_file_ && same_room) return;
    known_room_ = scene.room;
    forget_load_error();
    room_watch_ = FileWatch(scene.room ? scene.room->sources : std::vector<std::filesystem::path>());
    // A room that is still being read again belongs to the scene that has just gone.
    if (purpose_ != Load::scene) loader_.cancel();
    const bool is_live = !session_.timeline().in_the_past();
    if (is_live) print_warnings(scene.warnings);
    if (std::exchange(known_file_, scene.file) == scene.file) return;
    view_.send_observer_home();
    if (is_live && !scene.file.empty() && scene.file != apartment_file(stage.asset_folder))
        settings_.note_recent(scene.file);
}

}  // namespace diorama
