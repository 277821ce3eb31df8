// Continuous collision between bodies: two that would meet within a substep are stopped where they touch.
#pragma once

#include "physics/detail/broadphase.h"
#include "physics/detail/rigid_body.h"

namespace diorama {

/// Whether its motion could take it deeper into another than contacts can put right.
bool is_fast(const RigidBody& rigid);

/// Keeps no state between calls but its scratch buffers.
class FastPairs {
public:
    /// Lowers the `stop` of their motions. `all` is in the order of `RigidBody::index`, with its pieces
    /// placed. `clones` says whether bodies meet beyond gates too.
    void stop_at_impacts(std::span<RigidBody> all, std::span<const Gate> gates, bool clones, float seconds,
                         Broadphase& broadphase);

private:
    /// A body's motion where it starts, or beyond some gates.
    struct Image {
        RigidBody* rigid = nullptr;
        Motion motion;  ///< Its `stop` is the body's.
        float scale = 1;
        float swing = 0;  ///< The farthest that its turn moves its surface.
        bool fast = false;
        std::size_t first_slice = 0;  ///< It is there only in front of these.
        std::size_t slice_count = 0;
    };
    struct Candidate {
        Broadphase::Pair images;
        float fraction;
        bool done = false;
    };
    struct Impact {
        float fraction;
        Broadphase::Pair images;
        std::size_t candidate;
    };

    void add_images(std::size_t place, const SpaceMap& map, const Gate* came_through, int depth);
    bool touch_in_front(const Image& first, const Image& second, const Convex& shape, const Convex& other);
    float first_impact(const Image& first, const Image& second);
    void list_by_body(std::size_t body_count);
    void stop_in_order();

    float seconds_ = 0;
    std::span<const Gate> gates_;
    std::vector<Image> images_;  ///< Those beyond gates come last.
    std::vector<Aabb> bounds_;
    std::vector<Plane> slices_;
    std::vector<Candidate> candidates_;
    std::vector<std::size_t> by_body_;  ///< Indices of candidates, each body's from its place in `starts_`.
    std::vector<std::size_t> starts_;
    std::vector<Impact> impacts_;  ///< A heap.
    std::vector<Contact> contacts_;
};

}  // namespace diorama
