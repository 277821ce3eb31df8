// A copyable snapshot of the physics state.
#pragma once

#include "physics/detail/contacts/contact_list.h"

namespace diorama {

struct DynamicsSnapshot {
    std::vector<std::pair<ObjectId, BodyState>> bodies;  ///< Includes the characters.
    std::vector<std::pair<ObjectId, std::optional<GatePass>>> character_passes;
    std::vector<CachedContact> contacts;
    float gravity = 0;
    std::uint32_t last_serial = 0;
};

}  // namespace diorama
