// A member of one of the library's structs, together with its name in C++, for tooltips and `export FILE.h`.
//
//     const Field<PhysicsSettings> physics{settings, library::physics};
//     table.toggle("portal.remedy.clones", DIORAMA_FIELD(physics, remedies.clones), "...");
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

namespace diorama {

struct LibraryStruct {
    std::string_view constant;  ///< The constant's name in an exported header.
    std::string_view type;
    std::string_view header;
};

namespace library {
inline constexpr LibraryStruct character{"character", "ControllerSettings",
                                         "techniques/character/controller.h"};
inline constexpr LibraryStruct camera{"camera", "CameraSettings", "techniques/camera/third_person.h"};
inline constexpr LibraryStruct physics{"physics", "PhysicsSettings", "physics/settings.h"};
inline constexpr LibraryStruct placement{"placement", "SnapSettings", "techniques/placement/snap.h"};
inline constexpr LibraryStruct portal_fit{"portal_fit", "FitSettings", "techniques/portal/fit.h"};
inline constexpr LibraryStruct carry{"carry", "CarrySettings", "techniques/portal/carry.h"};
inline constexpr std::array all{&character, &camera, &physics, &placement, &portal_fit, &carry};
}  // namespace library

template <typename T>
struct Field {
    T& value;
    const LibraryStruct* owner = nullptr;
    /// Member path in `owner`, such as "rig.framing.distance". Empty for the whole struct.
    std::string path;

    /// A field that exists only in the sandbox, not in a library struct.
    Field(T& own) : value(own) {}
    Field(T& member, const LibraryStruct& of, std::string at = {})
        : value(member), owner(&of), path(std::move(at)) {}

    template <typename Inner>
    Field<Inner> inner(Inner& member, const char* name) const {
        return {member, *owner, path.empty() ? name : path + '.' + name};
    }
};

}  // namespace diorama

/// A macro, so that the displayed name always matches the compiled member.
#define DIORAMA_FIELD(outer, member) (outer).inner((outer).value.member, #member)
