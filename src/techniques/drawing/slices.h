// Clones and clip planes for an object that is partway through a portal. The object is drawn twice: the
// original, sliced at the entry, and a clone, sliced at the exit. Conventions are those of portal/gate.h.
//
//     for (const SlicedCopy& copy : sliced_copies(gates_around(gates, box)))
//         draw(mesh, copy.map * pose, copy.map.scale, copy.slices);
#pragma once

#include "techniques/geometry/detail/small_vector.h"
#include "techniques/portal/gate.h"

namespace diorama {

/// The gates that an object is partway through. Unused entries are null.
using EnteredGates = std::array<const Gate*, 2>;

/// The first two gates for which `is_in` returns true.
template <typename IsIn>
EnteredGates entered_gates(std::span<const Gate> gates, IsIn&& is_in) {
    EnteredGates entered{};
    std::size_t count = 0;
    for (const Gate& gate : gates) {
        if (count < entered.size() && is_in(gate)) entered[count++] = &gate;
    }
    return entered;
}

/// The gates that the box is partway through, having entered from the front.
EnteredGates gates_around(std::span<const Gate> gates, const Obb& box, const GatePass& pass = {});

/// Clip planes. Only the part in front of all of them is drawn.
using Slices = std::array<std::optional<Plane>, 2>;

struct SlicedCopy {
    SpaceMap map;  ///< From the original to this copy.
    Slices slices{};
};

/// The original, followed by a clone for each gate.
SmallVector<SlicedCopy, 3> sliced_copies(const EnteredGates& entered);

/// In a view through a gate, a clone overlaps its original by this many metres, to hide the seam.
inline constexpr float clone_overlap = 0.02F;

/// The final clip planes for a draw: the object's two slices and the view's `exit` plane. Only `opaque`
/// objects get `clone_overlap`, since it would be visible on a transparent one.
std::array<std::optional<Plane>, 3> clip_planes(const Slices& slices, const std::optional<Plane>& exit,
                                                vec3 center, bool opaque);

}  // namespace diorama
