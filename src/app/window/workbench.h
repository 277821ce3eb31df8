// The window without its pixels: the simulation, what the interface shows beside it, the observer, and
// the files that are open. Keys, the panel and the console all reach it as commands.
#pragma once

#include "app/window/autosave.h"
#include "app/window/background_audit.h"
#include "app/window/file_watch.h"
#include "app/window/saved_settings.h"
#include "app/window/scene_loader.h"
#include "app/window/unsaved_work.h"
#include "app/window/walk_log.h"
#include "techniques/camera/orbit_camera.h"
#include "ui/window_state.h"

namespace diorama {

class CameraComparison;
class Tour;
struct TourCue;

class Workbench {
public:
    /// With no `settings_file`, nothing is remembered.
    Workbench(Simulation& simulation, std::filesystem::path settings_file);
    Workbench(const Workbench&) = delete;
    Workbench& operator=(const Workbench&) = delete;

    /// One line: a command of the window's or of the simulation's.
    Reply execute(std::string_view line);
    /// The same for a person: a failure shows over the picture, what was typed goes in the log,
    /// a changed parameter is remembered, and there is a question before unsaved work is dropped.
    void run(const Request& request);
    /// Shows a message for a few seconds, and logs it.
    void say(std::string text, Report::Severity severity);

    /// Reads in the background. The present scene runs on meanwhile, and stays if that fails.
    void open(const std::filesystem::path& file, const RoomUnits& units = {});
    /// A file that was dropped on the window: furniture is imported, and anything else is opened.
    void take_dropped(const std::string& file);
    /// One tick of the simulation, after what the tour has to do in it.
    void tick();
    /// Works on a seek, or on the comparison's figures, until the deadline; with none, until it is done.
    void catch_up(std::optional<Timeline::Deadline> deadline);
    /// Drops the recorded future for a person who wants to play. False if it has to ask first, or compares.
    bool take_over();
    /// The timeline has just opened a recording.
    void note_replay();
    /// Takes up a finished load, looks for changed files, and ages the message.
    void update(double seconds);
    /// Writes the changed parameters now, and not when `update` would.
    void save_tuned();
    /// The same for unsaved work. With none, or after `quit`, it removes the autosave.
    void autosave();
    /// Asks what to do with the work that a crash has left behind, if there is any.
    void offer_recovery();
    UnsavedWork& unsaved() { return unsaved_; }
    void set_guides(std::vector<WindowState::Hint> hints, std::optional<vec2> crosshair);
    void resize(vec2 window_size, float scale);

    Simulation& simulation() const { return simulation_; }
    WindowState& state() { return state_; }
    const WindowState& state() const { return state_; }
    OrbitCamera& observer() { return observer_; }
    Camera observer_camera() const;
    /// Through a pixel of the window, by whichever camera's picture is there.
    Ray ray_at(vec2 pixel) const;

    /// Each counts up, so that whoever draws can tell that the picture, or only the interface, may differ.
    std::uint64_t scene_changes() const { return scene_changes_; }
    std::uint64_t interface_changes() const { return interface_changes_; }
    bool auditing() const { return audit_.running(); }
    bool touring() const { return tour_ != nullptr; }
    bool catching_up() const;
    /// The timeline has a future, or is on its way to another tick.
    bool in_the_past() const;
    /// Whether this command does more than tune, look or move in time.
    bool drops_future(std::string_view line) const;
    const CameraComparison* comparison() const { return comparison_.get(); }
    bool quitting() const { return quitting_; }

private:
    enum class Load { scene, changed_room, rescaled_room, recovery };

    /// What one of the window's own commands has to do with the game.
    enum class Bearing {
        none,   ///< So it need not wait for a seek to end.
        view,   ///< Nor need this, but it wants the picture back from a comparison.
        reads,  ///< It may tune or step too, but leaves the recorded future alone.
        plays,  ///< It drops that future.
        works,  ///< So does this, and it changes the scene without coming back to `execute`.
    };
    void declare(Bearing bearing, Command command);
    /// Nothing for a verb of the simulation's.
    std::optional<Bearing> bearing_of(std::string_view verb) const;

