// Weighs the readings of a file along one up axis: each kind of model in each unit, by how usual its sizes
// would be, and by how well a person could use the place.
//
//     const std::vector<Reading> readings = weigh_readings(y_up, z_up, {given, stated, hint});
//     const Reading best = *std::ranges::max_element(readings, {}, &Reading::weight);
#pragma once

#include "techniques/room/detail/proportions.h"
#include "techniques/room/detail/stairs.h"
#include "techniques/room/detail/usability.h"

namespace diorama::surveying {

inline constexpr double usual_door = 2.1;
inline constexpr double usual_riser = 0.2;

/// What is known of a file before it is measured, as `guess_room` takes it.
struct Clues {
    RoomUnits given;
    RoomUnits stated;
    RoomUnits hint;
};

/// A model with one axis up, measured. One length of `basis` is `file_units` long.
struct AxisView {
    UpAxis up = UpAxis::y;
    Basis basis;
    double file_units = 1;

    Proportions seen;
    Usability use;
    Stairs stairs;
    std::size_t facets = 0;
    float intricacy = 0;
    float on_grid =
        0;  ///< The fraction of its walls whose height in file units is a multiple of 8, but not of 10.

    /// `sample` is in the coordinates of `basis`. It leaves `use` at the best that could be.
    void measure(MeshView mesh, std::vector<Facet> sample);
};

/// A room has one usual ceiling, and a level has not. A scan may lack most of its floor.
enum class PlaceKind { room, level, scan, floor, wall, object };

struct Reading {
    UpAxis up = UpAxis::y;
    PlaceKind kind = PlaceKind::object;  ///< The likeliest in this unit.
    std::optional<double> unit = 1;      ///< Unset for a scale of the model's own, which is yet to be chosen.
    const char* unit_name = "metres";
    double weight = 0;
};

/// `other` is the view along the axis that competes with this one. It is unmeasured where none does.
std::vector<Reading> weigh_readings(const AxisView& view, const AxisView& other, const Clues& clues);

/// The length that a free scale is set by, and the metres that it gets.
std::pair<double, double> yardstick(const AxisView& view, PlaceKind kind);

/// 1 at `usual`, falling off with the ratio to it.
double bell(double value, double usual, double log_spread);

}  // namespace diorama::surveying
