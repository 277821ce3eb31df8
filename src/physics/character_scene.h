// What a character asks of the scene that it walks in. character_queries.h turns the answers into the
// controller's queries. bullet_scene.h has them ready for a Bullet world.
//
//     struct Level : CharacterScene { /* ... */ };
#pragma once

#include "techniques/character/controller.h"
#include "techniques/portal/space.h"

namespace diorama {

/// How a solid thing moves.
struct SolidMotion {
    ObjectId body;  ///< The loose body that it is part of, which has this mass and centre of mass.
    float mass = 0;
    vec3 center{0};
    ObjectId platform;  ///< Or the moving platform that it is part of.
    vec3 spin{0};
};

class CharacterScene {
public:
    virtual ~CharacterScene() = default;

    virtual std::span<const Gate> gates() const = 0;
    /// As `Space::find_triangles`, among all that stops the character.
    virtual void find_triangles(const ShapeQuery& probe, const QueryOptions& options,
                                Surroundings& out) const = 0;
    /// These two are as in `ControllerQueries`.
    virtual bool is_inside(vec3 point) const = 0;
    virtual float raycast(const Ray& ray, float length, Barriers barriers,
                          std::span<const BodyKey> intruders) const = 0;

    virtual SolidMotion motion_of(ObjectId id) const = 0;
    virtual vec3 velocity_at(ObjectId id, vec3 point) const = 0;
    /// Appends a box round each piece of a loose body.
    virtual void add_boxes(ObjectId body, std::vector<Obb>& out) const = 0;
    /// In newton seconds.
    virtual void push(ObjectId body, vec3 impulse, vec3 point) = 0;

    /// Appends each solid part of a moving platform, with its bounds.
    virtual void add_platform_parts(std::vector<std::pair<ObjectId, Aabb>>& out) const = 0;
    /// The moving platform that a portal rides on, if there is one.
    virtual ObjectId platform_under(PortalId portal) const = 0;
    /// Lets queries meet the platforms, and their portals, where they are after this fraction of the step.
    virtual void show_platforms_at(float fraction) = 0;
    /// Stops a platform at this fraction of the step, since it would crush the character.
    virtual void hold_platform(ObjectId platform, float fraction) = 0;
    virtual bool is_held(ObjectId platform) const = 0;
};

}  // namespace diorama
