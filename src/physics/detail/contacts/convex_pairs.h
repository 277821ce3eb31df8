// The narrow phase for two bodies, piece by piece.
//
// Bullet's gives only the points that overlap, and a resting box overlaps by microns, so the points come and
// go and a stack of four never stops shaking.
#pragma once

#include "physics/detail/contacts/contact_list.h"

namespace diorama {

/// Keeps no state between calls but its scratch buffers.
class ConvexPairs {
public:
    void find(const Proxy& proxy, const Proxy& other, ContactList& list);

private:
    void find(const ContactList::Touching& touching, ContactList& list);

    std::vector<Contact> found_;
    std::vector<std::uint32_t> within_reach_;
};

}  // namespace diorama
