// Sorts a world's objects by how a camera sees them.
#pragma once

#include <map>

#include "techniques/visibility/gate_sight.h"
#include "techniques/visibility/on_screen.h"
#include "world/world.h"

namespace diorama {

/// What the visibility tests take for an object: its own box and those of all that is under it.
struct Outline {
    SmallVector<Obb, 16> boxes;
    vec3 center{0};
};

Outline outline_of(const World& world, ObjectId id);

enum class Seen { wholly, partly, through_gate, not_at_all };

/// Every shown object that has a box, judged by that box alone, `blend` of the way through the tick.
std::map<ObjectId, Seen> visible_set(const World& world, const Camera& camera, float blend = 1);

/// Which objects show at all, from tick to tick. A parent is in view with any of its children.
class ViewWatch {
public:
    void update(const World& world, const Camera& camera);
    /// The objects in view, by slot: all that the next update depends on.
    std::vector<ObjectId>& in_view_by_slot() { return now_; }
    void forget() { now_.clear(); }

    bool in_view(ObjectId id) const { return holds(now_, id); }
    /// Whether it came into view, or left it, with the last update.
    bool changed(ObjectId id) const { return holds(now_, id) != holds(before_, id); }

private:
    static bool holds(const std::vector<ObjectId>& by_slot, ObjectId id) {
        return id.slot < by_slot.size() && by_slot[id.slot] == id;
    }

    std::vector<View> views_;
    std::vector<GateSight> sights_;
    std::vector<ObjectId> now_;
    std::vector<ObjectId> before_;
};

}  // namespace diorama
