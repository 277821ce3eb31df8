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
    /// `name` is the object's own, or one that is free.
    void move(World& world, ObjectId id, const Pose& pose, const std::string& name);
    void remove(World& world, ObjectId id);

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

    static Edit present_state(const World& world, ObjectId id);
    void record(Edit reverse);
    Result<std::string> step(World& world, std::vector<Edit>& from, std::vector<Edit>& to,
                             std::string_view verb);
    Result<ObjectId> bring_back(World& world, const std::vector<Object>& family);

    std::vector<Edit> undo_;
    std::vector<Edit> redo_;
};

}  // namespace diorama