    // In workbench_commands.cpp.
    void declare_view_commands();
    void declare_file_commands();
    Reply show(const Arguments& args);
    Reply observe(const Arguments& args);
    Reply show_plan(const Arguments& args);
    Reply toggle_mode(const Arguments& args);
    Reply highlight(const Arguments& args);
    Reply reread(const Arguments& args);
    Reply start_here();
    Reply restart();
    Reply describe() const;
    Reply back_out();

    // In workbench_keys.cpp.
    void declare_keys();

    // In workbench_keeping.cpp.
    void declare_keeping_commands();
    std::filesystem::path autosave_folder() const;
    void ask(WindowState::Question question);
    bool asks_first(const std::string& line);
    Reply answer(const std::string& choice);
    void go_on_after_saving();
    Reply recover();
    Status finish_recovery(Scene scene);
    void keep_work();

    // In workbench_tour.cpp.
    Reply switch_tour(const Arguments& args);
    Reply start_tour();
    Status show_cue(const TourCue& cue);
    void end_tour();

    // In workbench_timeline.cpp.
    void declare_timeline_commands();
    Reply scrub(const Arguments& args);
    Reply compare(const Arguments& args);
    void end_comparison();
    void finish_seeking_for(std::string_view verb);
    void note_command(std::string_view verb, std::string_view first_word);
    void follow_timeline();
    void tick_simulation();
    /// Of the keys and buttons that the recording held when it ended.
    void let_go();
    bool work_lies_ahead() const;

    // In workbench_items.cpp.
    void open_own_items();
    Reply add_items(const Arguments& args);

    // In workbench_settings.cpp.
    void read_saved_settings();
    void list_settings();
    Status remember(const std::function<void(SavedSettings&)>& change);
    void note_recent(const std::filesystem::path& file);
    void note_tuned(std::span<const vec3> values_before);
    Reply use_tuning(const Arguments& args);

    Reply help(std::string_view line, std::string_view verb);
    void log(Report::Line line);
    void forget_load_error();
    void start_load(Load purpose, const std::filesystem::path& file, SceneLoader::Work work);
    void reload_room(Load purpose, const RoomUnits& units);
    Status finish_load(Result<Scene> scene);
    void notice_new_scene();
    void send_observer_home();

    Simulation& simulation_;
    WindowState state_;
    std::map<std::string_view, Bearing> bearings_;  ///< By verb.
    OrbitCamera observer_;
    bool quitting_ = false;
    std::uint64_t scene_changes_ = 0;
    std::uint64_t interface_changes_ = 0;

    std::filesystem::path settings_file_;
    SavedSettings settings_;
    bool own_items_opened_ = false;
    ParameterValues tuned_;  ///< Not saved yet. Empty text for one that is back at its default.
    double save_tuned_at_ = 0;
    std::filesystem::path known_file_;
    std::weak_ptr<const Room> known_room_;
    FileWatch room_watch_;
    Load load_purpose_ = Load::scene;
    SceneLoader loader_;
    BackgroundAudit audit_;
    std::shared_ptr<Tour> tour_;

    WalkLog walk_log_{simulation_, state_.walks};
    std::shared_ptr<CameraComparison> comparison_;
    bool paused_before_comparing_ = false;
    bool watches_replay_ = false;
    std::uint64_t known_restarts_ = 0;
    std::string known_difference_;
    std::filesystem::path recorded_file_;

    UnsavedWork unsaved_;
    std::int64_t last_work_tick_ = 0;  ///< Of the timeline.
    std::string held_back_;  ///< The command that waits for an answer, or for the scene to be saved.
    std::unique_ptr<Autosave> autosave_;
    std::unique_ptr<Autosave> left_behind_;
    WorkMark autosaved_;
    double next_autosave_ = 0;

    double now_ = 0;
    double next_watch_ = 0;
    double message_seconds_ = 0;  ///< Left for the message. They stand still while a scene is read.
};

}  // namespace diorama
