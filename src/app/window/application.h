// The window's logic, with no rendering. `Application` owns the window's parts, and runs commands and ticks
// across them. Each part may use only the parts declared before it.
#pragma once

#include "app/window/background_audit.h"
#include "app/window/document/document.h"
#include "app/window/document/questions.h"
#include "app/window/input/tool_choice.h"
#include "app/window/own_catalogue.h"
#include "app/window/playback/playback.h"
#include "app/window/playback/tour_player.h"

namespace diorama {

class Application {
public:
    /// If `settings_file` is empty, no settings are loaded or saved.
    Application(Session& run, std::filesystem::path settings_file);
    Application(const Application&) = delete;
    Application& operator=(const Application&) = delete;
    ~Application();

    /// Runs a window or session command directly, as a script does.
    Reply execute(std::string_view line);
    /// Runs a command for the user. Unlike `execute`, it asks before work is lost, shows errors, and
    /// remembers changed parameters.
    void run(const Request& request);
    /// Runs a slow command's `prepare` step for part of a frame, and shows its progress. Returns true once
    /// the command is ready to run.
    bool prepare(std::string_view line);
    /// The command that a line calls; null if there is none.
    const Command* command_of(std::string_view line) const;
    /// Handles a file dropped on the window: imports furniture, plays as a character, or opens anything else.
    void take_dropped(const std::string& file);

    /// Call once a frame. Applies a finished load, autosaves, and expires the message.
    void update(double seconds);
    void tick();
    /// Advances a seek until the deadline, or to its end if there is no deadline.
    void continue_seek(std::optional<Timeline::Deadline> deadline = std::nullopt);
    /// Updates every part and requests a redraw. Call after a change that no command has made.
    void refresh();
    /// Opens the welcome screen on the first start, when there is no settings file yet.
    void offer_welcome();
    /// Call before the window closes. Saves the settings, and autosaves work that `quit` has not discarded.
    void shut_down();

    Session& session;
    Simulation& simulation = session.simulation();
    WindowState state;
    Messages messages{state};
    Settings settings;
    WindowView view{session, state};
    UnsavedWork unsaved{session, state, messages, settings.beside("autosave")};
    Questions questions{state, unsaved};
    Document document{session, state, messages, settings, view, unsaved};
    Playback playback{session, state, messages};
    OwnCatalogue catalogue{session, messages, settings.beside("catalogue.json")};
    TourPlayer tour{state, messages, view, unsaved};
    ToolChoice tools{session, state};
    BackgroundAudit audit;
    /// Takes a screenshot of the current view. The main loop sets this, since it owns the renderer.
    std::function<Result<Image>()> take_picture;

private:
    void carry_out(const Request& request);
    void continue_slow_request();
    void use_loaded(Result<Scene> scene);
    void follow_up(const SessionEvent& event);
    /// Releases the keys and buttons that were held when the recording ended.
    void release_controls();
    void tell_of_history(int jumps_before, bool has_branched);
    void resynchronise();
    /// Clears the Scene tab's selection when visibility mode chooses a different object.
    void follow_chosen_object();

    /// A dropped model that is still loading. It may turn out to be a character.
    std::filesystem::path dropped_;
    std::optional<Request> slow_request_;  ///< A slow command that is being prepared.
    std::string known_chosen_;
    double now_ = 0;
};

}  // namespace diorama
