// One undo step: what an edit changed in the level, keyed by object name.
#pragma once

#include "editor/level/level.h"
#include "formats/recording/recording.h"

namespace diorama {

/// An object's state in play when it was edited. Undo returns it to this state, not to its starting position.
struct PlayedState {
    Pose pose;
    vec3 velocity{0};
    vec3 spin{0};
    float scale = 1;
    std::optional<std::size_t> rank;  ///< Its index in `World::objects`, if it was removed.
};

struct ObjectEdit {
    std::optional<Level::Entry> before;  ///< Unset if the edit adds the object.
    std::optional<Level::Entry> after;   ///< Unset if the edit removes the object.
    std::optional<PlayedState> played;   ///< The state in play that goes with `before`.
};

/// A tick within one play of the level. Each restart begins a new play.
struct Moment {
    int play = 0;
    std::int64_t tick = 0;
};

struct Step {
    std::string name;   ///< The step's subject, such as "stool_1".
    std::string label;  ///< For the user, such as "move stool_1".
    Moment made;
    int played_in = 0;  ///< The play that each edit's `played` refers to.
    std::map<std::string, ObjectEdit> edits;
    /// Each holds only the settings that the step changes.
    LevelSettings settings_before;
    LevelSettings settings_after;

    /// Stores only the settings that differ between the two.
    void set_settings(LevelSettings before, LevelSettings after);
    /// Drops edits that change nothing, and names the step after the remaining ones. An existing `name` is
    /// kept.
    void tidy();
    bool empty() const { return edits.empty() && settings_before == settings_after; }
    bool rescales_room() const { return settings_before.room_units != settings_after.room_units; }
    /// The names of the modes whose data it changes.
    std::vector<std::string> changed_modes() const;
};

Step reversed(Step step);
/// The step that turns `before` into `after`.
Step difference(const Level& before, const Level& after);
void apply_to_level(const Step& step, Level& level);
/// Renames an object throughout the step.
void rename_in(Step& step, const std::string& name, const std::string& new_name);

/// Convert a step to and from the form that a recording stores.
recorded::LaterEdits::Edit recorded_form(const Step& step);
Step step_from(const recorded::LaterEdits::Edit& edit);

}  // namespace diorama
