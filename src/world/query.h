// Filters for the world's raycasts, shape casts and overlap queries.
#pragma once

#include <functional>

#include "techniques/portal/space.h"
#include "world/object.h"

namespace diorama {

/// Selects the objects that a query can hit.
struct Filter {
    enum class Purpose {
        touch,  ///< Objects that are `solid`.
        sight,  ///< Objects that are `shown` and have `blocks_camera`.
    };

    Purpose purpose = Purpose::touch;
    bool fixed_only = false;
    bool through_gates = true;
    std::function<bool(const Object&)> accept;  ///< A further test; unset accepts all.
    std::optional<GatePass> pass;               ///< As in `QueryOptions`.
};

bool accepts(const Filter& filter, const Object& object);

}  // namespace diorama
