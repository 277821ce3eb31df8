// One run of the sandbox without its window: a simulation, and the timeline that records it. Change the
// simulation through the session, or the timeline misses the change.
#pragma once

#include "sim/timeline/timeline.h"

namespace diorama {

/// What a command did to files or the timeline, for a window to follow up.
struct SessionEvent {
    enum class Kind {
        opened,
        reset,
        saved_level,
        saved_moment,
        packed,
        exported,
        pictured,  ///< A picture or a plan, which cannot be opened again.
        sought,
        replay_started,
        recording_started,
        recording_stopped
    };

    Kind kind = Kind::opened;
    std::filesystem::path file;  ///< The one that is written, if any.
};

class Session {
public:
    /// Starts empty, with every mode off. `pictures` must outlive it.
    Session(const std::filesystem::path& asset_folder, Pictures& pictures, glm::ivec2 picture_size);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// Runs one line of the console. The answer is an object, without `ok`; null for a line with no command.
    Reply execute(std::string_view line);
    void tick();
    // As those of `Simulation`, and recorded.
    Status open(Scene scene);
    Status replace_room(const std::shared_ptr<const Room>& room);
    void set_picture_size(glm::ivec2 size);

    /// Makes this moment the end of the timeline. The edits ahead can then be redone.
    void take_over();
    /// The level with its setup, as it is at the end of the timeline, where it has every edit.
    SceneFile whole_level();

    Simulation& simulation() { return simulation_; }
    const Simulation& simulation() const { return simulation_; }
    Timeline& timeline() { return timeline_; }
    const Timeline& timeline() const { return timeline_; }

    /// Left by the last command that had one, until someone takes it.
    std::optional<SessionEvent> event;
    /// What the command line has set. It wins over the setup of the first level, and of later ones until it
    /// is changed.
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
    /// Replays so many entries in another session.
    LevelState level_after(std::size_t entries) const;

    bool has_opened_ = false;
    Timeline timeline_;
    Simulation simulation_;
};

}  // namespace diorama
