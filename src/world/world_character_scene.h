// Implements the character controller's scene interface on a `World`.
#pragma once

#include "physics/character_scene.h"
#include "world/world.h"

namespace diorama {

/// Whether the object is part of a body that the character carries. Such a body does not block the character,
/// its shots or its camera.
inline bool is_carried(const World& world, const Object& object) {
    return object.body && world[object.body].carried;
}

class WorldCharacterScene : public CharacterScene {
public:
    explicit WorldCharacterScene(World& world) : world_(world) {}

    std::span<const Gate> gates() const override { return world_.gates(); }
    void find_triangles(const ShapeQuery& probe, const QueryOptions& options,
                        Surroundings& out) const override;
    bool is_inside(vec3 point) const override;
    float raycast(const Ray& ray, float length, Barriers barriers,
                  std::span<const BodyKey> intruders) const override;

    SolidMotion motion_of(ObjectId id) const override;
    vec3 velocity_at(ObjectId id, vec3 point) const override { return world_.velocity_at(id, point); }
    void add_boxes(ObjectId body, std::vector<Obb>& out) const override;
    void push(ObjectId body, vec3 impulse, vec3 point) override { world_.push(body, impulse, point); }

    void add_platform_parts(std::vector<std::pair<ObjectId, Aabb>>& out) const override;
    ObjectId platform_under(PortalId portal) const override;
    void show_platforms_at(float fraction) override { world_.show_platforms_at(fraction); }
    void hold_platform(ObjectId platform, float fraction) override {
        world_.hold_platform(platform, fraction);
    }
    bool is_held(ObjectId platform) const override { return world_[platform].pace < 1; }

private:
    World& world_;
};

}  // namespace diorama
