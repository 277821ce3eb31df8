// Continuous collision between bodies: two that would meet within a substep are stopped where they touch.
#pragma once

#include "physics/continuous/time_of_impact.h"
#include "physics/rigid_body.h"
#include "techniques/geometry/detail/small_vector.h"

namespace diorama {

class FastPairs {
public:
    struct Traveller {
        const RigidBody* rigid;
        Motion* motion;
        std::span<const Gate> gates;  ///< Those that it can pass.
    };

    /// Lowers the `stop` of the motions. `clones` says whether bodies meet beyond gates too.
    void stop_at_impacts(std::span<const Traveller> travellers, bool clones);

private:
    /// A body's motion where it starts, or beyond some gates.
    struct Image {
        const Traveller* traveller;
        Pose map;
        SmallVector<Plane, 3> slices;  ///< It is there only in front of these.
        Aabb bounds;
        bool fast;

        Motion motion() const { return map == Pose{} ? *traveller->motion : map * *traveller->motion; }
    };
    struct Candidate {
        const Image* first;
        const Image* second;
        float fraction;
    };

    void add_images(const Traveller& traveller, const Pose& map, const Gate* came_through, int depth);
    void find_candidates();
    float first_impact(const Image& first, const Image& second);

    std::vector<Image> images_;
    std::vector<const Image*> along_x_;
    std::vector<Candidate> candidates_;
    std::vector<Contact> contacts_;
};

}  // namespace diorama
