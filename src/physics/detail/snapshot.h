// The state of the physics as a value.
#pragma once

#include "physics/detail/contacts/contact_list.h"

namespace diorama {

struct DynamicsSnapshot {
    struct SavedBody {
        ObjectId id;
        BodyState state;
    };
    struct SavedCharacter : SavedBody {
        std::optional<GatePass> pass;
    };

    std::vector<SavedBody> bodies;
    std::vector<SavedCharacter> characters;
    std::vector<CachedContact> contacts;
    float gravity = 0;
    std::uint32_t last_serial = 0;
};

}  // namespace diorama
