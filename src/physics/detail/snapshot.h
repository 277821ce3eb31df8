// The state of the physics as a value.
#pragma once

#include "physics/detail/contacts/contact_list.h"

namespace diorama {

struct DynamicsSnapshot {
    std::vector<std::pair<ObjectId, BodyState>> bodies;  ///< The characters too.
    std::vector<std::pair<ObjectId, std::optional<GatePass>>> character_passes;
    std::vector<CachedContact> contacts;
    float gravity = 0;
    std::uint32_t last_serial = 0;
};

}  // namespace diorama
