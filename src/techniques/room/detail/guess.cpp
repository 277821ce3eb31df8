// Measures a file along two up axes, takes the likeliest reading, and says why.
#include <algorithm>
#include <cassert>
#include <locale>
#include <sstream>

#include "techniques/room/detail/readings.h"
#include "techniques/room/detail/scenery.h"
#include "techniques/room/detail/site.h"

namespace diorama {
namespace surveying {
namespace {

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
double free_unit(MeshView mesh, const AxisView& view, PlaceKind kind) {
    const auto [length, metres] = yardstick(view, kind);
    double scale = metres / length;
    if (kind != PlaceKind::room) return rounded_up_to_two_digits(scale / view.file_units);
    if (view.seen.doors > 0) scale = std::clamp(usual_door / view.seen.door, scale, 3 * scale);
    const double first = rounded_up_to_two_digits(scale / view.file_units);
    double unit = first;
    for (int attempt = 0; attempt < 7; ++attempt, unit = rounded_up_to_two_digits(unit * 1.1)) {
        const mat3 to_metres(static_cast<float>(unit * view.file_units));
        if (is_habitable(Site::of(mesh, view.basis.then(to_metres)))) return unit;
    }
    return first;
}

/// What was chosen, as the subject of a sentence.
void write_choice(std::ostream& text, const Reading& reading, double unit, const Clues& clues) {
    constexpr std::array axes{"Y up", "Z up", "X up", "-Y up", "-Z up", "-X up"};
    const char* const up = axes.at(static_cast<std::size_t>(reading.up));
    const RoomUnits& given = clues.given;
    const RoomUnits& stated = clues.stated;
    const bool as_stated = stated.unit && std::abs(unit / *stated.unit - 1) < 1e-3;
    if (!given.unit && stated.unit && !as_stated)
        text << "The file states " << *stated.unit << " m a unit, which does not suit a person. ";
    if (given.unit)
        text << (stated.up == reading.up ? "The file states " : "Guessed ") << up;
    else if (!reading.unit)
        text << "No standard unit fits; chose " << unit << " m a unit";
    else
        text << (as_stated ? "The file states " : "Guessed ") << reading.unit_name;
    if (given.unit || given.up) return;
    text << (as_stated && stated.up != reading.up ? "; guessed " : " and ") << up;
}

std::string explain(const Reading& reading, const AxisView& view, double unit, const Clues& clues) {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text.precision(3);
    write_choice(text, reading, unit, clues);

    const Proportions& seen = view.seen;
    const double scale = unit * view.file_units;
    if (reading.kind == PlaceKind::room) {
        text << ", which makes the " << (seen.roofed ? "ceiling " : "walls ");
        if (seen.low_ceiling < 0.7F * seen.ceiling && seen.low_ceiling * scale > 2.2)
            text << seen.low_ceiling * scale << " to ";
        text << seen.ceiling * scale << " m high";
        if (seen.doors > 0 && bell(seen.door * scale, usual_door, 0.13) > 0.1)
            text << " and the doors " << seen.door * scale << " m";
    } else if (reading.kind == PlaceKind::level) {
        text << ", which makes the level " << std::lround(seen.size * scale) << " m across";
        if (view.stairs.steps > 1 && bell(view.stairs.riser * scale, usual_riser, 0.5) > 0.1)
            text << " and its steps " << view.stairs.riser * scale << " m high";
    } else if (reading.kind == PlaceKind::scan) {
        text << ", which makes the scan " << seen.height * scale << " m high";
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
    bool has_real_size = false;  ///< A standard unit fits, or there are doors or stairs to go by.
};

/// With no doors or stairs to speak against it, any place in which a person fits and is not lost.
bool works_as_stated(const AxisView& view, double unit) {
    constexpr double longest_level = 300;
    const double scale = unit * view.file_units;
    return view.seen.doors == 0 && view.stairs.steps < 3 && view.seen.floor_cover > 0.6F &&
           view.seen.height * scale > figure_height && view.seen.size * scale < longest_level;
}

/// The back wall of a side-scroller makes the better floor. So a stated axis that has a floor gives way only
/// to one that shows a roof, doors or stairs.
bool keeps_stated_up(const AxisView& stated, const AxisView& other) {
    return stated.seen.floor_cover > 0.6F && !other.seen.roofed && other.seen.doors == 0 &&
           other.stairs.steps < 3;
}

/// The likeliest first.
std::vector<Reading> ranked_readings(const std::array<AxisView, 2>& views, const Clues& clues) {
    const auto ranked = [](std::vector<Reading> readings) {
        std::ranges::stable_sort(readings, std::greater(), &Reading::weight);
        return readings;
    };
    std::vector<Reading> readings = ranked(weigh_readings(views[0], views[1], clues));
    if (const auto stated = clues.stated.unit;
        stated && !clues.given.unit && works_as_stated(views[0], *stated)) {
        const auto as_stated = std::ranges::find_if(readings, [&](const Reading& reading) {
            return std::abs(reading.unit.value_or(0) / *stated - 1) < 1e-3;
        });
        if (as_stated != readings.end())
            readings = {Reading{as_stated->up, as_stated->kind, as_stated->unit, as_stated->unit_name,
                                readings.front().weight}};
    }
    if (clues.given.up || (clues.stated.up && keeps_stated_up(views[0], views[1]))) return readings;
    const std::vector<Reading> others = ranked(weigh_readings(views[1], views[0], clues));
    const auto unit = readings.front().unit;
    const bool by_convention = views[0].up == UpAxis::y && clues.hint.up != UpAxis::z && unit &&
                               others.front().unit.value_or(*unit) == *unit &&
                               keeps_y_up(views[0], views[1].seen, *unit, clues.hint);
    if (!by_convention) readings.insert(readings.end(), others.begin(), others.end());
    return ranked(std::move(readings));
}

/// The first view has the axis that is given or stated, or else Y. The second competes with it, unless the
/// axis is given.
std::array<AxisView, 2> measure_views(MeshView mesh, const Bulk& bulk, std::span<const Facet> facets,
                                      const Clues& clues, const TaskCallback& run_tasks) {
    const UpAxis first = clues.given.up.value_or(clues.stated.up.value_or(UpAxis::y));
    std::array<AxisView, 2> views{{{first}, {first == UpAxis::y ? UpAxis::z : UpAxis::y}}};
    const auto for_each_view = [&](const auto& measure) {
        const auto task = [&](int index) {
            std::vector<Facet> turned(facets.begin(), facets.end());
            transform(turned, to_y_up(views[index].up));
            measure(views[index], std::move(turned));
        };
        const int count = clues.given.up ? 1 : 2;
        if (run_tasks) return run_tasks(count, task);
        for (int index = 0; index < count; ++index) task(index);
    };
    for_each_view([&](AxisView& view, std::vector<Facet> turned) {
        view.basis = bulk.basis().then(to_y_up(view.up));
        view.file_units = bulk.radius;
        view.measure(mesh, std::move(turned));
    });

    // Walking takes longer than all the rest, and most rooms are beyond doubt without it.
    constexpr double safe_odds = 8;
    const std::vector<Reading> readings = ranked_readings(views, clues);
    const Proportions& seen = views[readings[0].up == first ? 0 : 1].seen;
    // A maze on its side passes for a stack of narrow rooms.
    const bool is_room = readings[0].kind == PlaceKind::scan ||
                         (readings[0].kind == PlaceKind::room && seen.width > seen.ceiling);
    if (is_room && (readings.size() == 1 || readings[0].weight > safe_odds * readings[1].weight))
        return views;
    for_each_view([&](AxisView& view, const std::vector<Facet>& turned) {
        view.use = measure_usability(mesh, view.basis, turned);
    });
    return views;
}

Finding find_reading(MeshView mesh, const Clues& clues, const TaskCallback& run_tasks) {
    const Bulk bulk = bulk_of(mesh);
    const std::vector<Facet> facets = sample_facets(mesh, bulk.basis());
    if (facets.empty()) {
        return {{clues.given.unit.value_or(clues.stated.unit.value_or(1)),
                 clues.given.up.value_or(clues.stated.up.value_or(UpAxis::y)),
                 "There is no surface to measure."}};
    }
    const std::array<AxisView, 2> views = measure_views(mesh, bulk, facets, clues, run_tasks);
    const std::vector<Reading> readings = ranked_readings(views, clues);
    const auto view_of = [&](const Reading& reading) -> const AxisView& {
        return views[reading.up == views[0].up ? 0 : 1];
    };
    const auto unit_of = [&](const Reading& reading) {
        if (clues.given.unit) return *clues.given.unit;
        return reading.unit ? *reading.unit : free_unit(mesh, view_of(reading), reading.kind);
    };

    const Reading& best = readings.front();
    const AxisView& view = view_of(best);
    const double unit = unit_of(best);
    Finding found{{unit, best.up, explain(best, view, unit, clues)},
                  best.unit || view.seen.doors > 0 || view.stairs.steps > 1};
    constexpr double close_odds = 3;
    constexpr double clear_ratio = 1.7;
    for (const Reading& reading : std::span(readings).subspan(1)) {
        if (reading.weight * close_odds <= best.weight) break;
        if (reading.kind > PlaceKind::scan) continue;  // Nobody could walk in it.
        const double other = unit_of(reading);
        if (reading.up == best.up && std::max(other / unit, unit / other) < clear_ratio) continue;
        found.guess.other = {other, reading.up};
        break;
    }
    return found;
}

}  // namespace
}  // namespace surveying

RoomGuess guess_room(MeshView mesh, const RoomUnits& given, const RoomUnits& hint,
                     const TaskCallback& run_tasks, const RoomUnits& stated) {
    assert(mesh.indices.size() % 3 == 0 && given.unit.value_or(1) > 0);
    using namespace surveying;
    if (given.unit && given.up) return {*given.unit, *given.up, ""};
    const Clues clues{given, stated, hint};
    const float least_ceiling = given.unit ? static_cast<float>(figure_height / *given.unit) : 0;
    if (const auto building = without_scenery(mesh, least_ceiling)) {
        Finding found = find_reading({mesh.positions, *building}, clues, run_tasks);
        found.guess.reason += " The scenery around it was not measured.";
        if (found.has_real_size) return found.guess;
    }
    return find_reading(mesh, clues, run_tasks).guess;
}

}  // namespace diorama
