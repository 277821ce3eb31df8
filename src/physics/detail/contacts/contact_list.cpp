#include "physics/detail/contacts/contact_list.h"

#include <algorithm>
#include <utility>

namespace diorama {
namespace {

CachedContact::Key key_of(const ContactList::Touching& touching) {
    if (!touching.other) return {};
    const auto gate_of = [](const Proxy& proxy) { return proxy.gate ? proxy.gate->entry_id : PortalId{}; };
    return {{touching.proxy.owner->serial, touching.other->owner->serial},
            {gate_of(touching.proxy), gate_of(*touching.other)},
            touching.pieces};
}

/// A clone's contact acts on its owner.
SolverContact::Side side_of(const Proxy& proxy, vec3 point) {
    if (!proxy.gate) return {proxy.index, point - proxy.owner->frame.position};
    return {proxy.index, point - proxy.gate->map.point(proxy.owner->frame.position), &proxy.gate->map};
}

/// What a moving gate adds to the velocity of a clone.
vec3 drift_of(const SolverContact::Side& side, vec3 point) {
    return side.map ? side.map->drift + glm::cross(side.map->spin, point) : vec3(0);
}

}  // namespace

void ContactList::begin_substep() {
    std::swap(cache_, last_cache_);
    cache_.clear();
    cache_.reserve(last_cache_.capacity());
    contacts_.clear();
    cached_at_.clear();
}

void ContactList::begin_body(RigidBody& rigid) {
    earlier_ = std::span(last_cache_).subspan(rigid.first_cached, rigid.cached_count);
    rigid.first_cached = static_cast<std::uint32_t>(cache_.size());
    if (rigid.asleep) cache_.insert(cache_.end(), earlier_.begin(), earlier_.end());
}

void ContactList::end_body(RigidBody& rigid) const {
    rigid.cached_count = static_cast<std::uint32_t>(cache_.size()) - rigid.first_cached;
}

/// Caches each contact, with the impulses of the last substep's nearest contact that has a similar normal.
/// On a ball, which rolls away from its contacts, only the normal counts.
void ContactList::warm_start(const Touching& touching, std::span<const Contact> found) {
    const CachedContact::Key key = key_of(touching);
    const auto is_of_pair = [&](const CachedContact& old) { return old.key == key; };
    const auto first = std::ranges::find_if(earlier_, is_of_pair);
    const std::span olds(first, std::find_if_not(first, earlier_.end(), is_of_pair));
    const RigidBody& rigid = *touching.proxy.owner;
    const Pose frame = touching.proxy.frame();
    const bool round = !olds.empty() && rigid.is_ball();
    for (const Contact& contact : found) {
        CachedContact made{key, frame.local_point(reversed(contact).point), contact.normal};
        CachedContact* nearest = nullptr;
        float least = 0.02F * 0.02F;
        for (CachedContact& old : olds) {
            const vec3 apart = old.local_point - made.local_point;
            const float distance = round ? 0 : glm::dot(apart, apart);
            if (distance >= least || old.load == 0 || glm::dot(old.normal, contact.normal) < 0.95F) continue;
            least = distance;
            nearest = &old;
        }
        if (nearest) {
            made.load = std::exchange(nearest->load, 0.0F);
            made.drag = nearest->drag;
        }
        cache_.push_back(made);
    }
    // At rest any share of the load will do, and friction has settled on the present one.
    constexpr float least_slide = 0.02F;
    if (olds.empty() || glm::dot(rigid.velocity, rigid.velocity) < least_slide * least_slide) return;
    const std::span made = std::span(cache_).last(found.size());
    for (std::size_t i = 0; i + 4 <= found.size(); ++i) {
        std::array loads{made[i].load, made[i + 1].load, made[i + 2].load, made[i + 3].load};
        even_out(found.subspan(i).first<4>(), loads);
        for (std::size_t leg = 0; leg < loads.size(); ++leg) made[i + leg].load = loads[leg];
    }
}

void ContactList::add_one(const Touching& touching, const Contact& found, const ContactSurface& surface,
                          std::size_t cached) {
    const bool with_body = touching.other && !touching.other->owner->is_character();
    // Two bodies push at one point, which keeps their angular momentum.
    const vec3 at = found.point + found.normal * (with_body ? found.gap / 2 : found.gap);
    SolverContact contact{side_of(touching.proxy, at),
                          with_body ? side_of(*touching.other, at) : SolverContact::Side(),
                          found.normal,
                          found.gap,
                          surface.friction,
                          is_touching(found) ? surface.bounce : 0,
                          surface.velocity,
                          cache_[cached].load,
                          cache_[cached].drag,
                          touching.other && !with_body};
    if (contact.first.map || contact.second.map)
        contact.surface_velocity += drift_of(contact.second, at) - drift_of(contact.first, at);
    contacts_.push_back(contact);
    cached_at_.push_back(cached);
}

void ContactList::keep_impulses() {
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        cache_[cached_at_[i]].load = contacts_[i].load;
        cache_[cached_at_[i]].drag = contacts_[i].drag;
    }
}

}  // namespace diorama
