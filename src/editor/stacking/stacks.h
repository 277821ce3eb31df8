// Tracks which items rest on which. Whatever stands or hangs on an item moves with it, and falls when the
// item is removed. A rug carries nothing: furniture is lifted when a rug goes under it, and drops when the
// rug goes.
//
// This uses no parenting and saves nothing. Supports are found from the geometry, so they are right after any
// command and in any scene, and an item's `bounds` do not include what rests on it.
#pragma once

#include <map>
#include <set>

#include "editor/stacking/holds.h"

namespace diorama {

class Stacks {
public:
    /// The items that must rise for a rug to go under them.
    struct Lift {
        std::vector<ObjectId> lifted;
        float height = 0;
        std::vector<ObjectId> blockers;  ///< Objects that cannot rise, or that block those which must.
    };

    /// Lifts, carries or drops the items whose supports were added, moved or removed since the last call.
    /// Examines only the changed objects and what rests on them.
    void update(World& world, const RulesOf& rules_of);
    /// The next update takes the world as it is, and moves nothing.
    void accept_changes() { accepts_changes_ = true; }
    /// Like `accept_changes`, but the next update also re-examines every item.
    void forget();
    /// Runs an update that moves nothing, and finds again what rests on this object.
    void look_again_at(World& world, const RulesOf& rules_of, ObjectId id);
    /// Finds the supports of these items only. Other items stay unknown until an `update`.
    void learn(const World& world, const RulesOf& rules_of, std::span<const ObjectId> ids);

    /// The items that are supported only by these objects, directly or through other such items.
    std::vector<ObjectId> carried_by(const World& world, const std::vector<ObjectId>& ids) const;
    /// The lift needed for a rug. `rug` is at its target pose, and `own` are its existing objects in the
    /// world.
    Lift lift_over(const World& world, std::span<const Object> rug, const std::vector<ObjectId>& own) const;

private:
    friend class StacksSnapshot;

    struct Support {
        ObjectId object;
        Pose pose;
        /// Neither furniture nor loose. Items do not follow changes to such a support.
        bool is_room = false;

        bool operator==(const Support&) const = default;
    };
    struct Standing {
        Pose pose;
        std::vector<Support> supports;
        bool hangs = false;
        bool on_rug = false;
        std::uint64_t members = 0;  ///< A hash of the members' poses, since one can move without its group.

        bool operator==(const Standing&) const = default;
    };

    /// The work that an update has left.
    struct Pending {
        std::set<ObjectId> unknown;
        std::set<std::pair<float, ObjectId>> disturbed;  ///< Sorted by height.
    };

    void put(ObjectId id, Standing standing);
    void erase(ObjectId id);
    template <typename Visit>
    void visit_resting_on(std::uint32_t slot, Visit&& visit) const;
    void forget_around(const World& world, std::uint32_t slot, Pending& pending);
    void notice_changes(const World& world, Pending& pending);
    void notice_family(const World& world, const Object& object, Pending& pending);
    void lift_onto(World& world, ObjectId rug) const;
    void settle(World& world, const RulesOf& rules_of, Pending& pending);
    static Standing standing_on(const World& world, ObjectId id, std::span<const ObjectId> holders,
                                bool hangs);
    Hold hanging_hold(const World& world, const RulesOf& rules_of, ObjectId id) const;
    std::vector<ObjectId> riders_of(const World& world, const std::vector<ObjectId>& ids,
                                    bool hung_only) const;
    std::vector<ObjectId> with_what_hangs_on(const World& world, ObjectId id) const;

    static bool has_shifted(const World& world, const Support& support);
    static std::optional<Pose> shared_move(const World& world, const Standing& standing);
    bool can_follow(const World& world, ObjectId id, const Standing& standing, const Pose& move) const;

    std::map<ObjectId, Standing> items_;
    std::set<std::pair<std::uint32_t, ObjectId>> resting_;  ///< Pairs of a support's slot and its item.
    /// What each item last hung on. Used when the item is pushed between that support and a wall.
    std::map<ObjectId, std::vector<ObjectId>> hung_on_;
    ChangeJournal::Moment seen_ = 0;
    bool accepts_changes_ = true;
    std::vector<ObjectId> roots_;  ///< A scratch buffer, kept so that a tick does not allocate.
};

/// Lowers these objects together until they rest, if that is within `limit`. Returns whether they moved.
bool let_fall(World& world, const std::vector<ObjectId>& ids, float limit);

}  // namespace diorama
