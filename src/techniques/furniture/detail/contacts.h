// Which shells of a room's furniture touch each other.
//
//     for (const ShellContact& contact : find_contacts(room)) join(contact.first, contact.second);
#pragma once

#include "techniques/furniture/shells.h"

namespace diorama {

struct ShellContact {
    std::uint32_t first = 0;  ///< The shell that comes earlier in the file.
    std::uint32_t second = 0;
    bool touches = false;  ///< True if the triangles are within 6 mm; false if only the bounds are close.
    /// A score that rises with how far one shell lies inside the other, and how close they are in the file.
    float closeness = 0;
};

/// The contacts, closest first. Shells of the building are excluded.
std::vector<ShellContact> find_contacts(const RoomShells& room);

/// The volume of the box after padding it by 2 cm.
float bulk_of(const Aabb& box);
/// The fraction of `box` that lies inside `other`. Both are padded first, so that flat boxes count.
float fraction_within(const Aabb& box, const Aabb& other, float margin);

}  // namespace diorama
