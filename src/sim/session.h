// One run of the sandbox without its window: a simulation, and the timeline that records it. Always change
// the simulation through the session, or the change is not recorded.
#pragma once

#include "sim/timeline/timeline.h"

namespace diorama {

/// Tells the window what a command did to files or to the timeline.
struct SessionEvent {
    enum class Kind {
        opened,
        reset,
        saved_level,
        saved_moment,
        packed,
        exported,
        pictured,  ///< Wrote a picture or a plan, which cannot be reopened.
        sought,
        replay_started,
        recording_started,
        recording_stopped
    };

    Kind kind = Kind::opened;
    std::filesystem::path file;  ///< The file written, if any.
};

class Session {
public:
    /// Starts empty, with every mode off. `pictures` must outlive the session.
    Session(const std::filesystem::path& asset_folder, Pictures& pictures, glm::ivec2 picture_size);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// Runs one console line. The answer is a JSON object without the `ok` field, or null if the line has no
    /// command.
    Reply execute(std::string_view line);
    void tick();
    // These call the `Simulation` functions of the same names, and record the change.
    Status open(Scene scene);
    Status replace_room(const std::shared_ptr<const Room>& room);
    void set_picture_size(glm::ivec2 size);

    /// Makes this moment the end of the timeline. Edits from the dropped future become available to redo.
    void take_over();
    /// The level and its setup as of the end of the timeline, so with every edit.
    SceneFile whole_level();

    Simulation& simulation() { return simulation_; }
    const Simulation& simulation() const { return simulation_; }
    Timeline& timeline() { return timeline_; }
    const Timeline& timeline() const { return timeline_; }

    /// The most recent event. It stays set until a caller clears it.
    std::optional<SessionEvent> event;
    /// Settings from the command line. They override the first level's setup, and those of later levels until
    /// the user changes them.
    struct Given {
        std::optional<std::vector<std::string>> modes;
        ParameterValues parameters;
    } given;
    /// A window's own commands, which `help` lists too.
    std::span<const Command> window_commands;

private:
    Reply run_and_record(const Call& call, std::string_view line);
    void overrule(SceneSetup& setup) const;
    void prepare_branch();
    /// The level after the first `entries` timeline entries, found by replaying them in another session.
    LevelState level_after(std::size_t entries) const;

    bool has_opened_ = false;
    Timeline timeline_;
    Simulation simulation_;
};

}  // namespace diorama
