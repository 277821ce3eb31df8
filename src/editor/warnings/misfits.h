// Finds placed items that no longer fit where they are, for example after the room has been exported again.
#pragma once

#include <set>

#include "editor/stacking/holds.h"

namespace diorama {

struct Misfit {
    enum class Fault { floats, overlaps, is_inside, blocks_portal };

    ObjectId item;
    Fault fault = Fault::floats;
    ObjectId other;  ///< The object that it overlaps, or the closed room part that it is inside.

    /// Such as "tv_1 floats", for a script.
    std::string text(const World& world) const;
    /// Such as "The TV floats", for people.
    std::string warning(const World& world) const;

    bool operator==(const Misfit&) const = default;
};

/// All placed items, except loose ones, that float, overlap something or are inside something.
std::vector<Misfit> find_misfits(const World& world, const RulesOf& rules_of);

/// The misfits that have been found, each watched until it fits.
class MisfitWatch {
public:
    void look_at_all(const World& world, const RulesOf& rules_of);
    /// Checks the items that building within `places` may have cut, enclosed or left floating.
    void look_around(const World& world, const RulesOf& rules_of, std::span<const Aabb> places);
    /// Drops the misfits that are gone or now fit. Checks only where something has changed.
    void recheck(const World& world, const RulesOf& rules_of);

    /// The current misfits, in the order of `World::objects`.
    std::vector<Misfit> list(const World& world) const;

private:
    friend class MisfitSnapshot;

    void look_at(const World& world, const RulesOf& rules_of, ObjectId item);

    std::map<ObjectId, Misfit> by_item_;
    /// Pairs of an object's slot and an item that may fit once that object changes.
    std::set<std::pair<std::uint32_t, ObjectId>> causes_;
    ChangeJournal::Moment seen_ = 0;
    Spawn start_;
};

/// Whether these objects, after a rigid move, would block things coming through a portal.
bool blocks_a_portal(const World& world, std::span<const Object> objects, const Pose& move = {});
/// Appends the placed items that block a portal. Loose ones are left out, since they can be pushed aside.
std::vector<Misfit> with_portal_blockers(const World& world, std::vector<Misfit> misfits);

}  // namespace diorama
