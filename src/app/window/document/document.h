// The open level as a document. Tracks its file, loads files in the background, and hot-reloads the room when
// its files change.
#pragma once

#include "app/window/document/file_watch.h"
#include "app/window/document/scene_loader.h"
#include "app/window/document/unsaved_work.h"
#include "app/window/pictures/window_view.h"
#include "app/window/settings.h"

namespace diorama {

/// The current scene keeps running while another loads, and stays open if the load fails.
class Document {
public:
    Document(Session& session, WindowState& state, Messages& messages, Settings& settings, WindowView& view,
             UnsavedWork& unsaved)
        : session_(session),
          state_(state),
          messages_(messages),
          settings_(settings),
          view_(view),
          unsaved_(unsaved) {}

    void open(const std::filesystem::path& file, LoadOptions options = {});
    /// Opens a new level that has only a floor.
    Status open_new();
    /// Call after a command has opened a level.
    void note_opened();
    /// Call after a command has reopened the same level.
    void note_reset();
    /// Call after the level has been saved. `file` becomes the level's file.
    void note_saved(const std::filesystem::path& file);
    /// Reloads the room with another unit or up axis. The scene must have a room.
    void rescale_room(const RoomUnits& units);
    /// Opens the autosave that a crash has left behind.
    Status recover();
    void cancel_load();

    /// Returns a finished load, once. Pass it to `finish_load` when the session is ready for it.
    std::optional<Result<Scene>> take_loaded() { return loader_.take(); }
    /// Opens the loaded scene, or shows the error. Returns true if the level's room file is missing;
    /// `WindowState::relinking` then names that file.
    bool finish_load(Result<Scene> scene);
    /// Updates the load's progress. If `may_reload` is set, also checks the room's files for changes.
    void update(double now, bool may_reload);
    /// Keeps `WindowState::played` up to date.
    void survey_play();
    /// Updates the document if the session's scene or room has changed, for example by a load or a seek.
    void notice_new_scene();

private:
    enum class Load { scene, relinked_scene, changed_room, rescaled_room, recovery };

    void start_load(Load purpose, const std::filesystem::path& file, SceneLoader::Work work);
    void reload_room(Load purpose, const RoomUnits& units);
    Status use_loaded(Scene scene);
    Status open_scene(Scene scene);
    void take_name();
    void forget_load_error();

    Session& session_;
    WindowState& state_;
    Messages& messages_;
    Settings& settings_;
    WindowView& view_;
    UnsavedWork& unsaved_;
    SceneLoader loader_;
    Load purpose_ = Load::scene;
    /// The document after each load, keyed by `Timeline::loads`. Branching the timeline may drop a later
    /// load.
    std::map<std::size_t, WindowState::Document> names_;
    std::filesystem::path being_read_;
    std::filesystem::path known_file_;
    std::weak_ptr<const Room> known_room_;
    FileWatch room_watch_;
    double next_watch_ = 0;
    double next_survey_ = 0;
};

}  // namespace diorama
