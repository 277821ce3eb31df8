// What stands or hangs on an item moves with it, and settles when that item goes. A rug carries nothing:
// furniture is lifted when a rug comes under it, and drops when the rug goes.
//
// Nothing is parented or saved for this. Supports are found from the geometry, so they are right after any
// command and in any scene, and an item's `bounds` stay its own.
#pragma once

#include <map>

#include "editor/stacking/holds.h"

namespace diorama {

class Stacks {
public:
    /// What has to rise for a rug to go under it.
    struct Lift {
        std::vector<ObjectId> lifted;
        float height = 0;
        std::vector<ObjectId> blockers;  ///< What cannot rise, or is in the way of what does.
    };

    /// Lifts, carries or drops the items whose supports have come, moved or gone since the last call.
    void update(World& world, const RulesOf& rules_of);
    /// The same where nothing has changed but for these new objects. It does not go over the other items.
    void add(World& world, const RulesOf& rules_of, std::span<const ObjectId> added);
    /// The next update takes the world as it is, and moves nothing.
    void forget();

    /// The items that stand or hang on nothing but these objects, or on those in turn.
    std::vector<ObjectId> carried_by(const World& world, const std::vector<ObjectId>& ids) const;
    /// `rug` is posed where it is to lie, and `own` are the objects of the world that it stands for.
    Lift lift_over(const World& world, std::span<const Object> rug, const std::vector<ObjectId>& own) const;

private:
    friend class StacksSnapshot;

    struct Support {
        ObjectId object;
        Pose pose;
        bool is_room = false;  ///< Not furniture and not loose: an item stays put whatever is done to it.

        bool operator==(const Support&) const = default;
    };
    struct Standing {
        Pose pose;
        std::vector<Support> supports;
        bool hangs = false;
        bool on_rug = false;

        bool operator==(const Standing&) const = default;
    };

    std::vector<ObjectId> unknown_items(const World& world) const;
    void forget_moved(const World& world);
    void lift_onto(World& world, ObjectId rug) const;
    bool settle(World& world, const RulesOf& rules_of);
    void learn(const World& world, const RulesOf& rules_of, std::span<const ObjectId> ids);
    static Standing standing_on(const World& world, ObjectId id, std::span<const ObjectId> holders,
                                bool hangs);
    Hold hanging_hold(const World& world, const RulesOf& rules_of, ObjectId id) const;
    std::vector<ObjectId> riders_of(const World& world, const std::vector<ObjectId>& ids,
                                    bool hung_only) const;
    std::vector<ObjectId> with_what_hangs_on(const World& world, ObjectId id) const;

    static bool has_shifted(const World& world, const Support& support);
    static std::optional<Pose> shared_move(const World& world, const Standing& standing);
    bool can_follow(const World& world, ObjectId id, const Standing& standing, const Pose& move) const;
    ObjectId lowest_disturbed(const World& world) const;

    std::map<ObjectId, Standing> items_;
    /// What each item was last seen to hang on, for when it is pushed between that and a wall.
    std::map<ObjectId, std::vector<ObjectId>> hung_on_;
    bool knows_world_ = false;
};

/// Lowers these objects as one until they rest, if that is no further than `limit`. Says whether they moved.
bool let_fall(World& world, const std::vector<ObjectId>& ids, float limit);

}  // namespace diorama
