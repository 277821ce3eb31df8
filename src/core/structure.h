// The dimensions of a built object, such as a wall or stairs. Its mesh is made from these alone, so each
// object can be undone, saved and restored independently. Lengths are in local space, and a `vec2` is X and
// Z.
#pragma once

#include "core/hasher.h"
#include "core/object_spec.h"

namespace diorama {

/// A convex outline, extruded between two heights.
struct Prism {
    std::vector<vec2> outline;
    float bottom = 0;
    float top = 0;

    bool operator==(const Prism&) const = default;
};

struct Structure {
    /// The origin is the centre of the underside, except that a floor's origin is on its top face.
    enum class Form {
        wall,     ///< `size` is length, height and thickness. It runs along X, from `from` to `to`.
        floor,    ///< `size.y` is the thickness.
        ceiling,  ///< `size.y` is the thickness. Like a floor, it fills a closed loop of walls.
        ramp,     ///< Fills `size` and rises toward -Z. The same holds for stairs.
        stairs,
        block,    ///< A `Kind::box` made by the block tool.
        opening,  ///< A `Kind::group` that cuts a hole in its wall, `size.x` wide and `size.y` high.
        fitting,  ///< A door or window frame, which cuts a hole the size of its model.
    };

    Form form = Form::wall;
    vec3 size{0};

    // The remaining members are derived from the other walls. `settle_building` keeps them up to date.

    /// Top-down outlines: a wall with its joints, or a floor followed by its holes. For an edge that runs
    /// along +X, the solid is on the +Z side. A wall with no outline is a rectangle.
    std::vector<std::vector<vec2>> outlines;
    std::vector<Prism> cuts;  ///< Subtracted volumes: openings, stairwells and overlaps with other walls.
    std::vector<std::string> walls;  ///< For a floor or ceiling: the names of its walls, sorted.

    bool operator==(const Structure&) const = default;
};

inline constexpr std::array<std::string_view, 8> form_names{"wall",   "floor", "ceiling", "ramp",
                                                            "stairs", "block", "opening", "fitting"};

/// Limits in metres on any dimension. The upper one also limits a wall's distance from the origin.
inline constexpr float least_built = 0.01F;
inline constexpr float largest_built = 1000;
/// The preferred height of a stair step, in metres. It is adjusted to give a whole number of steps.
inline constexpr float usual_riser = 0.175F;

inline bool has_form(const ObjectSpec& spec, Structure::Form form) {
    return spec.structure && spec.structure->form == form;
}

inline bool is_slab_of_room(const ObjectSpec& spec) {
    return has_form(spec, Structure::Form::floor) || has_form(spec, Structure::Form::ceiling);
}

inline bool is_flight(const ObjectSpec& spec) {
    return has_form(spec, Structure::Form::ramp) || has_form(spec, Structure::Form::stairs);
}

/// The kind of object that has this form.
Kind kind_of(Structure::Form form);
/// The number of risers in stairs of this height. The last riser leads onto the top tread.
int riser_count(float height);
/// Point-in-polygon test, by the even-odd rule.
bool is_within_outlines(std::span<const std::vector<vec2>> outlines, vec2 point);
void add_to_hash(Hasher& hasher, const Structure& structure);

}  // namespace diorama
