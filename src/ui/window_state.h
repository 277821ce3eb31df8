// The state that the UI shows, apart from the simulation. The UI only reads both: every user action becomes a
// console command.
#pragma once

#include <deque>

#include "sim/session.h"
#include "ui/built_in_levels.h"
#include "ui/layout.h"

namespace diorama {

/// What the file dialog is open for.
enum class FileAction {
    open,
    save,
    export_obj,
    import_items,
    record,
    pack,
    relink,
    character,
    image,
    plan,
    picture,
    tuning
};

/// A range of ticks on the timeline.
struct TickRange {
    std::int64_t from = 0;
    std::int64_t to = 0;

    bool operator==(const TickRange&) const = default;
};

/// The most recent durations of a repeated job, oldest first.
struct Timings {
    static constexpr std::size_t most_kept = 120;
    std::vector<float> milliseconds;

    void add(double seconds);
};

class Thumbnails;
struct Plan;

struct WindowState {
    struct Question {
        std::string title;
        std::string text;
        std::vector<Report::Button> answers;
        /// Empty, or an OpenGL texture to click above each answer. A texture is 0 until it is rendered.
        std::vector<std::uint32_t> pictures;
        static constexpr float picture_aspect = 4.0F / 3;
    };
    /// The files of the open level. If the timeline spans several levels, this describes the last.
    struct Document {
        std::filesystem::path origin;  ///< The file that the level was opened from.
        std::filesystem::path file;  ///< Where Ctrl+S saves. Empty for a bare model file or a built-in level.

        const std::filesystem::path& shown_file() const { return file.empty() ? origin : file; }
        std::string name() const;
    };
    /// A missing file that the user is locating with the file dialog.
    struct Relinking {
        std::filesystem::path missing;
        std::string command;  ///< The command to run, with the chosen path appended.
    };
    struct Loading {
        std::string file;
        std::string stage;
        std::optional<float> fraction = 0;  ///< The stage's progress; unset if it is unknown.
    };
    struct Hint {
        std::string keys;
        std::string help;
        bool pinned = false;  ///< Shown at the right end of the bar, even if other hints do not fit.

        bool operator==(const Hint&) const = default;
    };
    /// A button of the toolbar, which decides what a click in the picture does.
    struct Tool {
        std::string_view name;  ///< The name that the `use_tool` command takes.
        std::string_view label;
        std::string_view help;
        /// The left button has a use for as long as the mode is on, and not only during one job.
        bool lasting = true;

        bool operator==(const Tool&) const = default;
    };
    struct Touring {
        std::string title;
        std::string caption;
        float progress = 0;
    };
    /// What the UI shows of the A/B camera comparison.
    struct Comparing {
        struct Row {
            std::string label;
            std::array<std::string, 2> values;
            std::optional<std::size_t> better;

            bool operator==(const Row&) const = default;
        };

        TickRange span;
        std::int64_t now = 0;
        std::string pinned = "now";  ///< The source of camera A's parameters.
        std::array<std::string, 2> differences;
        std::vector<Row> rows;
        bool measuring = true;  ///< True while `rows` is out of date.
        bool rewinding = true;
        bool has_pictures = false;  ///< False until the first rewind to the span's start is done.

        bool operator==(const Comparing&) const = default;
    };
    struct PlanView {
        std::shared_ptr<const Plan> plan;  ///< Null until it has been computed.
        Pose frame;                        ///< Its X and Z axes are the plan's X and Y.
        std::vector<DebugLine> lines;      ///< The frame's debug lines, drawn over the plan.
    };
    /// An object in view, and how much of it is visible.
    struct Seen {
        std::string name;
        std::optional<Coverage> coverage;  ///< Unset until it is measured.
    };
    static constexpr std::size_t most_seen = 6;

    Layout layout;
    bool panel_open = true;
    bool console_open = false;
    bool help_open = false;
    bool hints_shown = true;
    bool timeline_open = false;
    bool welcome_open = false;
    std::array<std::uint32_t, built_in_levels.size()> level_pictures{};  ///< OpenGL textures, or 0.
    std::vector<Tool> tools;
    std::string_view tool;  ///< The name of the active tool.
    std::optional<FileAction> browsing;
    bool observing = false;
    bool split = false;  ///< Whether the observer and the game camera are shown side by side.
    bool plan = false;   ///< Whether the observer shows the top-down orthographic plan view.
    PlanView plan_view;
    bool furnishing = false;             ///< Whether placement mode is on.
    std::optional<std::size_t> example;  ///< The index in `visibility_examples` of the open example.
    Camera observer;
    bool mouse_captured = false;
    bool pointing = false;     ///< Whether the next click in the picture selects an object.
    std::string pointing_for;  ///< If set, that click runs this command instead, with its ray appended.
    std::string selected;      ///< The selected object's name, or empty.

