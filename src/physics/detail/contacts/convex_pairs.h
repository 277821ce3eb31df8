// The narrow phase for two bodies, piece by piece.
//
// Bullet's narrow phase is not used because it reports only overlapping points. A resting box overlaps by
// microns, so those points flicker and a stack of four boxes never stops shaking.
#pragma once

#include "physics/detail/contacts/contact_list.h"

namespace diorama {

/// Keeps no state between calls except scratch buffers.
class ConvexPairs {
public:
    void find(const Proxy& proxy, const Proxy& other, ContactList& list);

private:
    void find(const ContactList::Touching& touching, ContactList& list);

    std::vector<Contact> found_;
    std::vector<std::uint32_t> within_reach_;
};

}  // namespace diorama
