#include "physics/detail/proxies.h"

#include <algorithm>
#include <numeric>

#include "techniques/portal/cut.h"

namespace diorama {

bool Proxy::is_present_at(vec3 point) const {
    const vec3 on_real = gate ? gate->map.local_point(point) : point;
    return std::ranges::all_of(owner->entered(), [&](const Gate& entered) {
        const float height = entered.entry.plane().distance(on_real);
        return gate == &entered ? height < opening_thickness : height > -opening_thickness;
    });
}

void Proxies::add_clones(std::span<RigidBody* const> all) {
    std::size_t piece_count = 0;
    for (const RigidBody* rigid : all) piece_count += rigid->entered().size() * rigid->pieces().size();
    clone_pieces_.resize(piece_count);
    PlacedPiece* next = clone_pieces_.data();
    for (RigidBody* rigid : all) {
        for (const Gate& gate : rigid->entered()) {
            Proxy clone{rigid, &gate, gate.map * rigid->frame, {next, rigid->pieces().size()}};
            for (const Convex& piece : rigid->body.pieces) {
                *next = placed(clone.frame * piece.in(scaled(piece.box, gate.map.scale)));
                clone.bounds.add(next++->bounds);
            }
            proxies_.push_back(clone);
        }
    }
}

/// A counting sort by owner, and then each owner's few.
void Proxies::sort_pairs(std::size_t owners) {
    starts_.assign(owners + 2, 0);
    for (const Pair& pair : unsorted_) ++starts_[pair.first->owner->index + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    pairs_.resize(unsorted_.size());
    for (const Pair& pair : unsorted_) pairs_[starts_[pair.first->owner->index + 1]++] = pair;
    for (std::size_t i = 0; i < owners; ++i) {
        if (starts_[i + 1] - starts_[i] > 1)
            std::sort(pairs_.data() + starts_[i], pairs_.data() + starts_[i + 1]);
    }
}

void Proxies::update(std::span<RigidBody* const> all, bool clones, Broadphase& broadphase) {
    proxies_.clear();
    for (RigidBody* rigid : all) {
        rigid->place_pieces();
        proxies_.push_back({rigid, nullptr, rigid->frame, rigid->pieces(), rigid->bounds()});
    }
    if (clones) add_clones(all);
    bounds_.clear();
    for (const Proxy& proxy : proxies_) bounds_.push_back(proxy.bounds);

    unsorted_.clear();
    for (const Broadphase::Pair found : broadphase.find_pairs(bounds_)) {
        Pair pair{&proxies_[found.first], &proxies_[found.second]};
        if (pair.first->owner->index > pair.second->owner->index) std::swap(pair.first, pair.second);
        if (pair.first->owner->collides_with(*pair.second->owner)) unsorted_.push_back(pair);
    }
    sort_pairs(all.size());
}

}  // namespace diorama
