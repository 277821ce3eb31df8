// Continuous collision detection (CCD) between bodies. Two bodies that would collide within a substep are
// stopped where they touch.
#pragma once

#include "physics/detail/broadphase.h"
#include "physics/detail/rigid_body.h"

namespace diorama {

/// Whether the body could penetrate another too deeply for contacts to correct.
bool is_fast(const RigidBody& rigid);

/// Keeps no state between calls except scratch buffers.
class FastPairs {
public:
    /// Lowers each body's `Motion::stop` to its time of impact. `all` must be ordered by `RigidBody::index`,
    /// with pieces placed. With `clones`, bodies also collide through gates.
    void stop_at_impacts(std::span<RigidBody> all, std::span<const Gate> gates, bool clones, float seconds,
                         Broadphase& broadphase);

private:
    /// A body's motion, either in its own frame or transformed through one or more gates.
    struct Image {
        RigidBody* rigid = nullptr;
        Motion motion;  ///< Uses the body's own `stop`.
        float scale = 1;
        float swing = 0;  ///< The furthest that rotation moves the surface.
        bool fast = false;
        /// A range of `slices_`. The image exists only in front of those planes.
        std::size_t first_slice = 0;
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
    std::vector<Image> images_;  ///< Images beyond gates come last.
    std::vector<Aabb> bounds_;
    std::vector<Plane> slices_;
    std::vector<Candidate> candidates_;
    std::vector<std::size_t> by_body_;  ///< Candidate indices, grouped by body. `starts_` has the offsets.
    std::vector<std::size_t> starts_;
    std::vector<Impact> impacts_;  ///< A heap.
    std::vector<Contact> contacts_;
};

}  // namespace diorama
