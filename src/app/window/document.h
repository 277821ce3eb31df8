// The scene that is open: reads files in the background, and reads the room again when its files change.
#pragma once

#include "app/window/file_watch.h"
#include "app/window/scene_loader.h"
#include "app/window/settings.h"
#include "app/window/unsaved_work.h"
#include "app/window/window_view.h"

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

    void open(const std::filesystem::path& file, const RoomUnits& units = {});
    /// Reads the room again with another unit or up axis. There must be a room.
    void rescale_room(const RoomUnits& units);
    /// Opens the autosave that a crash has left behind.
    Status recover();
    void cancel_load();
    /// As `reset`, but keeps the start and the room's parts that were taken away.
    Status restart();

    /// What has been read, once. Hand it to `finish_load` when the session is ready for it.
    std::optional<Result<Scene>> take_loaded() { return loader_.take(); }
    void finish_load(Result<Scene> scene);
    /// Shows the progress of a load, and looks for changes to the room's files if `may_reload`.
    void update(double now, bool may_reload);
    /// Follows the session to another scene or room, however that came about.
    void notice_new_scene();

private:
    enum class Load { scene, changed_room, rescaled_room, recovery };

    void start_load(Load purpose, const std::filesystem::path& file, SceneLoader::Work work);
    void reload_room(Load purpose, const RoomUnits& units);
    Status use_loaded(Scene scene);
    void forget_load_error();

    Session& session_;
    WindowState& state_;
    Messages& messages_;
    Settings& settings_;
    WindowView& view_;
    UnsavedWork& unsaved_;
    SceneLoader loader_;
    Load purpose_ = Load::scene;
    std::filesystem::path known_file_;
    std::weak_ptr<const Room> known_room_;
    FileWatch room_watch_;
    double next_watch_ = 0;
};

}  // namespace diorama
