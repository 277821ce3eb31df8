// The physics by itself, in a scene that can be copied: slabs, portals and bodies.
#pragma once

#include <map>

#include "physics/dynamics.h"
#include "support/geometry.h"

namespace diorama::test {

/// All that is outside the `Dynamics`.
struct YardScene : FixedWorld {
    struct Slab {
        Obb box;
        vec3 velocity{0};
    };

    /// The ids of the slabs have a generation of their own.
    static ObjectId slab_id(std::size_t index) { return {static_cast<std::uint32_t>(index), 9}; }

    void find(const Aabb& box, bool /*fixed_only*/, std::vector<Collider>& out) const override {
        for (std::size_t i = 0; i < slabs.size(); ++i) {
            if (slabs[i].box.bounds().overlaps(box)) out.push_back({slab_id(i)});
        }
    }
    void triangles_in(ObjectId id, const Aabb& box, std::vector<Triangle>& out) const override {
        for (const Triangle& side : triangles_of(slabs[id.slot].box)) {
            if (side.bounds().overlaps(box)) out.push_back(side);
        }
    }
    float friction(ObjectId /*id*/) const override { return 0.6F; }
    bool is_moving(ObjectId id) const override { return slabs[id.slot].velocity != vec3(0); }
    vec3 velocity_at(ObjectId id, vec3 /*point*/) const override { return slabs[id.slot].velocity; }

    std::vector<Slab> slabs{{{{{0, -0.5F, 0}}, {40, 0.5F, 40}}}};
    std::map<ObjectId, Body> bodies;
    std::map<ObjectId, Obb> characters;
    std::map<PortalId, Opening> portals;
};

inline BodyPart part_at(const Pose& pose, vec3 half_size, float mass, bool round = false) {
    return {{{{pose, half_size}, round}, 0.6F, round ? 0.4F : 0.1F}, mass};
}

class Yard {
public:
    static constexpr float tick_seconds = 1.0F / 60;

    Yard() : space_(settings.remedies) {}
    /// A fresh `Dynamics` with copies of the bodies, which knows nothing of their past.
    Yard(const YardScene& its_scene, const Space& space) : scene(its_scene), space_(space) {
        for (auto& [id, body] : scene.bodies) dynamics.add(id, body);
        for (const auto& [id, box] : scene.characters) dynamics.set_character(id, box);
    }

    ObjectId add(std::uint32_t slot, Body body, vec3 velocity = vec3(0), vec3 spin = vec3(0)) {
        const ObjectId id{slot, 1};
        remove(id);
        dynamics.add(id, scene.bodies[id] = std::move(body));
        dynamics.set_velocity(id, velocity, spin);
        return id;
    }
    void remove(ObjectId id) {
        dynamics.remove(id);
        scene.bodies.erase(id);
    }
    void set_character(ObjectId id, vec3 feet) {
        dynamics.set_character(id, scene.characters[id] = {{feet + world_up * 0.9F}, {0.3F, 0.9F, 0.3F}});
    }
    void link(const Opening& first, const Opening& second) {
        const PortalId entry = space_.add_portal(first);
        const PortalId exit = space_.add_portal(second);
        space_.link(entry, exit, scene);
        scene.portals.insert({{entry, first}, {exit, second}});
    }

    void step(int ticks = 1) {
        const auto move_platforms = [this](float /*fraction*/) {
            const float seconds = tick_seconds / static_cast<float>(settings.substeps);
            for (YardScene::Slab& slab : scene.slabs) slab.box.pose.position += slab.velocity * seconds;
            for (auto& [id, opening] : scene.portals) {
                opening.pose.position += opening.velocity * seconds;
                if (opening.moves()) space_.move_portal(id, opening);
            }
        };
        for (int tick = 0; tick < ticks; ++tick) dynamics.step(tick_seconds, crossings, move_platforms);
    }

    const Space& space() const { return space_; }
    vec3 position(ObjectId id) const { return dynamics.frame(id).position; }
    vec3 velocity(ObjectId id) const { return dynamics.velocity_and_spin(id).first; }

    PhysicsSettings settings;
    YardScene scene;
    std::vector<BodyCrossing> crossings;

private:
    Space space_;

public:
    Dynamics dynamics{space_, scene, settings};
};

}  // namespace diorama::test
