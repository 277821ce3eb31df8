// Weighs every reading of a file (an up axis, a kind of model, a unit) by how usual its sizes would be.
#include <algorithm>
#include <cassert>
#include <locale>
#include <sstream>

#include "techniques/room/detail/proportions.h"
#include "techniques/room/detail/scenery.h"
#include "techniques/room/detail/site.h"

namespace diorama {
namespace surveying {
namespace {

struct Unit {
    double metres = 1;
    double prior = 0;  ///< About the fraction of files that use it.
    const char* name = "";
};

constexpr std::array<Unit, 5> standard_units{{{1, 0.42, "metres"},
                                              {0.01, 0.2, "centimetres"},
                                              {0.001, 0.12, "millimetres"},
                                              {0.0254, 0.12, "inches"},
                                              {0.3048, 0.07, "feet"}}};
/// The rest have a scale of their own, spread over some ten powers of e.
constexpr double free_scale_density = 0.07 / 10;
constexpr double hint_weight = 2;
constexpr double usual_door = 2.1;

enum class Kind { room, floor, wall, object };

/// 1 at `usual`, falling off with the ratio to it.
double bell(double value, double usual, double log_spread) {
    const double distance = std::log(value / usual) / log_spread;
    return std::exp(-distance * distance / 2);
}

/// A log-normal density, per power of e.
double density(double value, double usual, double log_spread) {
    return bell(value, usual, log_spread) / (log_spread * glm::root_two_pi<double>());
}

/// Game levels are blocked out in round metres. By their heights alone, many would pass for rooms in feet.
bool is_round_height(double metres) {
    return metres > 4.5 && std::abs(std::remainder(metres, metres < 12.5 ? 1.0 : 5.0)) < 0.002;
}

/// `slenderness` is the room's width over this height.
double ceiling_density(double metres, double slenderness, bool roofed) {
    // Halls are wider than they are high.
    const double wide = 0.15 + 0.85 * glm::smoothstep(0.9, 1.6, slenderness);
    const double homes = 0.75 * density(metres, 2.7, 0.15);
    const double halls = 0.22 * density(metres, 4.2, 0.33) + 0.03 * density(metres, 9, 0.55);
    const double blockouts =
        is_round_height(metres) ? 0.8 * density(metres, 8, 0.5) * glm::smoothstep(1.5, 2.0, slenderness) : 0;
    // A scan often stops short of the ceiling.
    const double cut_walls = roofed || slenderness < 1.3 ? 0 : 0.05 * density(metres, 1.8, 0.25);
    return (homes + halls * (metres < 3.8 ? 1 : wide)) * glm::smoothstep(2.0, 2.15, metres) + cut_walls +
           blockouts;
}

/// How well the model fits a kind, if one length of `seen` is `scale` metres.
double likelihood(const Proportions& seen, Kind kind, double scale) {
    if (kind == Kind::floor) return density(std::sqrt(seen.width * seen.length) * scale, 6, 0.8);
    if (kind == Kind::wall) return ceiling_density(seen.height * scale, 0, true);
    if (kind == Kind::object) return density(seen.size * scale, 1.6, 1);
    const auto as_ceiling = [&](double height) {
        return ceiling_density(height * scale, seen.width / height, seen.roofed);
    };
    // What was built for people may be the eaves of a vault, or the ridge of an attic.
    double fit = std::max(
        {as_ceiling(seen.ceiling), 0.4 * as_ceiling(seen.low_ceiling), 0.2 * as_ceiling(seen.high_ceiling)});
    // Doors and furniture may be misdetected, so neither can rule a scale out.
    if (seen.doors > 0) {
        const double weight = std::min(10 * std::sqrt(seen.doors), 60.0);
        fit *= 0.8 + weight * bell(seen.door * scale, usual_door, 0.11);
    }
    if (seen.furniture > 0) fit *= 0.4 + 1.2 * bell(seen.furniture * scale, 0.6, 0.4);
    return fit;
}

/// How usual its shape is for a room, at any scale. `other` is the view along the other axis.
double room_shape_prior(const Proportions& seen, const Proportions& other) {
    const double slenderness = seen.width / seen.ceiling;
    const double narrow = seen.length > 2.2F * seen.ceiling ? 0.55 : 0.14;  // a corridor, or a shaft
    double prior = glm::mix(narrow, 1.0, glm::smoothstep(0.85, 1.15, slenderness));
    prior *= std::min(1.0, 100 / (slenderness * slenderness));  // a slab
    // Storey upon storey shows far more floor than wall.
    prior *= std::clamp(2.5 * seen.level_area / std::max(other.level_area, 1e-18F), 0.05, 1.0);
    const double footing = seen.footing / (seen.footing + other.footing + seen.width + other.width);
    // Beams, vaults and lintels hang in upright rooms too, so only what stands is evidence.
    return prior * std::exp(0.8 * std::max(seen.settledness, -0.2F) + 3 * footing);
}

double kind_prior(const Proportions& seen, const Proportions& other, Kind kind) {
    if (kind == Kind::room) return seen.is_room ? room_shape_prior(seen, other) : 0;
    if (kind == Kind::floor) {
        const bool furnished = !seen.is_room && seen.floor_cover > 0.9F && seen.height < 0.6F * seen.width;
        return furnished || seen.height < 0.12F * seen.width ? 0.1 : 0;
    }
    if (kind == Kind::wall) return seen.width < 0.15F * seen.height && seen.length > seen.height ? 0.04 : 0;
    if (seen.is_room || seen.size <= 0) return 0;
    return other.is_room ? 0.002 : 0.02;
}

struct Reading {
    UpAxis up = UpAxis::y;
    Kind kind = Kind::object;
    Unit unit = standard_units.front();
    bool free_scale = false;
    double weight = 0;
};

/// A model with one axis up. One length of `seen` is `file_units` long.
struct AxisView {
    UpAxis up = UpAxis::y;
    Basis basis;
    double file_units = 1;
    Proportions seen;
};

/// The length that a free scale is set by, and the metres that it gets.
std::pair<double, double> yardstick(const Proportions& seen, Kind kind) {
    if (kind == Kind::room) return {seen.ceiling, 2.5};
    if (kind == Kind::wall) return {seen.height, 2.5};
    if (kind == Kind::floor) return {std::sqrt(seen.width * seen.length), 6};
    return {seen.size, 1.6};
}

double likelihood_at_any_scale(const Proportions& seen, Kind kind) {
    constexpr double step = 0.05;
    const auto [length, metres] = yardstick(seen, kind);
    double sum = 0;
    for (int i = -60; i <= 60; ++i)
        sum += likelihood(seen, kind, metres / length * std::exp(i * step)) * step;
    return sum;
}

std::vector<Unit> units_to_try(const RoomUnits& given, const RoomUnits& hint) {
    if (given.unit) return {{*given.unit, 1}};
    std::vector<Unit> units(standard_units.begin(), standard_units.end());
    if (!hint.unit || !(*hint.unit > 0)) return units;
    const auto hinted = std::ranges::find_if(
        units, [&](const Unit& unit) { return std::abs(unit.metres / *hint.unit - 1) < 1e-3; });
    const double prior = hint_weight * standard_units.front().prior;
    if (hinted == units.end())
        units.push_back({*hint.unit, prior, "the file's own unit"});
    else
        hinted->prior = prior;
    return units;
}

Reading best_reading(const AxisView& view, const Proportions& other, const RoomUnits& given,
                     const RoomUnits& hint) {
    // Most tools write Y up. A room that lies on its side has walls that lean.
    const double axis_prior = (hint.up == view.up ? 1.6 : 1) * (view.up == UpAxis::y ? 1.2 : 1) *
                              std::exp(12 * view.seen.plumb_fraction);
    Reading best{view.up};
    for (const Kind kind : {Kind::room, Kind::floor, Kind::wall, Kind::object}) {
        const double prior = axis_prior * kind_prior(view.seen, other, kind);
        if (prior == 0) continue;
        for (const Unit& unit : units_to_try(given, hint)) {
            const double weight =
                prior * unit.prior * likelihood(view.seen, kind, unit.metres * view.file_units);
            if (weight > best.weight) best = {view.up, kind, unit, false, weight};
        }
        // What looks like doors is too often windows to overrule a unit that gives a home's ceiling.
        const double ceiling = view.seen.ceiling * best.unit.metres * view.file_units;
        if (kind == Kind::room && best.kind == kind && ceiling > 2.25 && ceiling < 3.5) continue;
        // With a given unit that fits neither axis, shape alone still chooses between them.
        const double weight = prior * free_scale_density * likelihood_at_any_scale(view.seen, kind);
        if (weight > best.weight) best = {view.up, kind, {}, true, weight};
    }
    return best;
}

double rounded_up_to_two_digits(double value) {
    const double shift = std::pow(10.0, 1 - std::floor(std::log10(value)));
    return std::ceil(value * shift - 1e-3) / shift;
}

bool is_habitable(const Site& site) {
    const FloorLevel& level = site.floors.storeys[site.main_storey];
    const Grid& grid = site.field.grid();
    Mask floor = level.standable;
    grid.for_each_cell([&](int cell) { floor[cell] &= level.indoors[cell]; });
    std::size_t most = 0;
    for (const Region& region : regions_of(grid, floor)) most = std::max(most, region.size());
    return static_cast<float>(most) * grid.cell_area() >= 4 &&
           ceiling_of(level, site.field) - level.y >= 2.4F;
}

/// Metres per file unit for a model that fits no standard one.
double free_unit(MeshView mesh, const AxisView& view, Kind kind) {
    const auto [length, metres] = yardstick(view.seen, kind);
    double scale = metres / length;
    if (kind != Kind::room) return rounded_up_to_two_digits(scale / view.file_units);
    if (view.seen.doors > 0) scale = std::clamp(usual_door / view.seen.door, scale, 3 * scale);
    const double first = rounded_up_to_two_digits(scale / view.file_units);
    double unit = first;
    for (int attempt = 0; attempt < 7; ++attempt, unit = rounded_up_to_two_digits(unit * 1.1)) {
        const mat3 to_metres(static_cast<float>(unit * view.file_units));
        if (is_habitable(Site::of(mesh, view.basis.then(to_metres)))) return unit;
    }
    return first;
}

std::string explain(const Reading& reading, const AxisView& view, double unit, const RoomUnits& given) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text.precision(3);
    const char* const up = reading.up == UpAxis::y ? "Y up" : "Z up";
    if (given.unit)
        text << "Guessed " << up;
    else if (reading.free_scale)
        text << "No standard unit fits; chose " << unit << " m a unit";
    else
        text << "Guessed " << reading.unit.name;
    if (!given.unit && !given.up) text << " and " << up;

