// The level that is open: knows its file, reads files in the background, and reads the room again when its
// files change.
#pragma once

#include "app/window/document/file_watch.h"
#include "app/window/document/scene_loader.h"
#include "app/window/document/unsaved_work.h"
#include "app/window/pictures/window_view.h"
#include "app/window/settings.h"

namespace diorama {

/// The present scene runs on while another is read, and stays if that fails.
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
    /// A level with nothing but a floor.
    Status open_new();
    /// A command has opened a level.
    void note_opened();
    /// A command has opened the same level again.
    void note_reset();
    /// The level's file is this one from now on.
    void note_saved(const std::filesystem::path& file);
    /// Reads the room again with another unit or up axis. There must be a room.
    void rescale_room(const RoomUnits& units);
    /// Opens the autosave that a crash has left behind.
    Status recover();
    void cancel_load();

    /// What has been read, once. Hand it to `finish_load` when the session is ready for it.
    std::optional<Result<Scene>> take_loaded() { return loader_.take(); }
    /// True if it has failed for want of a room, which `WindowState::relinking` then names.
    bool finish_load(Result<Scene> scene);
    /// Shows the progress of a load, and looks for changes to the room's files if `may_reload`.
    void update(double now, bool may_reload);
    /// Keeps `WindowState::played` up to date.
    void survey_play();
    /// Follows the session to another scene or room, however that came about.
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
    std::map<std::size_t, WindowState::Document>
        names_;  ///< By `Timeline::loads`, since a branch may drop a load.
    std::filesystem::path being_read_;
    std::filesystem::path known_file_;
    std::weak_ptr<const Room> known_room_;
    FileWatch room_watch_;
    double next_watch_ = 0;
    double next_survey_ = 0;
};

}  // namespace diorama
