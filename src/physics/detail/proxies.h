// Where bodies can be met in one substep: each where it is, and its clone beyond every gate that it is in.
#pragma once

#include "physics/detail/broadphase.h"
#include "physics/detail/rigid_body.h"

namespace diorama {

/// The real thing, or its clone. A clone only finds contacts, which act on its owner.
struct Proxy {
    RigidBody* owner = nullptr;
    const Gate* gate = nullptr;  ///< For a clone: the gate that it is the far end through.
    std::span<const PlacedPiece> pieces;
    int index = 0;  ///< These two are its owner's.
    bool is_selective = false;

    Pose frame() const { return gate ? gate->map * owner->frame : owner->frame; }

    /// False for a point of it that is really on the other side of a gate.
    bool is_present_at(vec3 point) const;
};

/// Made anew in each substep, in an order that follows from the ids alone.
class Proxies {
public:
    /// Two whose bounds overlap, and that may collide. The first is never a character's.
    struct Pair {
        const Proxy* first;
        const Proxy* second;
        auto operator<=>(const Pair&) const =
            default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 misreads it.
    };

    void clear();
    /// Each body and character in turn, once it knows the gates that it has entered.
    void add(RigidBody& rigid);
    void find_pairs(bool clones, Broadphase& broadphase);

    const Proxy& real(const RigidBody& rigid) const { return proxies_[rigid.index]; }
    std::span<const Pair> pairs() const { return pairs_; }
    /// Those in which it, or a clone of it, is the first.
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
