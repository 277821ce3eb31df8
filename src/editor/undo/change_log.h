// What the world has reported as changed since the last step of the history. Its cost depends on how much
// changed, not on how large the level is.
#pragma once

#include <map>

#include "world/world.h"

namespace diorama {

/// An object at one moment. Steps go by names, since an object that is brought back has a new id.
struct ObjectRecord {
    Object object;
    std::string parent;
    std::size_t rank = 0;  ///< Its index in `World::objects`.

    static ObjectRecord of(const World& world, const Object& object);
    /// Whether `now` has this pose, these flags and this parent.
    bool matches(const World& world, const Object& now) const;
};

struct ObjectEdit {
    enum class Action { add, change, remove };

    Action action = Action::change;
    ObjectRecord record;                  ///< What the object becomes, or what it is if it is to be removed.
    std::vector<std::string> overlapped;  ///< What it overlapped already when it was recorded.
};

/// What can be undone and is no object. A step holds all of it, so it has to stay small.
struct LevelSettings {
    std::optional<float> frame_yaw;

    static LevelSettings of(const World& world) { return {world.chosen_wall_yaw()}; }
    void apply(World& world) const { world.choose_wall_yaw(frame_yaw); }
    bool operator==(const LevelSettings&) const = default;
};

struct UndoStep {
    std::string name;
    std::vector<ObjectEdit> edits;
    std::optional<LevelSettings> settings;  ///< Set if the step changes them.
};

class ChangeLog {
public:
    /// Forgets all changes, and logs those from now on.
    void restart(const World& world);
    /// Logs nothing until `restart`. Motion in a tick is no edit.
    void pause() { paused_ = true; }
    /// For `World::observe`.
    void note(const World& world, ObjectId id, World::Change change);

    /// Whether an object or a setting differs from what it was.
    bool any(const World& world) const;
    /// The new objects, if it is certain that no other object has changed.
    std::optional<std::span<const ObjectId>> only_added() const;
    /// The step, unnamed, that takes the changes back.
    UndoStep reverse(const World& world) const;

private:
    std::map<ObjectId, ObjectRecord> before_;  ///< Each changed object, as it was before its first change.
    std::vector<ObjectId> added_;
    std::vector<const Object*> old_order_;  ///< Kept at the first removal, which shifts the ranks.
    LevelSettings settings_;
    bool altered_ = false;  ///< An old object has changed, if only a part of the room.
    bool paused_ = true;
};

}  // namespace diorama
