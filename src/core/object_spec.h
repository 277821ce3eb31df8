// What an object is made from: the same for a command, a scene file and the catalogue.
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
    bool loose = false;       ///< Physics moves it, with all that is under it.
    bool camera_box = false;  ///< The camera meets its box instead of its mesh.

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
    group,      ///< Nothing of its own.
    box,        ///< `size`, about its origin.
    sphere,     ///< `size.x` across, about its origin.
    model,      ///< Draws all of `model`, scaled by `size`, and occupies `boxes`.
    part,       ///< One part of the room's `model`, solid triangle by triangle.
    built,      ///< A wall, floor, ramp or the like. Its `model` is made from its `structure`.
    portal,     ///< A fixed portal `size.x` by `size.y`, entered from its -Z, that stands `size.z` proud of
                ///< its wall. Its rim has its `color`, if it has one. It has no mesh.
    character,  ///< An upright capsule `size.x` across and `size.y` tall, origin at its feet. Its owner
                ///< moves it and draws it. It stops loose bodies, and no query sees it.
};

/// Of anything loose: smaller inertias leave the range of floats.
inline constexpr float least_mass = 1e-6F;
inline constexpr float sphere_bounce = 0.5F;
/// How many levels a tree of objects can have.
inline constexpr int deepest_nesting = 64;

class Bvh;
// Few objects have these. Like a model, none changes once it is shared.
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
    Pose pose;  ///< In the world, whatever its parent.
    vec3 size{1};
    vec3 velocity{0};  ///< A fixed object that has one is a moving platform.
    vec3 spin{0};      ///< Radians a second about the world's axes.
    float mass = 0;    ///< Where a loose object has none, its volume gives one.
    float bounce = 0.1F;
    float friction = 0.6F;
    Flags flags;
    std::optional<vec3> color;

    ModelPtr model;
    std::uint32_t part = 0;
    std::filesystem::path model_file;  ///< Where `model` came from, for saving.
    std::vector<Obb> boxes;            ///< In its own frame, already scaled.
    std::string item;                  ///< The catalogue id, if it was placed from there.
    std::shared_ptr<const Bvh> tree;   ///< If set, it is solid by these triangles, in its own frame.

    std::shared_ptr<const Structure> structure;  ///< The measures of what is built, or of an item's opening.
    std::shared_ptr<const Finish> finish;        ///< Paint over its materials.
    std::shared_ptr<const Carving> carving;      ///< Which of the room's triangles it is made of.
    std::shared_ptr<const Hinge> hinge;          ///< A door has one.
    std::shared_ptr<const PlatformPath> path;    ///< It sets the velocity of a platform.
    float path_seconds = 0;                      ///< How far along that `pose` is.

    std::string linked;  ///< A portal is open while it and the one of this name name each other.
    float scale = 1;     ///< What portals have made of its first size. `size`, `boxes` and `mass` include it.

    bool generated = false;  ///< Made by the program, so neither saved nor exported.

    /// What is shared counts as equal only if it is the very same.
    bool operator==(const ObjectSpec&) const = default;
};

/// Whether it belongs to the building, read from a file or built here, and not to what is in it.
inline bool is_architecture(const ObjectSpec& spec) {
    return spec.kind == Kind::part || spec.kind == Kind::built;
}

/// As a portal does: about its origin, and at the same density.
void scale_by(ObjectSpec& spec, float factor);

inline constexpr std::size_t most_fixed_portals = 64;
/// Of a fixed portal's sides, in metres.
inline constexpr float least_portal_side = 0.05F;
inline constexpr float greatest_portal_side = 100;

/// For anything that a person names.
Status check_name_text(std::string_view name);
/// Whether a person may give an object this name, if no other has it.
Status check_object_name(std::string_view name);
/// Of edges that are not negative.
Status check_box_size(vec3 size, float mass);

}  // namespace diorama
