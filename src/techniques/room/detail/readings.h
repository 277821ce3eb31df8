// Scores the interpretations of a file for one up axis. Each kind of model is tried in each unit, and scored
// by how typical its sizes would be and how well a person could use the place.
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

/// What is known about a file before it is measured. See `guess_room`.
struct Clues {
    RoomUnits given;
    RoomUnits stated;
    RoomUnits hint;
};

/// A model's measurements for one up axis. One unit of `basis` is `file_units` long.
struct AxisView {
    UpAxis up = UpAxis::y;
    Basis basis;
    double file_units = 1;

    Proportions seen;
    Usability use;
    Stairs stairs;
    std::size_t facets = 0;
    float intricacy = 0;
    /// The fraction of the walls whose height in file units is a multiple of 8, but not of 10.
    float on_grid = 0;

    /// `sample` is in the coordinates of `basis`. Sets `use` to the best possible value, without measuring.
    void measure(MeshView mesh, std::vector<Facet> sample);
};

/// A room has one typical ceiling height, and a game level does not. A scan may lack most of its floor.
enum class PlaceKind { room, level, scan, floor, wall, object };

struct Reading {
    UpAxis up = UpAxis::y;
    PlaceKind kind = PlaceKind::object;  ///< The likeliest in this unit.
    std::optional<double> unit = 1;  ///< Unset if the model has an arbitrary scale, which is chosen later.
    const char* unit_name = "metres";
    double weight = 0;
};

/// `other` is the view for the competing up axis. It is left unmeasured if no axis competes.
std::vector<Reading> weigh_readings(const AxisView& view, const AxisView& other, const Clues& clues);

/// For an arbitrary scale: the model length to calibrate by, and the metres to assign to it.
std::pair<double, double> yardstick(const AxisView& view, PlaceKind kind);

/// A bell curve over the ratio of `value` to `usual`, which is 1 when they are equal.
double bell(double value, double usual, double log_spread);

}  // namespace diorama::surveying
