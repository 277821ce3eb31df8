// What stands on an item moves with it, and settles when that item goes.
//
// Nothing is parented or saved for this. Who stands on whom is read off the geometry, so it holds after any
// command and in any scene, and an item's `bounds` stay its own.
#pragma once

#include <map>

#include "world/world.h"

namespace diorama {

class Stacks {
public:
    /// Carries or drops the items whose supports have moved or gone since the last call.
    void update(World& world);
    /// Takes the world as it is, whatever has moved.
    void forget() { items_.clear(); }

    /// The items that stand on nothing but these objects, or on those in turn.
    std::vector<ObjectId> carried_by(const World& world, const std::vector<ObjectId>& ids) const;

private:
    struct Support {
        ObjectId object;
        Pose pose;
        bool is_room = false;  ///< Not furniture and not loose: an item stays put whatever is done to it.
    };
    struct Standing {
        Pose pose;
        std::vector<Support> supports;
    };

    static bool has_shifted(const World& world, const Support& support);
    static std::optional<Pose> shared_move(const World& world, const Standing& standing);
    bool can_follow(const World& world, ObjectId id, const Standing& standing, const Pose& move) const;
    static Standing standing_of(const World& world, const Object& item);
    ObjectId lowest_disturbed(const World& world) const;

    std::map<ObjectId, Standing> items_;
};

}  // namespace diorama
