// The interface between a character and the scene that it walks in. character_queries.h adapts it to the
// controller's queries. If you use Bullet, bullet_scene.h already implements it.
//
//     struct Level : CharacterScene { /* ... */ };
#pragma once

#include "techniques/character/controller.h"
#include "techniques/portal/space.h"

namespace diorama {

/// How a solid object moves.
struct SolidMotion {
    ObjectId body;  ///< The dynamic body that the object is part of, if any. `mass` and `center` describe it.
    float mass = 0;
    vec3 center{0};
    ObjectId platform;  ///< The moving platform that the object is part of, if any.
    vec3 spin{0};
};

class CharacterScene {
public:
    virtual ~CharacterScene() = default;

    virtual std::span<const Gate> gates() const = 0;
    /// Like `Space::find_triangles`, for everything that blocks the character.
    virtual void find_triangles(const ShapeQuery& probe, const QueryOptions& options,
                                Surroundings& out) const = 0;
    /// For `is_inside` and `raycast`, see `ControllerQueries`.
    virtual bool is_inside(vec3 point) const = 0;
    virtual float raycast(const Ray& ray, float length, Barriers barriers,
                          std::span<const BodyKey> intruders) const = 0;

    virtual SolidMotion motion_of(ObjectId id) const = 0;
    virtual vec3 velocity_at(ObjectId id, vec3 point) const = 0;
    /// Appends a bounding box for each piece of a dynamic body.
    virtual void add_boxes(ObjectId body, std::vector<Obb>& out) const = 0;
    /// Applies an impulse, in newton seconds, at a world-space point.
    virtual void push(ObjectId body, vec3 impulse, vec3 point) = 0;

    /// Appends each solid part of a moving platform, with its bounds.
    virtual void add_platform_parts(std::vector<std::pair<ObjectId, Aabb>>& out) const = 0;
    /// The moving platform that a portal rides on, if there is one.
    virtual ObjectId platform_under(PortalId portal) const = 0;
    /// Makes later queries see the platforms, and their portals, as they are after `fraction` of the step.
    virtual void show_platforms_at(float fraction) = 0;
    /// Stops a platform at `fraction` of the step, because it would crush the character.
    virtual void hold_platform(ObjectId platform, float fraction) = 0;
    virtual bool is_held(ObjectId platform) const = 0;
};

}  // namespace diorama
