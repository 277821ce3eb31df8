// What is partway through a portal is drawn twice: itself, sliced at the entry, and a clone, sliced at the
// exit. Conventions are those of portal/gate.h.
//
//     for (const SlicedCopy& copy : sliced_copies(gates_around(gates, box)))
//         draw(mesh, copy.map * pose, copy.map.scale, copy.slices);
#pragma once

#include "techniques/geometry/detail/small_vector.h"
#include "techniques/portal/gate.h"

namespace diorama {

/// The gates that one thing is partway through; the rest are null.
using EnteredGates = std::array<const Gate*, 2>;

/// The first two for which `is_in` holds.
template <typename IsIn>
EnteredGates entered_gates(std::span<const Gate> gates, IsIn&& is_in) {
    EnteredGates entered{};
    std::size_t count = 0;
    for (const Gate& gate : gates) {
        if (count < entered.size() && is_in(gate)) entered[count++] = &gate;
    }
    return entered;
}

/// Those whose opening the box reaches through, from the front.
EnteredGates gates_around(std::span<const Gate> gates, const Obb& box, const GatePass& pass = {});

/// Only what is in front of each of these planes is drawn.
using Slices = std::array<std::optional<Plane>, 2>;

struct SlicedCopy {
    SpaceMap map;  ///< From the thing to this copy of it.
    Slices slices{};
};

/// The thing itself, and then a clone for each gate.
SmallVector<SlicedCopy, 3> sliced_copies(const EnteredGates& entered);

/// In a view through a gate a clone reaches this far back over its original, so that no gap opens between.
inline constexpr float clone_overlap = 0.02F;

/// A thing's two slices and its view's `exit`, as they are to be clipped by. A transparent thing gets no
/// overlap, which would show.
std::array<std::optional<Plane>, 3> clip_planes(const Slices& slices, const std::optional<Plane>& exit,
                                                vec3 center, bool opaque);

}  // namespace diorama
