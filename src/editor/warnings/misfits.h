// Placed items that no longer fit where they are, as after their room has been exported anew.
#pragma once

#include <set>

#include "editor/stacking/holds.h"

namespace diorama {

struct Misfit {
    enum class Fault { floats, overlaps, is_inside, blocks_portal };

    ObjectId item;
    Fault fault = Fault::floats;
    ObjectId other;  ///< What it overlaps, or the closed part of the room that it is inside.

    /// Such as "tv_1 floats", for a script.
    std::string text(const World& world) const;
    /// Such as "The TV floats", for people.
    std::string warning(const World& world) const;

    bool operator==(const Misfit&) const = default;
};

/// Those that float, overlap or are inside something, among all the placed items that are not loose.
std::vector<Misfit> find_misfits(const World& world, const RulesOf& rules_of);

/// The misfits that have been found, each watched until it fits.
class MisfitWatch {
public:
    void look_at_all(const World& world, const RulesOf& rules_of);
    /// At the items that building in these places may have cut, shut in or left floating.
    void look_around(const World& world, const RulesOf& rules_of, std::span<const Aabb> places);
    /// Drops those that have gone or fit by now. It looks only where something has changed.
    void recheck(const World& world, const RulesOf& rules_of);

    /// In the world's order.
    std::vector<Misfit> list(const World& world) const;

private:
    friend class MisfitSnapshot;

    void look_at(const World& world, const RulesOf& rules_of, ObjectId item);

    std::map<ObjectId, Misfit> by_item_;
    /// The slot of an object whose change may make an item fit, and that item.
    std::set<std::pair<std::uint32_t, ObjectId>> causes_;
    ChangeJournal::Moment seen_ = 0;
    Spawn start_;
};

/// Whether these objects, after a rigid move, would be in the way of what comes through a portal.
bool blocks_a_portal(const World& world, std::span<const Object> objects, const Pose& move = {});
/// `misfits`, and then the placed items that do. Loose ones are left out, since they can be pushed aside.
std::vector<Misfit> with_portal_blockers(const World& world, std::vector<Misfit> misfits);

}  // namespace diorama
