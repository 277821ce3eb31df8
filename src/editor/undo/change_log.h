// Collects the changes that the world reports during one command. Its cost depends on how much changed, not
// on the size of the level.
#pragma once

#include "editor/undo/step.h"

namespace diorama {

class ChangeLog {
public:
    /// Clears the log and starts logging.
    void begin();
    /// Changes made while logging is off count as play, such as a closing portal pushing a body.
    void set_logging(bool on) { logging_ = on; }
    /// Clears the log, and ignores changes until the next `begin`.
    void end() { *this = {}; }
    /// The callback for `World::observe`.
    void note(const World& world, ObjectId id, World::Change change);

    bool any() const { return !touched_.empty(); }
    /// Whether an object with a `Structure` has changed, and whether a wall was added, removed or moved.
    bool any_built() const { return built_; }
    bool any_wall() const { return wall_; }
    /// The old and new AABBs of each changed object that has a `Structure`.
    std::vector<Aabb> built_places(const World& world) const;
    /// The object's pose before the command. Unset if the object has not changed.
    std::optional<Pose> pose_before(ObjectId id) const;
    /// The changes as level edits. For an object that play has moved, only the properties that were set
    /// count.
    std::map<std::string, ObjectEdit> edits(const World& world, Level& level) const;

private:
    struct Touched {
        std::string name;  ///< The name before the command. Empty for a new object.
        PlayedState played;
        bool was_in_body = false;
        bool placed = false;
        bool driven = false;
    };

    class StartFinder;

    void note_removal(const World& world, ObjectId id);

    std::map<ObjectId, Touched> touched_;
    std::vector<ObjectId> added_;
    /// Their indices in `World::objects` before the command, sorted.
    std::vector<std::size_t> removed_ranks_;
    std::vector<Aabb> old_built_places_;
    bool built_ = false;
    bool wall_ = false;
    bool begun_ = false;
    bool logging_ = false;
};

}  // namespace diorama
