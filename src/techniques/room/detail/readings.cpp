#include "techniques/room/detail/readings.h"

#include <algorithm>
#include <tuple>

#include "techniques/room/detail/levels.h"

namespace diorama::surveying {
namespace {

struct Unit {
    double metres = 1;
    double prior = 0;        ///< About the fraction of files that use it.
    double level_prior = 0;  ///< The same among game levels.
    const char* name = "";

    bool is(std::optional<double> other) const { return other && std::abs(metres / *other - 1) < 1e-3; }
};

constexpr const char* cube_units = "Cube's units";
/// Cube's maps are commonly imported at 20 to the metre. Its own player is a person at 8.
constexpr std::array<Unit, 9> standard_units{{{1, 0.42, 0.6, "metres"},
                                              {0.01, 0.2, 0.1, "centimetres"},
                                              {0.001, 0.12, 0.01, "millimetres"},
                                              {0.0254, 0.12, 0.04, "inches"},
                                              {0.3048, 0.07, 0.025, "feet"},
                                              {1.0 / 32, 0, 0.1, "Quake's units"},
                                              {0.01905, 0, 0.03, "Source's units"},
                                              {0.05, 0, 0.05, cube_units},
                                              {0.125, 0, 0.015, cube_units}}};
/// The rest have a scale of their own, spread over some ten powers of e.
constexpr double free_scale_density = 0.07 / 10;
constexpr double door_in_feet = 7.1;
constexpr double hinted_prior = 0.84;
constexpr double stated_prior = 10;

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

/// It may be misdetected, as doors and furniture may, so none of them can rule a scale out.
double stairs_fit(const Stairs& stairs, double scale) {
    if (stairs.steps < 2) return 1;
    const double riser = stairs.riser * scale;
    // Games have both higher and lower steps than houses.
    return 0.6 + std::min(1.5 * std::sqrt(stairs.steps), 5.0) * bell(riser, usual_riser, 0.65);
}

double room_likelihood(const Proportions& seen, double scale) {
    const auto as_ceiling = [&](double height) {
        return ceiling_density(height * scale, seen.width / height, seen.roofed);
    };
    // What was built for people may be the eaves of a vault, or the ridge of an attic.
    double fit = std::max(
        {as_ceiling(seen.ceiling), 0.4 * as_ceiling(seen.low_ceiling), 0.2 * as_ceiling(seen.high_ceiling)});
    if (seen.doors > 0) {
        const double weight = std::min(10 * std::sqrt(seen.doors), 60.0);
        fit *= 0.8 + weight * bell(seen.door * scale, usual_door, 0.11);
    }
    if (seen.furniture > 0) fit *= 0.4 + 1.2 * bell(seen.furniture * scale, 0.6, 0.4);
    return fit;
}

/// 1 for walls and floors, and 0 for a landscape.
double builtness(const Proportions& seen) {
    return glm::smoothstep(0.4F, 0.75F, seen.plumb_fraction);
}

double level_likelihood(const AxisView& view, double scale) {
    const Usability& use = view.use;
    const double extent = std::max(use.extent, 0.7F * view.seen.height) * scale;
    double fit = glm::mix(density(extent, 220, 1.1), density(extent, 55, 0.9), 0.9 * builtness(view.seen));
    const double reach =
        std::min(use.reach(static_cast<float>(figure_height / scale)) / use.best_reach, 1.0F);
    fit *= 0.02 + reach * reach;
    // A file that works as it is may be as roomy as it likes, unless it is a building with doors in feet.
    const bool in_metres = std::abs(scale / view.file_units - 1) < 1e-3;
    const bool as_it_is =
        in_metres && !(view.seen.roofed && std::abs(view.seen.door * scale - door_in_feet) < 0.8);
    if (in_metres) fit *= as_it_is ? 2 : 0.15;
    if (use.passage > 0) {
        const double passage = use.passage * scale;
        fit *= std::max(0.15 + 1.85 * bell(passage, 3.4, 0.6), as_it_is ? 1.0 : 0.0);
        fit *= 0.1 + 0.9 * glm::smoothstep(1.5, 2.1, passage);
    }
    if (view.seen.doors > 0)
        fit *= 0.8 + std::min(3 * std::sqrt(view.seen.doors), 10.0) * bell(view.seen.door * scale, 2.4, 0.2);
    return fit;
}

/// How well the model fits a kind, if one length of the view is `scale` metres.
double likelihood(const AxisView& view, PlaceKind kind, double scale) {
    const Proportions& seen = view.seen;
    if (kind == PlaceKind::room) return room_likelihood(seen, scale) * stairs_fit(view.stairs, scale);
    if (kind == PlaceKind::level) return level_likelihood(view, scale) * stairs_fit(view.stairs, scale);
    if (kind == PlaceKind::scan) return density(seen.height * scale, 2.4, 0.3);
    if (kind == PlaceKind::wall) return ceiling_density(seen.height * scale, 0, true);
    if (kind == PlaceKind::object) return density(seen.size * scale, 1.6, 1);
    const double side = std::sqrt(seen.width * seen.length) * scale;
    return 0.7 * density(side, 6, 0.8) + 0.3 * density(side, 45, 0.9);
}

double likelihood_at_any_scale(const AxisView& view, PlaceKind kind) {
    constexpr double step = 0.05;
    const auto [length, metres] = yardstick(view, kind);
    double sum = 0;
    for (int i = -60; i <= 60; ++i)
        sum += likelihood(view, kind, metres / length * std::exp(i * step)) * step;
    return sum;
}

/// 0 for a few boxes, and 1 for a furnished house or a finished level.
double intricateness(const AxisView& view) {
    return glm::smoothstep(std::log(60.0), std::log(1000.0), std::log(view.intricacy + 1.0));
}

/// 1 for what was built in an editor that snaps to powers of two, as those of Quake, Source and Cube do.
double snapping(const AxisView& view) {
    return glm::smoothstep(0.1F, 0.4F, view.on_grid);
}

bool is_scan(const AxisView& view, const AxisView& other) {
    return view.intricacy > 500 && std::max(view.seen.exact_fraction, other.seen.exact_fraction) < 0.1F &&
           std::max(view.seen.upright_fraction, other.seen.upright_fraction) > 0.15F;
}

/// How much what stands on the floor speaks for this axis.
double standing(const Proportions& seen, const Proportions& other) {
    if (!seen.is_room) return 1;
    const double footing = seen.footing / (seen.footing + other.footing + seen.width + other.width);
    // Beams, vaults and lintels hang in upright rooms too, so only what stands is evidence.
    return std::exp(0.8 * std::max(seen.settledness, -0.2F) + 3 * footing);
}

/// Storey upon storey shows far more floor than wall.
double floor_share(const Proportions& seen, const Proportions& other) {
    return std::clamp(2.5 * seen.level_area / std::max(other.level_area, 1e-18F), 0.05, 1.0);
}

/// 0 for the gap between a terrain and its base, which has a floor and a ceiling too.
double walledness(const Proportions& seen) {
    return glm::smoothstep(0.03F, 0.12F, seen.upright_fraction);
}

/// How usual its shape is for a room, at any scale.
double room_shape_prior(const AxisView& view, const Proportions& other) {
    const Proportions& seen = view.seen;
    const double slenderness = seen.width / seen.ceiling;
    const double narrow = seen.length > 2.2F * seen.ceiling ? 0.55 : 0.14;  // a corridor, or a shaft
    double prior = glm::mix(narrow, 1.0, glm::smoothstep(0.85, 1.15, slenderness));
    prior *= std::min(1.0, 100 / (slenderness * slenderness));  // a slab
    prior *= floor_share(seen, other);
    if (seen.exact_fraction < 0.9F) prior *= 0.03 + 0.97 * walledness(seen);
    // With neither roof nor doors, only its even floor tells a room from a level.
    const float even = seen.roofed || seen.doors > 0 ? glm::smoothstep(0.3F, 0.55F, seen.evenness)
                                                     : glm::smoothstep(0.5F, 0.8F, seen.evenness);
    prior *= 1 - 0.95 * intricateness(view) * (1 - even);
    prior *= 1 - 0.85 * intricateness(view) * snapping(view);
    return prior * standing(seen, other);
}

/// 1 for one room with an even floor and no stairs, which is weighed well enough as a room.
double plainness(const AxisView& view) {
    const Proportions& seen = view.seen;
    const double door = seen.door * view.file_units;
    if (!seen.is_room || view.stairs.steps > 1 || (door > 1.9 && door < 5)) return 0;
    return walledness(seen) * glm::smoothstep(0.6F, 0.8F, seen.evenness) *
           (1 - glm::smoothstep(8.0F, 14.0F, seen.width / seen.ceiling));
}

double level_shape_prior(const AxisView& view, const AxisView& other) {
    constexpr std::size_t three_boxes = 36;
    if (view.facets < three_boxes || !(view.use.best_reach > 0)) return 0;
    // A few boxes are a level if they spread over the ground, and else a piece of furniture.
    const double spread = 1 - glm::smoothstep(0.2F, 0.45F, view.seen.height / view.use.extent);
    const double simple = 0.0008 + 0.2 * spread;
    const double finished = view.seen.roofed && view.seen.doors > 0 ? 0.3 : 0.6;  // or else a building
    const double walkable = std::min(view.use.best_reach / 0.1, 1.0);
    return glm::mix(simple, finished, intricateness(view)) * walkable * (1 - 0.92 * plainness(view)) *
           floor_share(view.seen, other.seen);
}

double kind_prior(const AxisView& view, const AxisView& other_view, PlaceKind kind, const Clues& clues) {
    const Proportions& seen = view.seen;
    const Proportions& other = other_view.seen;
    if (kind == PlaceKind::room) return seen.is_room ? room_shape_prior(view, other) : 0;
    // That something stands on its floor does not make a room of a level or a scan.
    const double furnished = std::max(standing(seen, other), standing(other, seen));
    if (kind == PlaceKind::level) return level_shape_prior(view, other_view) * furnished;
    if (kind == PlaceKind::scan) return is_scan(view, other_view) ? furnished : 0;
    if (kind == PlaceKind::floor) {
        const bool is_set = !seen.is_room && seen.floor_cover > 0.9F && seen.height < 0.6F * seen.width;
        return is_set || seen.height < 0.12F * seen.width ? 0.1 : 0;
    }
    if (kind == PlaceKind::wall)
        return seen.width < 0.15F * seen.height && seen.length > seen.height ? 0.04 : 0;
    if (seen.size <= 0) return 0;
    // A crate of a stated size is not absurd, as a doll's house is.
    if (seen.is_room) return clues.stated.unit && seen.doors == 0 && seen.furniture == 0 ? 0.02 : 0;
    return other.is_room ? 0.002 : 0.02;
}

double axis_prior(const AxisView& view, const AxisView& other, PlaceKind kind, const Clues& clues) {
    const bool scan = is_scan(view, other);
    double prior = clues.stated.up == view.up ? 150 : clues.hint.up == view.up ? 1.6 : 1;
    // Most tools write Y up, and phones and headsets all do.
    if (view.up == UpAxis::y) prior *= scan ? 6 : 1.2;
    // A room that lies on its side has walls that lean. A level has slopes either way.
    const double lean = std::max(other.seen.plumb_fraction - view.seen.plumb_fraction, 0.0F);
    prior *= std::exp((kind == PlaceKind::level ? -3 : -12) * lean);
    const double reach = std::min((view.use.mean_reach + 0.01) / (other.use.mean_reach + 0.01), 1.0);
    return prior * std::pow(reach, kind == PlaceKind::level ? 3 : (scan ? 0.5 : 2) * intricateness(view));
}

std::vector<Unit> units_to_try(const AxisView& view, const Clues& clues) {
    if (clues.given.unit) return {{*clues.given.unit, 1, 1}};
    std::vector<Unit> units(standard_units.begin(), standard_units.end());
    for (Unit& unit : units) {
        if (unit.prior == 0) unit.level_prior *= 0.1 + 2.5 * snapping(view);
        // Feet are for architects, who draw doors.
        if (unit.is(0.3048) && view.seen.doors == 0) unit.level_prior *= 0.2;
    }
    const auto favour = [&](std::optional<double> metres, double prior) {
        if (!metres || !(*metres > 0)) return;
        auto named = std::ranges::find_if(units, [&](const Unit& unit) { return unit.is(metres); });
        if (named == units.end()) named = units.insert(named, {*metres, 0, 0, "the file's own unit"});
        // No other tool writes Cube's header.
        const bool is_cube = named->name == cube_units;
        named->prior = prior;
        named->level_prior = is_cube ? stated_prior : std::max(prior, named->level_prior);
        if (is_cube) units[standard_units.size() - 1].level_prior = 0.3 * stated_prior;
    };
    favour(clues.hint.unit, hinted_prior);
    favour(clues.stated.unit, stated_prior);
    // A file that states another unit does not work as it is in metres, but only by chance.
    if (clues.stated.unit && !units.front().is(clues.stated.unit)) units.front().level_prior *= 0.1;
    return units;
}

/// Without steps or passages to go by, a level's own scale is little more than a guess.
double free_scale_prior(const AxisView& view, PlaceKind kind) {
    if (kind != PlaceKind::level || view.stairs.steps > 1) return free_scale_density;
    if (view.use.passage > 0) return 0.3 * free_scale_density;
    return view.seen.is_room ? 0 : 0.1 * free_scale_density;
}

float fraction_on_grid(std::span<const Facet> facets, double file_units) {
    double walls = 0;
    double snapped = 0;
    for (const Facet& facet : facets) {
        if (!facet.is_upright()) continue;
        const double height = facet.triangle.bounds().size().y * file_units;
        walls += facet.detail;
        const auto is_multiple = [height](double step) {
            return std::abs(std::remainder(height, step)) < 0.01;
        };
        if (is_multiple(8) && !is_multiple(10)) snapped += facet.detail;
    }
    return walls > 0 ? static_cast<float>(snapped / walls) : 0;
}

}  // namespace

double bell(double value, double usual, double log_spread) {
    const double distance = std::log(value / usual) / log_spread;
    return std::exp(-distance * distance / 2);
}

void AxisView::measure(MeshView mesh, std::vector<Facet> sample) {
    facets = sample.size();
    stairs = find_stairs(sample);
    intricacy = surveying::intricacy(sample);
    on_grid = fraction_on_grid(sample, file_units);
    seen = measure_proportions(mesh, basis, std::move(sample));
    use = {.trials = {{seen.size, 1}}, .extent = std::max(seen.length, 1e-6F), .best_reach = 1};
}

std::pair<double, double> yardstick(const AxisView& view, PlaceKind kind) {
    const Proportions& seen = view.seen;
    if (kind == PlaceKind::room) return {seen.ceiling, 2.5};
    if (kind == PlaceKind::wall || kind == PlaceKind::scan) return {seen.height, 2.5};
    if (kind == PlaceKind::floor) return {std::sqrt(seen.width * seen.length), 6};
    if (kind == PlaceKind::object) return {seen.size, 1.6};
    // The size at which it is likeliest.
    std::pair best{0.0, 0.0};
    for (double metres = 8; metres < 500; metres *= 1.1)
        best = std::max(best, {likelihood(view, kind, metres / view.use.extent), metres});
    return {view.use.extent, best.second};
}

std::vector<Reading> weigh_readings(const AxisView& view, const AxisView& other, const Clues& clues) {
    const std::vector<Unit> units = units_to_try(view, clues);
    std::vector<Reading> readings;
    readings.reserve(units.size());
    for (const Unit& unit : units) readings.push_back({view.up, PlaceKind::object, unit.metres, unit.name});
    std::vector<double> heaviest(units.size());
    for (const PlaceKind kind : {PlaceKind::room, PlaceKind::level, PlaceKind::scan, PlaceKind::floor,
                                 PlaceKind::wall, PlaceKind::object}) {
        const double prior = axis_prior(view, other, kind, clues) * kind_prior(view, other, kind, clues);
        if (!(prior > 0)) continue;
        std::pair<double, double> best;  // weight and scale
        for (std::size_t i = 0; i < units.size(); ++i) {
            const Unit& unit = units[i];
            // A scanner writes metres. In another unit, a scan has to pass for a room.
            if (kind == PlaceKind::scan && unit.metres != 1 && !clues.given.unit) continue;
            const double scale = unit.metres * view.file_units;
            const double weight = prior * (kind == PlaceKind::level ? unit.level_prior : unit.prior) *
                                  likelihood(view, kind, scale);
            if (!(weight > 0)) continue;
            readings[i].weight += weight;
            if (weight > heaviest[i]) std::tie(heaviest[i], readings[i].kind) = std::pair(weight, kind);
            best = std::max(best, {weight, scale});
        }
        // What looks like doors is too often windows to overrule a unit that gives a home's ceiling.
        const double ceiling = view.seen.ceiling * best.second;
        if (kind == PlaceKind::room && ceiling > 2.25 && ceiling < 3.5) continue;
        // With a given unit that fits neither axis, shape alone still chooses between them.
        const double weight = prior * free_scale_prior(view, kind) * likelihood_at_any_scale(view, kind);
        if (weight > 0) readings.push_back({view.up, kind, std::nullopt, "", weight});
    }
    return readings;
}

}  // namespace diorama::surveying
