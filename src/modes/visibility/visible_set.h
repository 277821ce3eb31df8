// Classifies a world's objects by how much of each is in a camera's frustum.
#pragma once

#include <map>

#include "techniques/visibility/gate_sight.h"
#include "techniques/visibility/on_screen.h"
#include "world/world.h"

namespace diorama {

/// The shape that the visibility tests use for an object: its own OBB and those of its descendants.
struct Outline {
    SmallVector<Obb, 16> boxes;
    vec3 center{0};
};

Outline outline_of(const World& world, ObjectId id);

/// `through_gate` means outside the frustum, but in sight through a portal.
enum class Seen { wholly, partly, through_gate, not_at_all };

/// Classifies every shown object by its own box, ignoring its children. `blend` interpolates poses from the
/// previous tick (0) to this tick (1).
std::map<ObjectId, Seen> visible_set(const World& world, const Camera& camera, float blend = 1);

/// Tracks which objects are in view from tick to tick, for the events. A parent is in view if any child is.
class ViewWatch {
public:
    void update(const World& world, const Camera& camera);
    /// The objects in view, indexed by slot. A snapshot needs to save only this.
    std::vector<ObjectId>& in_view_by_slot() { return now_; }
    void forget() { now_.clear(); }

    bool in_view(ObjectId id) const { return holds(now_, id); }
    /// Whether the object entered or left the view in the last update.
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
