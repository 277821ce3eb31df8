// Presents the scene graph as colliders to the queries and the physics.
#pragma once

#include "physics/fixed_world.h"
#include "world/query.h"
#include "world/solid_index.h"
#include "world/welding.h"

namespace diorama {

/// The colliders of the objects that `filter` accepts. All constructor arguments must outlive this object.
class WorldColliders : public FixedWorld {
public:
    WorldColliders(const SceneGraph& graph, const SolidIndex& index, const Bodies& bodies,
                   const Filter& filter)
        : graph_(graph), index_(index), bodies_(bodies), filter_(filter) {}

    void find(const Aabb& box, bool fixed_only, std::vector<Collider>& out) const override;
    void find_along(vec3 from, vec3 to, bool fixed_only, std::vector<Collider>& out) const override;
    void triangles_in(ObjectId id, const Aabb& box, std::vector<Triangle>& out) const override;
    void triangles_near(ObjectId id, const Reach& reach, std::vector<Triangle>& out) const override;
    void triangles_along(ObjectId id, vec3 from, vec3 to, std::vector<Triangle>& out) const override;
    std::optional<Capsule> sphere(ObjectId id) const override;
    bool is_in(ObjectId id, const Gate& gate) const override {
        return bodies_.at(graph_[id].body).is_in(gate);
    }

    float friction(ObjectId id) const override { return graph_[id].friction; }
    bool is_moving(ObjectId id) const override { return graph_[id].moving(); }
    vec3 velocity_at(ObjectId id, vec3 point) const override;

private:
    bool is_boxed(ObjectId id) const {
        return filter_.purpose == Filter::Purpose::sight && graph_[id].flags.camera_box &&
               graph_[id].kind != Kind::portal;
    }
    /// If the query should hit the object's box instead of its mesh, appends the box and returns true.
    bool add_stand_in(ObjectId id, std::vector<Triangle>& out) const;
    void add_accepted(std::span<const Object* const> objects, std::vector<Collider>& out) const;

    const SceneGraph& graph_;
    const SolidIndex& index_;
    const Bodies& bodies_;
    const Filter& filter_;
};

}  // namespace diorama
