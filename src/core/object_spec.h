// The description from which an object is created. Commands, scene files and the catalogue all use it.
#pragma once

#include "core/model.h"
#include "core/result.h"

namespace diorama {

struct Flags {
    bool shown = true;
    bool solid = true;
    bool blocks_camera = true;
    bool takes_portals = true;
    bool passes_portals = true;
    bool loose = false;       ///< A dynamic rigid body, together with its descendants.
    bool camera_box = false;  ///< Camera queries hit its box instead of its mesh.

    bool operator==(const Flags&) const = default;
};

struct FlagName {
    std::string_view name;
    bool Flags::*member;
};

inline constexpr std::array<FlagName, 7> flag_names{{{"shown", &Flags::shown},
                                                     {"solid", &Flags::solid},
                                                     {"blocks_camera", &Flags::blocks_camera},
                                                     {"takes_portals", &Flags::takes_portals},
                                                     {"passes_portals", &Flags::passes_portals},
                                                     {"loose", &Flags::loose},
                                                     {"camera_box", &Flags::camera_box}}};

enum class Kind {
    group,   ///< Has no geometry of its own.
    box,     ///< A box of `size`, centred on the origin.
    sphere,  ///< A sphere of diameter `size.x`, centred on the origin.
    model,   ///< Draws all of `model`, scaled by `size`, and collides as `boxes`.
    part,    ///< One part of the room's `model`. Collides as a triangle mesh.
    built,   ///< A wall, floor, ramp or the like. Its `model` is made from its `structure`.
    /// A fixed portal, `size.x` wide and `size.y` high, entered from its -Z side. It is offset `size.z` from
    /// its wall. `color`, if set, colours the rim. It has no mesh.
    portal,
    /// An upright capsule, `size.x` across and `size.y` tall, with its origin at the feet. Its owner moves
    /// and draws it. It blocks loose bodies, but queries ignore it.
    character,
};

/// The minimum mass of a loose object, in kilograms. A smaller one's inertia would not fit a float.
inline constexpr float least_mass = 1e-6F;
inline constexpr float sphere_bounce = 0.5F;
/// The maximum depth of the object hierarchy.
inline constexpr int deepest_nesting = 64;

class Bvh;
// Optional components, which few objects have. Like models, they are immutable once shared.
struct Carving;
struct Finish;
struct Hinge;
struct PlatformPath;
struct Structure;

/// Whether both are null, or their values are equal.
template <typename Value>
bool same_value(const std::shared_ptr<const Value>& a, const std::shared_ptr<const Value>& b) {
    return a == b || (a && b && *a == *b);
}

struct ObjectSpec {
    std::string name;
    Kind kind = Kind::group;
    Pose pose;  ///< In world space, even if the object has a parent.
    vec3 size{1};
    vec3 velocity{0};  ///< A fixed object with a velocity is a moving platform.
    vec3 spin{0};      ///< Angular velocity in world space, in radians per second.
    float mass = 0;    ///< In kilograms. If 0, a loose object's mass comes from its volume.
    float bounce = 0.1F;
    float friction = 0.6F;
    Flags flags;
    std::optional<vec3> color;

    ModelPtr model;
    std::uint32_t part = 0;
    std::filesystem::path model_file;  ///< Where `model` came from, for saving.
    std::vector<Obb> boxes;            ///< Collision boxes in local space, already scaled.
    std::string item;                  ///< The catalogue id, if it was placed from there.
    std::shared_ptr<const Bvh> tree;   ///< If set, the object collides as these local-space triangles.

    std::shared_ptr<const Structure> structure;  ///< Dimensions of a built object, or of an item's opening.
    std::shared_ptr<const Finish> finish;        ///< Paint over its materials.
    std::shared_ptr<const Carving> carving;      ///< The room triangles that it was carved from.
    std::shared_ptr<const Hinge> hinge;          ///< Set for doors.
    std::shared_ptr<const PlatformPath> path;    ///< Drives a moving platform's velocity.
    float path_seconds = 0;                      ///< The time along `path` that `pose` corresponds to.

    std::string linked;  ///< A portal's partner. Two portals are open while each names the other.
    float scale = 1;     ///< Total scaling by portals. Already applied to `size`, `boxes` and `mass`.

    bool generated = false;  ///< Made by the program, so neither saved nor exported.

    /// Shared members are compared by pointer, not by value.
    bool operator==(const ObjectSpec&) const = default;
};

/// Whether the object is part of the building (loaded or built) rather than its contents.
inline bool is_architecture(const ObjectSpec& spec) {
    return spec.kind == Kind::part || spec.kind == Kind::built;
}

/// Scales an object as a portal does: about its origin, keeping its density.
void scale_by(ObjectSpec& spec, float factor);

inline constexpr std::size_t most_fixed_portals = 64;
/// Limits on a fixed portal's width and height, in metres.
inline constexpr float least_portal_side = 0.05F;
inline constexpr float greatest_portal_side = 100;

/// Validates any user-given name: not empty, not too long, and free of control characters.
Status check_name_text(std::string_view name);
/// Validates a user-given object name. Does not check whether the name is in use.
Status check_object_name(std::string_view name);
/// Allows one edge of 0, and only if the box has no mass. No component of `size` may be negative.
Status check_box_size(vec3 size, float mass);

}  // namespace diorama
