// The window without its pixels. It owns the parts, each of which has one job, and runs commands and ticks
// across them. A part uses only those that are declared before it.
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
    /// With no `settings_file`, nothing is remembered.
    Application(Session& run, std::filesystem::path settings_file);
    Application(const Application&) = delete;
    Application& operator=(const Application&) = delete;
    ~Application();

    /// One line of a script: a command of the window's or of the session's.
    Reply execute(std::string_view line);
    /// The same for a person: it asks before work is lost, shows a failure, and remembers a changed
    /// parameter.
    void run(const Request& request);
    /// Works on a slow command for a part of a frame, and shows how far it is. True once it would be quick.
    bool prepare(std::string_view line);
    /// The command that a line calls; null if there is none.
    const Command* command_of(std::string_view line) const;
    /// A file that was dropped on the window: furniture is imported, and anything else is opened.
    void take_dropped(const std::string& file);

    /// Once a frame: takes up a finished load, autosaves, and ages the message.
    void update(double seconds);
    void tick();
    /// Works on a seek until the deadline; with none, until it is done.
    void continue_seek(std::optional<Timeline::Deadline> deadline = std::nullopt);
    /// Brings every part up to date after a change that came from no command, and has the picture drawn
    /// again.
    void refresh();
    /// Opens the welcome screen if the program has never been started with these settings.
    void offer_welcome();
    /// Before the window closes: saves the settings, and autosaves any work that `quit` has not discarded.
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
    /// Of the view that is open. Set by whoever has the pixels.
    std::function<Image()> take_picture;

private:
    void carry_out(const Request& request);
    void continue_slow_request();
    void use_loaded(Result<Scene> scene);
    void follow_up(const SessionEvent& event);
    /// Lets go of the keys and buttons that the recording held where it ended.
    void release_controls();
    void tell_of_history(int jumps_before, bool has_branched);
    void resynchronise();
    /// Ends the Scene tab's selection when visibility mode, which shares it, has chosen something else.
    void follow_chosen_object();

    std::filesystem::path dropped_;  ///< A model that is being read, and may turn out to be a character.
    std::optional<Request> slow_request_;  ///< It is being prepared.
    std::string known_chosen_;
    double now_ = 0;
};

}  // namespace diorama