    std::optional<Question> question;  ///< A modal dialog. It blocks other input until it is answered.
    std::optional<Touring> tour;
    std::optional<Comparing> comparing;
    std::vector<TickRange> walks;
    std::optional<float> recorded_aspect;  ///< The recorded aspect ratio, which a replay keeps.
    Thumbnails* thumbnails = nullptr;

    Document document;
    bool unsaved = false;
    std::string played;  ///< What play has changed in the level, such as "3 objects"; may be empty.
    Relinking relinking;
    std::string image_command;  ///< The command to run with the image chosen in the file dialog.
    std::optional<Loading> loading;
    /// The progress of a slow command, whose verb is in `file`. Resetting this cancels the command.
    std::optional<Loading> preparing;
    std::string load_error;     ///< Why the last load failed, if it did.
    std::string picture_error;  ///< A shader error or a lack of memory. Shown until it is fixed.
    std::vector<std::filesystem::path> recent_files;
    std::vector<std::string> tunings;  ///< The names of the saved tunings.

    std::optional<Report::Line> message;  ///< Shown over the picture for a few seconds.
    std::deque<Report::Line> log;         ///< The console's log.
    std::size_t lines_logged = 0;
    std::vector<Hint> hints;
    vec2 pointer{-1};
    std::optional<vec2> aim;  ///< The crosshair, while the mouse is captured.
    std::vector<Seen> seen;
    Report audit;  ///< Shown under the mode that has `Mode::Tools::camera`.

    std::string device;
    Timings frame_times;
    Timings tick_times;
    std::uint64_t pictures_drawn = 0;
    float resolution = 1;  ///< The 3D render scale, as a fraction of full resolution.

    std::vector<Command> commands;  ///< The window's commands. The simulation has its own table.
    std::vector<KeyBinding> keys;
    std::vector<KeyBinding> gestures;  ///< Held keys and drags, listed in the help. They have no command.

    std::vector<Control> controls;  ///< The controls that were visible in the last UI pass.
    // Change counters. The first tells the main loop to redraw the 3D picture, and the second only the UI.
    std::uint64_t scene_changes = 0;
    std::uint64_t interface_changes = 0;
    bool quitting = false;

    /// Whether `binding` is one of the window's `keys`, and not the simulation's.
    bool owns(const KeyBinding* binding) const;
    /// Null if the toolbar has no such tool.
    const Tool* find_tool(std::string_view name) const;
    bool has_lasting_tool(const Mode& mode) const;
    /// Opens or closes the file browser, and frees the mouse.
    void browse(std::optional<FileAction> action);
};

/// A console command that the user has issued.
struct Request {
    std::string command;
    bool typed = false;  ///< Whether it was typed in the console, which then shows the reply.
};

/// What UI code can read, and the queue for the commands that it issues.
struct UiContext {
    const Session& session;
    const WindowState& window;
    std::vector<Request>& requests;
    const Simulation& simulation = session.simulation();

    /// Queues a command. It runs after the UI pass, so the state does not change during the pass.
    template <typename... Args>
    void run(fmt::format_string<Args...> format, Args&&... args) const {
        requests.push_back({fmt::format(format, std::forward<Args>(args)...)});
    }
};

/// The zero-based index of the storey that the observer's cutaway view shows.
std::size_t shown_storey(const Simulation& simulation, const RoomSurvey& survey);

/// Whether this section is an enabled mode whose page lists how much of each nearby object is visible.
bool shows_coverage(const Section& section);

/// The lines to show over the picture: the modes' notices, replay and shader errors, and the window's
/// message.
std::vector<Report::Line> notices(const Session& session, const WindowState& window);

/// The window's and the simulation's commands, sorted by verb.
std::vector<const Command*> all_commands(const Simulation& simulation, const WindowState& window);

/// The section of the mode with this name. Null if that mode is off, or if the name is the plain tool's.
const Section* mode_named(const Simulation& simulation, std::string_view name);

}  // namespace diorama
