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

void Proxies::clear() {
    proxies_.clear();
    bounds_.clear();
    in_gates_.clear();
}

void Proxies::add(RigidBody& rigid) {
    rigid.place_pieces();
    proxies_.push_back({&rigid, nullptr, rigid.pieces(), rigid.index, rigid.is_selective()});
    bounds_.push_back(rigid.bounds());
    if (!rigid.entered().empty()) in_gates_.push_back(&rigid);
}

void Proxies::add_clones() {
    std::size_t piece_count = 0;
    for (const RigidBody* rigid : in_gates_) piece_count += rigid->entered().size() * rigid->pieces().size();
    clone_pieces_.resize(piece_count);
    PlacedPiece* next = clone_pieces_.data();
    for (RigidBody* rigid : in_gates_) {
        for (const Gate& gate : rigid->entered()) {
            proxies_.push_back(
                {rigid, &gate, {next, rigid->pieces().size()}, rigid->index, rigid->is_selective()});
            const Pose frame = proxies_.back().frame();
            Aabb& bounds = bounds_.emplace_back();
            for (const PlacedPiece& real : rigid->pieces()) {
                PlacedPiece& piece = *next++ = real;
                piece.shape.box = piece.local.box = scaled(real.local.box, gate.map.scale);
                piece.place(frame);
                bounds.add(piece.bounds);
            }
        }
    }
}

/// A counting sort by owner, and then each owner's few.
void Proxies::sort_pairs(std::size_t owners) {
    starts_.assign(owners + 2, 0);
    for (const Pair& pair : unsorted_) ++starts_[pair.first->index + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    pairs_.resize(unsorted_.size());
    for (const Pair& pair : unsorted_) pairs_[starts_[pair.first->index + 1]++] = pair;
    for (std::size_t i = 0; i < owners; ++i) {
        if (starts_[i + 1] - starts_[i] > 1)
            std::sort(pairs_.data() + starts_[i], pairs_.data() + starts_[i + 1]);
    }
}

void Proxies::find_pairs(bool clones, Broadphase& broadphase) {
    const std::size_t owners = proxies_.size();
    if (clones) add_clones();
    unsorted_.clear();
    for (const Broadphase::Pair found : broadphase.find_pairs(bounds_)) {
        Pair pair{&proxies_[found.first], &proxies_[found.second]};
        if (pair.first->index > pair.second->index) std::swap(pair.first, pair.second);
        const bool is_sure = !pair.first->is_selective && !pair.second->is_selective;
        if (is_sure || pair.first->owner->collides_with(*pair.second->owner)) unsorted_.push_back(pair);
    }
    sort_pairs(owners);
}

}  // namespace diorama
