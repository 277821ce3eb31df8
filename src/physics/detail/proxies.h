// The collision proxies of one substep: each body itself, plus a clone beyond every gate that the body is in.
#pragma once

#include "physics/detail/broadphase.h"
#include "physics/detail/rigid_body.h"

namespace diorama {

/// A body or its clone. A clone only generates contacts, which act on its owner.
struct Proxy {
    RigidBody* owner = nullptr;
    const Gate* gate = nullptr;  ///< For a clone, the gate that it is transformed through.
    std::span<const PlacedPiece> pieces;
    int index = 0;  ///< `index` and `is_selective` are copied from the owner.
    bool is_selective = false;

    Pose frame() const { return gate ? gate->map * owner->frame : owner->frame; }

    /// False if this point of the proxy is really on the other side of a gate.
    bool is_present_at(vec3 point) const;
};

/// Rebuilt in each substep, in an order that depends only on the ids.
class Proxies {
public:
    /// Two proxies whose bounds overlap and that may collide. The first is never a character.
    struct Pair {
        const Proxy* first;
        const Proxy* second;
        auto operator<=>(const Pair&) const =
            default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 misreads it.
    };

    void clear();
    /// Call for each body and character in order, after `RigidBody::find_entered`.
    void add(RigidBody& rigid);
    void find_pairs(bool clones, Broadphase& broadphase);

    const Proxy& real(const RigidBody& rigid) const { return proxies_[rigid.index]; }
    std::span<const Pair> pairs() const { return pairs_; }
    /// The pairs whose first proxy is this body or one of its clones.
    std::span<const Pair> pairs_of(const RigidBody& rigid) const {
        return pairs().subspan(starts_[rigid.index], starts_[rigid.index + 1] - starts_[rigid.index]);
    }

private:
    void add_clones();
    void sort_pairs(std::size_t owners);

    std::vector<Proxy> proxies_;  ///< The clones come last.
    std::vector<RigidBody*> in_gates_;
    std::vector<PlacedPiece> clone_pieces_;
    std::vector<Aabb> bounds_;
    std::vector<Pair> unsorted_;
    std::vector<Pair> pairs_;
    std::vector<std::size_t> starts_;
};

}  // namespace diorama
