// All that the interface shows besides the simulation. It reads both and changes neither: whatever the
// user does to it comes back as console commands.
#pragma once

#include <deque>

#include "sim/session.h"
#include "ui/layout.h"

namespace diorama {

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

/// Of the timeline.
struct TickRange {
    std::int64_t from = 0;
    std::int64_t to = 0;

    bool operator==(const TickRange&) const = default;
};

/// How long something took the last times, the latest last.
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
        /// None, or one to click over each answer: OpenGL's name for it, or 0 until it is drawn.
        std::vector<std::uint32_t> pictures;
        static constexpr float picture_aspect = 4.0F / 3;
    };
    /// The level at the end of the timeline.
    struct Document {
        std::filesystem::path origin;  ///< What it was opened from.
        std::filesystem::path file;  ///< Where Ctrl+S writes it. Empty for a bare room, or what is built in.

        const std::filesystem::path& shown_file() const { return file.empty() ? origin : file; }
        std::string name() const;
    };
    /// A missing file that the browser looks for.
    struct Relinking {
        std::filesystem::path missing;
        std::string command;  ///< The file that is chosen follows it.
    };
    struct Loading {
        std::string file;
        std::string stage;
        std::optional<float> fraction = 0;  ///< Unset where the size of the stage is not known.
    };
    struct Hint {
        std::string keys;
        std::string help;

        bool operator==(const Hint&) const = default;
    };
    struct Touring {
        std::string title;
        std::string caption;
        float progress = 0;
    };
    struct Comparing {
        struct Row {
            std::string label;
            std::array<std::string, 2> values;
            std::optional<std::size_t> better;

            bool operator==(const Row&) const = default;
        };

        TickRange span;
        std::int64_t now = 0;
        std::string pinned = "now";  ///< What A was made from.
        std::array<std::string, 2> differences;
        std::vector<Row> rows;
        bool measuring = true;  ///< The rows are out of date.
        bool rewinding = true;
        bool has_pictures = false;  ///< Not until it has first got to the start.

        bool operator==(const Comparing&) const = default;
    };
    struct PlanView {
        std::shared_ptr<const Plan> plan;  ///< Null until it has been worked out.
        Pose frame;                        ///< Its X and Z are the plan's X and Y.
        std::vector<DebugLine> lines;      ///< The picture's, which go over the drawing.
    };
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
    std::optional<FileAction> browsing;
    bool observing = false;
    bool split = false;  ///< While observing, the two pictures stand side by side.
    bool plan = false;   ///< The observer is on, and looks straight down without perspective.
    PlanView plan_view;
    bool furnishing = false;             ///< Placement is on.
    std::optional<std::size_t> example;  ///< The open one's index in `visibility_examples`.
    Camera observer;
    bool mouse_captured = false;
    bool pointing = false;     ///< The next click in the picture selects.
    std::string pointing_for;  ///< If set, that click runs this instead, with its ray after it.
    std::string selected;      ///< An object's name, or empty.

    std::optional<Question> question;  ///< Until it is answered, the keys and the mouse do nothing else.
    std::optional<Touring> tour;
    std::optional<Comparing> comparing;
    std::vector<TickRange> walks;
    std::optional<float> recorded_aspect;  ///< The past keeps the shape that its picture had.
    Thumbnails* thumbnails = nullptr;

    Document document;
    bool unsaved = false;
    std::string played;  ///< What play has changed, such as "3 objects"; empty for nothing.
    Relinking relinking;
    std::string image_command;  ///< The image that is chosen in the browser follows it.
    std::optional<Loading> loading;
    std::optional<Loading> preparing;  ///< A slow command, by its verb. Resetting this gives it up.
    std::string load_error;            ///< Why the last load failed, if it did.
    std::string shader_error;          ///< Stays over the picture until the shaders compile again.
    std::vector<std::filesystem::path> recent_files;
    std::vector<std::string> tunings;  ///< Their names.

    std::optional<Report::Line> message;  ///< Shown over the picture for a few seconds.
    std::deque<Report::Line> log;         ///< The console's.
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
    float resolution = 1;  ///< Of the 3D picture, as a fraction of the window's.

    std::vector<Command> commands;  ///< The window's own, beside the simulation's.
    std::vector<KeyBinding> keys;
    std::vector<KeyBinding> gestures;  ///< Held keys and drags, for the help. They run no one command.

    std::vector<Control> controls;  ///< Of the interface's last pass.
    // Each counts up, so that whoever draws can tell that the picture, or only the interface, may differ.
    std::uint64_t scene_changes = 0;
    std::uint64_t interface_changes = 0;
    bool quitting = false;

    bool owns(const KeyBinding* binding) const;
    /// Opens or closes the file browser, and frees the mouse.
    void browse(std::optional<FileAction> action);
};

struct Request {
    std::string command;
    bool typed = false;  ///< Its answer belongs in the console.
};

struct UiContext {
    const Session& session;
    const WindowState& window;
    std::vector<Request>& requests;
    const Simulation& simulation = session.simulation();

    /// It runs once the interface has been drawn, so nothing changes under it meanwhile.
    template <typename... Args>
    void run(fmt::format_string<Args...> format, Args&&... args) const {
        requests.push_back({fmt::format(format, std::forward<Args>(args)...)});
    }
};

/// The storey that the doll's-house view shows, from 0.
std::size_t shown_storey(const Simulation& simulation, const RoomSurvey& survey);

/// The mode that reports on what is on screen, while it is on: the panel shows coverage under it.
bool shows_coverage(const Section& section);

/// What is written over the picture: the modes' refusals, and the window's message.
std::vector<Report::Line> notices(const Session& session, const WindowState& window);

/// The window's commands and the simulation's, by verb.
std::vector<const Command*> all_commands(const Simulation& simulation, const WindowState& window);

}  // namespace diorama
