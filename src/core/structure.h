// The measures of something that is built. They are all that its mesh is made from, so each object can be
// undone, saved and restored by itself. Lengths are in the object's own frame, and a `vec2` is X and Z.
#pragma once

#include "core/hasher.h"
#include "core/object_spec.h"

namespace diorama {

/// A convex outline between two heights.
struct Prism {
    std::vector<vec2> outline;
    float bottom = 0;
    float top = 0;

    bool operator==(const Prism&) const = default;
};

struct Structure {
    /// The origin is the middle of the underside; a floor's is on its upper face.
    enum class Form {
        wall,   ///< `size` is its length along X, from its `from` to its `to`, its height and its thickness.
        floor,  ///< `size.y` is its thickness, as for a ceiling.
        ceiling,  ///< Of a closed loop of walls, like a floor.
        ramp,     ///< It fills `size`, and climbs toward -Z, as stairs do.
        stairs,
        block,    ///< On a `Kind::box` that the block tool has made.
        opening,  ///< On a `Kind::group`: a hole, `size.x` wide and `size.y` high, in the wall that it is in.
        fitting,  ///< On the frame of a door or a window, which cuts a hole as large as its model.
    };

    Form form = Form::wall;
    vec3 size{0};

    // The rest follows from the other walls, and is kept up by `settle_building`.

    /// Seen from above: a wall with its joints, or a floor and then its holes. The solid is on the side
    /// toward which +X turns into +Z. A wall with none is a rectangle.
    std::vector<std::vector<vec2>> outlines;
    std::vector<Prism> cuts;         ///< Openings, stairwells, and what another wall fills.
    std::vector<std::string> walls;  ///< Around a floor or a ceiling, sorted.

    bool operator==(const Structure&) const = default;
};

inline constexpr std::array<std::string_view, 8> form_names{"wall",   "floor", "ceiling", "ramp",
                                                            "stairs", "block", "opening", "fitting"};

/// In metres, of any measure, and of a wall's distance from the origin.
inline constexpr float least_built = 0.01F;
inline constexpr float largest_built = 1000;
/// The height that a step is given, as nearly as a whole number of them allows.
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
/// Of stairs of this height. The last one leads onto the top tread.
int riser_count(float height);
/// By the even-odd rule.
bool is_within_outlines(std::span<const std::vector<vec2>> outlines, vec2 point);
void add_to_hash(Hasher& hasher, const Structure& structure);

}  // namespace diorama
