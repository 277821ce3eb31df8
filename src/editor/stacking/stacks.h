// What stands or hangs on an item moves with it, and settles when that item goes. A rug carries nothing:
// furniture is lifted when a rug comes under it, and drops when the rug goes.
//
// Nothing is parented or saved for this. Supports are found from the geometry, so they are right after any
// command and in any scene, and an item's `bounds` stay its own.
#pragma once

#include <map>
#include <set>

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
    /// It looks only at what has changed, and at what rests on that.
    void update(World& world, const RulesOf& rules_of);
    /// The next update takes the world as it is, and moves nothing.
    void accept_changes() { accepts_changes_ = true; }
    /// The same, and it looks at every item again.
    void forget();
    /// An update that moves nothing, and finds anew what rests on this object.
    void look_again_at(World& world, const RulesOf& rules_of, ObjectId id);
    /// Finds what these items rest on. Without any update, it knows no others.
    void learn(const World& world, const RulesOf& rules_of, std::span<const ObjectId> ids);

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
        std::uint64_t members = 0;  ///< A hash of their poses, since one can move while a group stays.

        bool operator==(const Standing&) const = default;
    };

    /// What an update has yet to do.
    struct Pending {
        std::set<ObjectId> unknown;
        std::set<std::pair<float, ObjectId>> disturbed;  ///< By their heights.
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
    std::set<std::pair<std::uint32_t, ObjectId>> resting_;  ///< The slot of each support, and its item.
    /// What each item was last seen to hang on, for when it is pushed between that and a wall.
    std::map<ObjectId, std::vector<ObjectId>> hung_on_;
    ChangeJournal::Moment seen_ = 0;
    bool accepts_changes_ = true;
    std::vector<ObjectId> roots_;  ///< Empty between calls. It keeps its memory, so that a tick takes none.
};

/// Lowers these objects as one until they rest, if that is no further than `limit`. Says whether they moved.
bool let_fall(World& world, const std::vector<ObjectId>& ids, float limit);

}  // namespace diorama
