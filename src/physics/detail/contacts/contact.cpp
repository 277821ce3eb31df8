#include "physics/detail/contacts/contact.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

bool face_alike(const Contact& a, const Contact& b) {
    return glm::dot(a.normal, b.normal) > 0.995F;
}

using ContactIterator = std::vector<Contact>::iterator;

/// Moves the deepest contact, and up to three that span the most area with it, to the front.
ContactIterator pick_widest(ContactIterator first, ContactIterator last) {
    constexpr float least_spread = 1e-3F;
    // On a round end that lies flat the deepest is chance, and the four would wander from step to step.
    constexpr std::ptrdiff_t most_of_boxes = 8;
    const auto steady_rank = [as_deep = first->gap + touching_gap / 4](const Contact& contact) {
        return std::pair(contact.gap < as_deep, glm::dot(contact.point, vec3(0.83F, 0.47F, 0.29F)));
    };
    if (last - first > most_of_boxes)
        std::iter_swap(first, std::ranges::max_element(first, last, {}, steady_rank));
    const Contact deepest = *first;
    auto next = first + 1;
    const auto pick = [&](auto&& score) {
        const auto best = std::ranges::max_element(next, last, {}, score);
        if (best == last || score(*best) < least_spread) return false;
        std::iter_swap(next++, best);
        return true;
    };
    if (!pick([&](const Contact& contact) { return glm::distance(contact.point, deepest.point); }))
        return next;
    const vec3 along = glm::normalize((first + 1)->point - deepest.point);
    const vec3 across = glm::cross(deepest.normal, along);
    const bool left =
        pick([&](const Contact& contact) { return glm::dot(across, contact.point - deepest.point); });
    const bool right =
        pick([&](const Contact& contact) { return glm::dot(across, deepest.point - contact.point); });
    // The deepest may lie in the middle of a row, which then needs its other end.
    if (!left || !right)
        pick([&](const Contact& contact) { return glm::dot(along, deepest.point - contact.point); });
    return next;
}

}  // namespace

void reduce_contacts(std::vector<Contact>& contacts) {
    const auto apart = std::partition(contacts.begin(), contacts.end(), is_touching);
    const auto alone = [&](const Contact& contact) {
        return std::none_of(contacts.begin(), apart,
                            [&](const Contact& other) { return face_alike(contact, other); });
    };
    contacts.erase(std::remove_if(apart, contacts.end(), alone), contacts.end());

    const auto edges =
        std::partition(contacts.begin(), contacts.end(), [](const Contact& c) { return c.on_face; });
    const auto at_seam = [&](const Contact& edge) {
        return std::any_of(contacts.begin(), edges, [&](const Contact& face) {
            return face.gap < edge.gap + box_bevel &&
                   std::abs(glm::dot(face.normal, edge.point - face.point)) < box_bevel;
        });
    };
    const auto last = std::remove_if(edges, contacts.end(), at_seam);

    auto kept = contacts.begin();
    for (auto first = contacts.begin(); first != last;) {
        std::iter_swap(first, std::ranges::min_element(first, last, {}, &Contact::gap));
        const auto alike =
            std::partition(first + 1, last, [&](const Contact& other) { return face_alike(other, *first); });
        for (const auto picked = pick_widest(first, alike); first != picked; ++first) *kept++ = *first;
        first = alike;
    }
    contacts.erase(kept, contacts.end());
}

void even_out(std::span<const Contact, 4> legs, std::span<float, 4> loads) {
    // The one change of loads that has no force and no torque: the signed areas of the opposite triangles.
    vec4 free(0);
    for (int i = 0; i < 4; ++i) {
        if (glm::distance(legs[i].normal, legs[0].normal) > 1e-3F || !is_touching(legs[i])) return;
        const Triangle opposite{legs[(i + 1) % 4].point, legs[(i + 2) % 4].point, legs[(i + 3) % 4].point};
        free[i] = glm::dot(opposite.area_normal(), legs[0].normal) * (i % 2 == 0 ? 1.0F : -1.0F);
    }
    if (glm::dot(free, free) < 1e-12F) return;
    vec4 change =
        free * (-glm::dot(free, vec4(loads[0], loads[1], loads[2], loads[3])) / glm::dot(free, free));
    for (int i = 0; i < 4; ++i) {
        if (loads[i] + change[i] < 0) change *= loads[i] / -change[i];
    }
    for (int i = 0; i < 4; ++i) loads[i] = std::max(0.0F, loads[i] + change[i]);
}

}  // namespace diorama
