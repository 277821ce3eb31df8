// Which shells of a room's furniture touch each other.
//
//     for (const ShellContact& contact : find_contacts(room)) join(contact.first, contact.second);
#pragma once

#include "techniques/furniture/shells.h"

namespace diorama {

struct ShellContact {
    std::uint32_t first = 0;  ///< The earlier in the file.
    std::uint32_t second = 0;
    bool touches = false;  ///< Their triangles are within 6 mm. Else only their bounds are close.
    /// Higher the more one lies in the other, and the nearer they are in the file.
    float closeness = 0;
};

/// The closest first. The building's shells are left out.
std::vector<ShellContact> find_contacts(const RoomShells& room);

/// The volume of the box, were it 2 cm larger each way.
float bulk_of(const Aabb& box);
/// The part of `box` that lies in `other`, from 0 to 1. Both are grown first, so that flat boxes count.
float fraction_within(const Aabb& box, const Aabb& other, float margin);

}  // namespace diorama
