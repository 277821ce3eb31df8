#include "physics/detail/contacts/convex_pairs.h"

#include "physics/detail/contacts/convex_geometry.h"

namespace diorama {

void ConvexPairs::find(const ContactList::Touching& touching, ContactList& list) {
    const Proxy& proxy = touching.proxy;
    const Proxy& other = *touching.other;
    const auto [own, theirs] = touching.pieces;
    found_.clear();
    add_contacts(proxy.pieces[own].shape, other.pieces[theirs].shape, found_);
    if (found_.empty()) return;
    std::erase_if(found_, [&](const Contact& contact) {
        const vec3 middle = contact.point + contact.normal * (contact.gap / 2);
        return !proxy.is_present_at(middle) || !other.is_present_at(middle);
    });
    const Body::Piece& piece = proxy.pieces[own].local;
    const Body::Piece& other_piece = other.pieces[theirs].local;
    const ContactSurface surface{std::sqrt(piece.friction * other_piece.friction),
                                 std::sqrt(piece.bounce * other_piece.bounce)};
    list.add(touching, found_, [&](const Contact&) { return surface; });
}

void ConvexPairs::find(const Proxy& proxy, const Proxy& other, ContactList& list) {
    if (proxy.pieces.size() == 1 && other.pieces.size() == 1) return find({proxy, &other}, list);
    Aabb whole;
    for (const PlacedPiece& piece : proxy.pieces) whole.add(piece.bounds);
    Aabb near_part;
    within_reach_.clear();
    for (std::uint32_t theirs = 0; theirs < other.pieces.size(); ++theirs) {
        if (!other.pieces[theirs].bounds.overlaps(whole)) continue;
        within_reach_.push_back(theirs);
        near_part.add(other.pieces[theirs].bounds);
    }
    for (std::uint32_t own = 0; own < proxy.pieces.size(); ++own) {
        const Aabb& bounds = proxy.pieces[own].bounds;
        if (!bounds.overlaps(near_part)) continue;
        for (const std::uint32_t theirs : within_reach_) {
            if (bounds.overlaps(other.pieces[theirs].bounds)) find({proxy, &other, {own, theirs}}, list);
        }
    }
}

}  // namespace diorama