    const Proportions& seen = view.seen;
    const double scale = unit * view.file_units;
    if (reading.kind == Kind::room) {
        text << ", which makes the " << (seen.roofed ? "ceiling " : "walls ");
        if (seen.low_ceiling < 0.7F * seen.ceiling && seen.low_ceiling * scale > 2.2)
            text << seen.low_ceiling * scale << " to ";
        text << seen.ceiling * scale << " m high";
        if (seen.doors > 0 && bell(seen.door * scale, usual_door, 0.13) > 0.1)
            text << " and the doors " << seen.door * scale << " m";
    } else {
        text << ": no room was found, and this makes the model " << seen.size * scale << " m across";
    }
    text << '.';
    return text.str();
}

/// One flat ceiling over all of it, and nothing in it.
bool is_bare(const Proportions& seen) {
    return seen.is_room && seen.doors == 0 && seen.furniture == 0 && seen.footing == 0 &&
           seen.low_ceiling > 0.85F * seen.height && seen.plumb_fraction > 0.95F;
}

/// A closed, bare box shows nothing of which way is up. It keeps OBJ's convention if that makes a home of it.
bool keeps_y_up(const AxisView& y, const Proportions& along_z, double unit, const RoomUnits& hint) {
    const double ceiling = y.seen.ceiling * y.file_units * unit;
    if (!is_bare(y.seen) || ceiling < 2.2 || ceiling > 3.55 || y.seen.width < 0.6F * y.seen.ceiling)
        return false;
    const bool turned_about_y =
        y.seen.floor_cover > 0.9F && along_z.plumb_fraction < y.seen.plumb_fraction - 0.01F;
    // A missing side is more often a ceiling than a wall, but the exporter's habit says more.
    const bool closed = along_z.roofed && along_z.floor_cover > 0.9F;
    return turned_about_y || (is_bare(along_z) && (closed || hint.up == UpAxis::y));
}

struct Finding {
    RoomGuess guess;
    bool has_real_size = false;  ///< A standard unit fits, or there are doors to go by.
};

Finding weigh_readings(MeshView mesh, const RoomUnits& given, const RoomUnits& hint,
                       const TaskCallback& run_tasks) {
    const Bulk bulk = bulk_of(mesh);
    const Basis y_up = bulk.basis();
    AxisView y{UpAxis::y, y_up, bulk.radius, {}};
    AxisView z{UpAxis::z, y_up.then(z_to_y()), bulk.radius, {}};
    std::vector<Facet> facets = sample_facets(mesh, y_up);
    if (facets.empty()) {
        return {{given.unit.value_or(1), given.up.value_or(UpAxis::y), "There is no surface to measure."}};
    }
    std::vector<Facet> z_facets = facets;
    const auto measure = [&](int axis) {
        if (axis == 0 && given.up != UpAxis::z)
            y.seen = measure_proportions(mesh, y.basis, std::move(facets));
        if (axis == 0 || given.up == UpAxis::y) return;
        transform(z_facets, z_to_y());
        z.seen = measure_proportions(mesh, z.basis, std::move(z_facets));
    };
    if (run_tasks) {
        run_tasks(2, measure);
    } else {
        for (const int axis : {0, 1}) measure(axis);
    }

    const Reading with_y = best_reading(y, z.seen, given, hint);
    const Reading with_z = best_reading(z, y.seen, given, hint);
    const bool by_convention = hint.up != UpAxis::z && !with_y.free_scale &&
                               (with_z.free_scale || with_y.unit.metres == with_z.unit.metres) &&
                               keeps_y_up(y, z.seen, with_y.unit.metres, hint);
    const bool z_is_up = given.up ? given.up == UpAxis::z : with_z.weight > with_y.weight && !by_convention;
    const Reading& reading = z_is_up ? with_z : with_y;
    const AxisView& view = z_is_up ? z : y;

    double unit = given.unit.value_or(reading.unit.metres);
    if (!given.unit && reading.free_scale) unit = free_unit(mesh, view, reading.kind);
    return {{unit, view.up, explain(reading, view, unit, given)}, !reading.free_scale || view.seen.doors > 0};
}

}  // namespace
}  // namespace surveying

RoomGuess guess_room(MeshView mesh, const RoomUnits& given, const RoomUnits& hint,
                     const TaskCallback& run_tasks) {
    assert(mesh.indices.size() % 3 == 0 && given.unit.value_or(1) > 0);
    using namespace surveying;
    if (given.unit && given.up) return {*given.unit, *given.up, ""};
    const float least_ceiling = given.unit ? static_cast<float>(figure_height / *given.unit) : 0;
    if (const auto building = without_scenery(mesh, least_ceiling)) {
        Finding found = weigh_readings({mesh.positions, *building}, given, hint, run_tasks);
        found.guess.reason += " The scenery around it was not measured.";
        if (found.has_real_size) return found.guess;
    }
    return weigh_readings(mesh, given, hint, run_tasks).guess;
}

}  // namespace diorama
