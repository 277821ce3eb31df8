// One step of the history: what an edit changed in the level, by the objects' names.
#pragma once

#include "editor/level/level.h"
#include "formats/recording/recording.h"

namespace diorama {

/// Where play had taken an object when it was edited. An undo puts it back there, and not at its start.
struct PlayedState {
    Pose pose;
    vec3 velocity{0};
    vec3 spin{0};
    float scale = 1;
    std::optional<std::size_t> rank;  ///< Its index in `World::objects`, if it was removed.
};

struct ObjectEdit {
    std::optional<Level::Entry> before;  ///< Unset: it is added.
    std::optional<Level::Entry> after;   ///< Unset: it is removed.
    std::optional<PlayedState> played;   ///< Goes with `before`.
};

/// A tick of one play of the level. A restart begins the next play.
struct Moment {
    int play = 0;
    std::int64_t tick = 0;
};

struct Step {
    std::string name;   ///< Of its subject, such as "stool_1".
    std::string label;  ///< For people, such as "move stool_1".
    Moment made;
    int played_in = 0;  ///< The play that the edits' `played` is of.
    std::map<std::string, ObjectEdit> edits;
    /// Each holds only the settings that the step changes.
    LevelSettings settings_before;
    LevelSettings settings_after;

    /// Leaves out the settings that are the same in both.
    void set_settings(LevelSettings before, LevelSettings after);
    /// Drops the edits that change nothing, and names the step by what is left. A `name` that it has stays.
    void tidy();
    bool empty() const { return edits.empty() && settings_before == settings_after; }
    bool rescales_room() const { return settings_before.room_units != settings_after.room_units; }
    /// The names of the modes whose data it changes.
    std::vector<std::string> changed_modes() const;
};

Step reversed(Step step);
/// The step that makes one level of the other.
Step difference(const Level& before, const Level& after);
void apply_to_level(const Step& step, Level& level);
/// Gives an object another name wherever the step has it.
void rename_in(Step& step, const std::string& name, const std::string& new_name);

/// As a recording keeps it, and back.
recorded::LaterEdits::Edit recorded_form(const Step& step);
Step step_from(const recorded::LaterEdits::Edit& edit);

}  // namespace diorama
