// Which objects the world's queries meet.
#pragma once

#include <functional>

#include "techniques/portal/space.h"
#include "world/object.h"

namespace diorama {

/// Which objects a query meets.
struct Filter {
    enum class Purpose {
        touch,  ///< The `solid` ones.
        sight,  ///< Those that are `shown` and have `blocks_camera`.
    };

    Purpose purpose = Purpose::touch;
    bool fixed_only = false;
    bool through_gates = true;
    std::function<bool(const Object&)> accept;  ///< A further test; unset accepts all.
    std::optional<GatePass> pass;               ///< As in `QueryOptions`.
};

bool accepts(const Filter& filter, const Object& object);

}  // namespace diorama
