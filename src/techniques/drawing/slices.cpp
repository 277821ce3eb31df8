#include "techniques/drawing/slices.h"

#include <cmath>

#include "techniques/portal/cut.h"

namespace diorama {
namespace {

bool nearly_same(const Plane& a, const Plane& b, vec3 near_point) {
    return glm::dot(a.normal, b.normal) > 0.9999F &&
           std::abs(a.distance(near_point) - b.distance(near_point)) < 0.005F;
}

}  // namespace

EnteredGates gates_around(std::span<const Gate> gates, const Obb& box, const GatePass& pass) {
    return entered_gates(gates, [&](const Gate& gate) {
        return pass.opens(gate) && reaches(gate.entry, box, 0) && straddles(gate.entry, box);
    });
}

SmallVector<SlicedCopy, 3> sliced_copies(const EnteredGates& entered) {
    SlicedCopy own;
    for (std::size_t i = 0; i < entered.size(); ++i) {
        if (entered[i]) own.slices[i] = entered[i]->entry.plane();
    }
    SmallVector<SlicedCopy, 3> copies{own};
    for (std::size_t i = 0; i < entered.size(); ++i) {
        if (!entered[i]) continue;
        SlicedCopy clone{entered[i]->map, own.slices};
        for (auto& slice : clone.slices) {
            if (slice) slice = clone.map * *slice;
        }
        clone.slices[i] = entered[i]->exit.plane();
        copies.push_back(clone);
    }
    return copies;
}

std::array<std::optional<Plane>, 3> clip_planes(const Slices& slices, const std::optional<Plane>& exit,
                                                vec3 center, bool opaque) {
    std::array<std::optional<Plane>, 3> planes{slices[0], slices[1], exit};
    for (std::size_t i = 0; i < slices.size(); ++i) {
        if (planes[i] && exit && opaque && nearly_same(*planes[i], *exit, center)) {
            planes[i]->offset += clone_overlap;
            planes[2].reset();
        }
    }
    return planes;
}

}  // namespace diorama
