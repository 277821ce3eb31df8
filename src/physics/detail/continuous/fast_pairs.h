// Continuous collision between bodies: two that would meet within a substep are stopped where they touch.
#pragma once

#include "physics/detail/continuous/time_of_impact.h"
#include "physics/detail/rigid_body.h"
#include "techniques/geometry/detail/small_vector.h"

namespace diorama {

class FastPairs {
public:
    struct Traveller {
        const RigidBody* rigid;
        Motion* motion;
        std::span<const Gate> gates;  ///< Empty if it passes none.
        GatePass pass;
    };

    /// Lowers the `stop` of the motions. `clones` says whether bodies meet beyond gates too.
    void stop_at_impacts(std::span<const Traveller> travellers, bool clones, float seconds);

private:
    /// A body's motion where it starts, or beyond some gates.
    struct Image {
        const Traveller* traveller;
        SpaceMap map;
        SmallVector<Plane, 3> slices;  ///< It is there only in front of these.
        Aabb bounds;
        bool fast;
    };
    struct Candidate {
        const Image* first;
        const Image* second;
        float fraction;
    };

    Motion motion_of(const Traveller& traveller, const SpaceMap& map) const {
        return map == SpaceMap() ? *traveller.motion
                                 : mapped(map, *traveller.motion, seconds_ + traveller.rigid->lag);
    }
    void add_images(const Traveller& traveller, const SpaceMap& map, const Gate* came_through, int depth);
    void find_candidates();
    float first_impact(const Image& first, const Image& second);

    float seconds_ = 0;
    std::vector<Image> images_;
    std::vector<const Image*> along_x_;
    std::vector<Candidate> candidates_;
    std::vector<Contact> contacts_;
};

}  // namespace diorama
