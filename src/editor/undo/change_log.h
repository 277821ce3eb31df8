// What the world has reported as changed during one command. Its cost depends on how much changed, not on how
// large the level is.
#pragma once

#include "editor/undo/step.h"

namespace diorama {

class ChangeLog {
public:
    /// Forgets all changes, and logs those from now on.
    void begin();
    /// What changes while it is off is play, such as a body that a closing portal moves.
    void set_logging(bool on) { logging_ = on; }
    /// Until the next `begin`, nothing is known of changes.
    void end() { *this = {}; }
    /// For `World::observe`.
    void note(const World& world, ObjectId id, World::Change change);

    bool any() const { return !touched_.empty(); }
    /// Whether something with a `Structure` is among them, and whether a wall has come, gone or moved.
    bool any_built() const { return built_; }
    bool any_wall() const { return wall_; }
    /// Around each of those that has a `Structure`, both where it was and where it is.
    std::vector<Aabb> built_places(const World& world) const;
    /// Where it was before the command; nothing if it is not among them.
    std::optional<Pose> pose_before(ObjectId id) const;
    /// The changes as edits of the level. Of an object that play has moved, only what was set counts.
    std::map<std::string, ObjectEdit> edits(const World& world, Level& level) const;

private:
    struct Touched {
        std::string name;  ///< Before the command; empty if it is new.
        PlayedState played;
        bool was_in_body = false;
        bool placed = false;
        bool driven = false;
    };

    class StartFinder;

    void note_removal(const World& world, ObjectId id);

    std::map<ObjectId, Touched> touched_;
    std::vector<ObjectId> added_;
    std::vector<std::size_t> removed_ranks_;  ///< As they were before the command, sorted.
    std::vector<Aabb> old_built_places_;
    bool built_ = false;
    bool wall_ = false;
    bool begun_ = false;
    bool logging_ = false;
};

}  // namespace diorama
