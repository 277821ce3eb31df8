// The solids as the gates fold them: every query of the world, and of its physics, goes through here.
#pragma once

#include "world/body.h"
#include "world/physics_settings.h"
#include "world/query.h"
#include "world/solid_index.h"

namespace diorama {

class Space {
public:
    Space(const SolidIndex& index, const Bodies& bodies, const PhysicsSettings& settings)
        : index_(index), bodies_(bodies), settings_(settings) {}

    std::span<const Gate> gates() const { return gates_; }
    void set_gates(std::vector<Gate> gates);

    Trace ray(const Ray& ray, float max_distance, const Filter& filter) const;
    Trace sweep(const Capsule& shape, vec3 displacement, const Filter& filter) const;
    void gather(const Capsule& shape, float reach, const Filter& filter, Surroundings& out) const;
    void gather(const Obb& shape, float reach, const Filter& filter, Surroundings& out) const;
    void gather(const Capsule& shape, float reach, const Reach& wanted, const Filter& filter,
                Surroundings& out) const;

private:
    struct Probe;
    struct Candidate;
    struct RayHit;

    template <typename Find, typename Visit>
    void for_each_candidate(const Filter& filter, Find&& find, Visit&& visit) const;
    std::optional<RayHit> first_hit(const Ray& ray, float length, const Filter& filter,
                                    const Opening* came_from, const Opening* goes_into) const;
    void gather(const Probe& probe, const Filter& filter, Surroundings& out) const;
    void gather_plain(const Aabb& box, const std::optional<Reach>& wanted, const Filter& filter,
                      Surroundings& out) const;
    void gather_folded(const Probe& probe, const Filter& filter, const Opening* came_from, int depth,
                       Surroundings& out) const;
    void open_wall(std::size_t gate, const std::optional<Plane>& beside, Surroundings& out,
                   std::size_t first) const;
    void add_rim(std::size_t gate, const Probe& probe, const Filter& filter, Surroundings& out) const;

    const SolidIndex& index_;
    const Bodies& bodies_;
    const PhysicsSettings& settings_;
    std::vector<Gate> gates_;
    std::vector<ObjectId> carriers_;  ///< What each gate's entry is on.

    // Kept between queries so that they seldom allocate. A filter must not start another query.
    mutable std::vector<const Object*> found_;
    mutable std::vector<Triangle> pieces_;
    mutable Surroundings swept_;
};

bool accepts(const Filter& filter, const Object& object);

}  // namespace diorama
