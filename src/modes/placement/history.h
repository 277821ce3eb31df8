// Undo and redo for placing, moving and discarding. Making an edit gives the edit that reverses it.
//
// Other commands change the world too. So an edit whose object has gone is passed over, and one that would
// put its object into something fixed that has come since is refused.
#pragma once

#include "world/world.h"

namespace diorama {

class History {
public:
    /// For an object that has just been added.
    void note_added(ObjectId id);
    /// Before an object is moved or renamed. `others` are those that may move along with it, or fall.
    void note_moving(const World& world, ObjectId id, std::vector<ObjectId> others);
    /// The same before it is removed.
    void note_removing(const World& world, ObjectId id, std::vector<ObjectId> others);

    /// Both give the name of the object that changed.
    Result<std::string> undo(World& world) { return step(world, undo_, redo_, "undo"); }
    Result<std::string> redo(World& world) { return step(world, redo_, undo_, "redo"); }
    bool can_undo() const { return !undo_.empty(); }
    bool can_redo() const { return !redo_.empty(); }

private:
    /// Brings an object to a state: gone if `family` is empty, else there, named and posed as they are.
    struct Edit {
        ObjectId object;
        std::vector<Object> family;
        bool brings_back = false;          ///< The object is gone, and `family` is all that is left of it.
        std::vector<ObjectId> overlapped;  ///< What it was inside already, in that state.
    };

    /// The first edit is the one that was asked for, and the rest only ever move.
    using Change = std::vector<Edit>;

    static Change present_state(const World& world, const std::vector<ObjectId>& ids);
    static Status check(const World& world, const Change& change, const std::vector<ObjectId>& present);
    void record(Change reverse);
    Result<std::string> step(World& world, std::vector<Change>& from, std::vector<Change>& to,
                             std::string_view verb);
    Result<ObjectId> bring_back(World& world, const std::vector<Object>& family);

    std::vector<Change> undo_;
    std::vector<Change> redo_;
};

/// Puts an object somewhere, and stops it if it is loose.
void put_at_rest(World& world, ObjectId id, const Pose& pose);

}  // namespace diorama
