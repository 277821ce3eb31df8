#include "editor/build_tools/wall_tool.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/command.h"
#include "editor/build_tools/pointing.h"
#include "editor/build_tools/room_faces.h"
#include "editor/editor.h"

namespace diorama {
namespace {

using Leg = WallSketch::Leg;

/// In metres: how near the pointer has to come to a corner, to a wall, and to being level with a corner.
constexpr double corner_reach = 0.3;
constexpr double wall_reach = 0.2;
constexpr double level_reach = 0.12;
/// Measurements of a real room do not quite add up. A typed wall that ends this near another one meets it.
constexpr double measuring_error = 0.03;

double turn_between(dvec2 from, dvec2 to) {
    return std::atan2(cross_of(from, to), glm::dot(from, to));
}

struct ChainLayout {
    std::vector<WallLine> lines;
    std::vector<dvec2>
        corners;  ///< Of the line that is measured: where each wall starts, and the last one ends.
};

class WallDrawer {
public:
    explicit WallDrawer(const Editor& editor)
        : world_(editor.world),
          style_(editor.state.building.style),
          sketch_(editor.state.building.walls.value_or(WallSketch{.yaw = editor.world.wall_yaw()})),
          grid_(editor.settings.grid_step()),
          inset_(style_.by_inside ? tidied(style_.thickness) / 2 : 0) {
        for (const WallLine& wall : joined_lines(wall_lines(editor.world))) {
            const std::string& name = editor.world[wall.id].name;
            if (std::ranges::find(sketch_.legs, name, &Leg::wall) != sketch_.legs.end()) continue;
            (wall.shares_height(line_between({}, {})) ? others_ : elsewhere_).push_back(wall);
        }
        starts_free_ = !is_on_any(others_, sketch_.start) && !is_on_any(elsewhere_, sketch_.start);
    }

    WallAim first_corner(dvec2 pointer) const {
        for (const auto* walls : {&others_, &elsewhere_}) {
            if (const auto corner = corner_near(*walls, pointer)) return {*corner, true};
        }
        const dvec2 rounded = on_grid(pointer, grid_, sketch_.yaw);
        std::optional<dvec2> snapped = onto_nearest(others_, pointer);
        if (!snapped) snapped = onto_room_face(world_, style_, pointer, rounded, wall_reach);
        if (!snapped) snapped = onto_nearest(elsewhere_, pointer);
        return {snapped.value_or(rounded), snapped.has_value()};
    }

    std::optional<WallAim> next_corner(dvec2 pointer) const {
        const auto typed = parse_value(arg::number("length", least_built, largest_built), sketch_.typed);
        if (glm::distance(pointer, last_corner()) < 0.05) return std::nullopt;
        const dvec2 direction = snapped_direction(pointer - last_corner(), sketch_.yaw);
        Leg leg = typed ? typed_leg(direction, typed->x) : pointed_leg(direction, pointer);
        const ChainLayout layout = layout_with(leg);
        const WallLine& line = layout.lines.back();
        if (!(line.length() >= least_built) || glm::dot(line.direction(), leg.direction) <= 0)
            return std::nullopt;
        if (leg.target && leg.length == 0) leg.length = line.length() - lead_of(leg) - inset_;
        const double degrees =
            sketch_.legs.empty()
                ? -glm::degrees(std::remainder(turn_between({1, 0}, line.direction()) + sketch_.yaw,
                                               glm::two_pi<double>()))
                : 180 - std::abs(glm::degrees(turn_between(sketch_.legs.back().direction, line.direction())));
        return WallAim{layout.corners.back(), leg.target || leg.guide, leg, line, degrees};
    }

    ChainLayout layout_with(const Leg& leg) const {
        std::vector<Leg> legs = sketch_.legs;
        legs.push_back(leg);
        return layout_of(legs);
    }

private:
    WallLine line_between(dvec2 from, dvec2 to) const {
        const double base = tidied(style_.base);
        return {
            {}, {tidied(from), tidied(to)}, tidied(style_.thickness) / 2, base, base + tidied(style_.height)};
    }

    static bool is_on_any(std::span<const WallLine> walls, dvec2 point) {
        return std::ranges::any_of(walls,
                                   [&](const WallLine& wall) { return wall.distance(point) < joint_gap; });
    }

    /// From the start to the face of the wall that the chain begins on, or that will close it over one below.
    double start_allowance(dvec2 direction) const {
        if (!is_on_any(others_, sketch_.start)) return inset_;
        double allowance = 0;
        for (const WallLine& wall : style_.by_inside ? std::span(others_) : std::span<const WallLine>()) {
            const double sine = std::abs(cross_of(direction, wall.direction()));
            if (sine > 0.2 && wall.distance(sketch_.start) < joint_gap)
                allowance = std::max(allowance, wall.half / sine);
        }
        return allowance;
    }

    /// The next wall, were it to go this way for a metre. Where it starts depends on how it turns.
    WallLine trial_line(dvec2 direction) const { return layout_with({{}, direction, 1}).lines.back(); }
    /// From its start to where it is measured from.
    double lead_of(const Leg& next) const { return trial_line(next.direction).length() - 1; }

    /// The inside is the side toward which the chain turns the most. A free end is not lengthened.
    ChainLayout layout_of(const std::vector<Leg>& legs) const {
        std::vector<double> turns;
        for (std::size_t i = 1; i < legs.size(); ++i)
            turns.push_back(turn_between(legs[i - 1].direction, legs[i].direction));
        const dvec2 first = legs.front().direction;
        turns.push_back(legs.back().closes ? turn_between(legs.back().direction, first) : 0);
        const double side = std::accumulate(turns.begin(), turns.end(), 0.0) < -1e-6 ? -1 : 1;
        // A straight chain has no inside yet.
        const bool has_turned = std::ranges::any_of(turns, [](double turn) { return std::abs(turn) > 1e-6; });
        const auto inward = [&](dvec2 direction) {
            return right_of(direction) * (has_turned ? side * inset_ : 0);
        };
        const auto tail_at = [&](double turn) {
            return inset_ * std::clamp(std::tan(side * turn / 2), -8.0, 8.0);
        };

        double lead = starts_free_ ? tail_at(turns.back()) : start_allowance(first);
        const dvec2 start = starts_free_ ? sketch_.start - inward(first) - first * lead : sketch_.start;
        ChainLayout layout;
        dvec2 corner = start;
        for (const Leg& leg : legs) {
            const double tail = tail_at(turns[layout.lines.size()]);
            const double length =
                leg.target ? glm::dot(*leg.target - corner, leg.direction) : lead + leg.length + tail;
            const dvec2 end = leg.closes       ? start
                              : leg.ends_chain ? *leg.target
                                               : corner + leg.direction * length;
            layout.corners.push_back(corner + leg.direction * lead + inward(leg.direction));
            layout.lines.push_back(line_between(std::exchange(corner, end), end));
            lead = tail;
        }
        const Leg& last = legs.back();
        layout.corners.push_back(last.closes   ? sketch_.start
                                 : last.target ? corner
                                               : corner + inward(last.direction));
        return layout;
    }

    dvec2 last_corner() const {
        return sketch_.legs.empty() ? sketch_.start : layout_of(sketch_.legs).corners.back();
    }

    /// The other walls, and those of the chain that the next one could run into. The first of those reaches
    /// back to where a square loop would close.
    std::vector<WallLine> obstacles() const {
        std::vector<WallLine> walls = others_;
        if (sketch_.legs.size() < 2) return walls;
        const std::vector<WallLine> own = layout_of(sketch_.legs).lines;
        walls.insert(walls.end(), own.begin(), own.end() - 1);
        if (starts_free_) walls[others_.size()].ends[0] -= sketch_.legs.front().direction * inset_;
        return walls;
    }

    static std::optional<dvec2> corner_near(std::span<const WallLine> walls, dvec2 point) {
        std::optional<dvec2> nearest;
        double reach = corner_reach;
        for (const WallLine& wall : walls) {
            for (const dvec2 end : wall.ends) {
                if (glm::distance(end, point) >= reach) continue;
                reach = glm::distance(end, point);
                nearest = end;
            }
        }
        return nearest;
    }

    std::optional<dvec2> onto_nearest(std::span<const WallLine> walls, dvec2 point) const {
        const auto gap = [&](const WallLine& wall) { return wall.distance(point) - wall.half; };
        const auto wall = std::ranges::min_element(walls, {}, gap);
        if (wall == walls.end() || gap(*wall) >= wall_reach) return std::nullopt;
        return tidied(wall->at(std::clamp(on_grid(wall->along(point), grid_), 0.0, wall->length())));
    }

    /// Where a wall in this direction would meet one that is within `reach` of `point`.
    std::optional<dvec2> meeting(dvec2 direction, dvec2 point, double reach) const {
        const dvec2 from = trial_line(direction).ends[0];
        const WallLine ahead = line_between(from, from + direction * 100.0);
        std::optional<dvec2> nearest;
        for (const WallLine& wall : obstacles()) {
            const auto crossing = ahead.crossing(wall);
            if (!crossing || wall.distance(point) > wall.half + reach || ahead.along(*crossing) < 0.1 ||
                wall.distance(*crossing) > measuring_error)
                continue;
            const dvec2 on_wall = wall.at(std::clamp(wall.along(*crossing), 0.0, wall.length()));
            if (!nearest || glm::distance(on_wall, point) < glm::distance(*nearest, point)) nearest = on_wall;
        }
        return nearest;
    }

    Leg typed_leg(dvec2 direction, double length) const {
        Leg leg{{}, direction, length};
        const WallLine line = layout_with(leg).lines.back();
        leg.target = meeting(direction, line.ends[1], measuring_error);
        if (!leg.target)
            leg.target =
                room_face_ahead(world_, style_, line.ends[0], direction, line.length(), measuring_error);
        leg.ends_chain = leg.target.has_value();
        return leg;
    }

    /// Back to a free start. Where the wall begins depends a little on its direction.
    Leg closing_leg(dvec2 direction) const {
        Leg leg{{}, direction, 0, sketch_.start, true, true};
        for (int pass = 0; pass < 4; ++pass) {
            const dvec2 way = sketch_.start - layout_with(leg).corners[sketch_.legs.size()];
            leg.length = glm::length(way);
            if (leg.length > joint_gap) leg.direction = way / leg.length;
        }
        return leg;
    }

    Leg pointed_leg(dvec2 direction, dvec2 pointer) const {
        const dvec2 from = trial_line(direction).ends[0];
        const auto is_ahead = [&](std::optional<dvec2> point) {
            return point && glm::distance(*point, from) > 0.1;
        };
        const std::vector<WallLine> walls = obstacles();
        if (const auto corner = corner_near(walls, pointer); is_ahead(corner)) {
            if (starts_free_ && walls.size() > others_.size() && *corner == walls[others_.size()].ends[0])
                return closing_leg(direction);
            return {{}, glm::normalize(*corner - from), 0, corner, true};
        }
        if (const auto point = meeting(direction, pointer, wall_reach))
            return {{}, direction, 0, point, true};
        const double ahead = glm::dot(pointer - from, direction);
        if (const auto point = room_face_ahead(world_, style_, from, direction, ahead, wall_reach))
            return {{}, direction, glm::distance(*point, from) - lead_of({{}, direction}), point, true};
        if (const auto corner = corner_near(elsewhere_, pointer); is_ahead(corner)) {
            // From a point that is over no wall, it would lean by the few centimetres that this is off.
            const bool keeps_direction =
                !is_on_any(elsewhere_, from) && std::abs(cross_of(direction, *corner - from)) < corner_reach;
            return {{}, keeps_direction ? direction : glm::normalize(*corner - from), 0, corner};
        }
        return open_leg(direction, pointer);
    }

    /// It ends on nothing: level with a corner, or else on the grid.
    Leg open_leg(dvec2 direction, dvec2 pointer) const {
        const ChainLayout trial = layout_with({{}, direction, 1});
        const std::size_t count = sketch_.legs.size();
        Leg leg{{}, direction, on_grid(glm::dot(pointer - trial.corners[count], direction), grid_)};
        double reach = level_reach;
        const auto is_nearest = [&](dvec2 corner, dvec2 way) {
            const bool is_square = std::abs(std::sin(2 * turn_between(direction, way))) < 0.004;
            const double off = std::abs(glm::dot(corner - pointer, direction));
            if (!is_square || off >= reach || glm::dot(corner - trial.lines.back().ends[0], direction) < 0.1)
                return false;
            reach = off;
            return true;
        };
        for (std::size_t i = starts_free_ ? 0 : 1; i < count; ++i) {
            if (!is_nearest(trial.corners[i], sketch_.legs[i].direction)) continue;
            leg.guide = trial.corners[i];
            leg.length = glm::dot(trial.corners[i] - trial.corners[count], direction);
        }
        if (!starts_free_ && count > 0 && is_nearest(sketch_.start, sketch_.legs.front().direction))
            leg = {{}, direction, 0, sketch_.start};
        for (const auto* walls : {&others_, &elsewhere_}) {
            for (const WallLine& wall : *walls) {
                for (const dvec2 end : wall.ends) {
                    if (is_nearest(end, wall.direction())) leg = {{}, direction, 0, end};
                }
            }
        }
        return leg;
    }

    const World& world_;
    WallStyle style_;
    WallSketch sketch_;
    double grid_;
    double inset_;  ///< From the centre line to the line that is measured.
    std::vector<WallLine> others_;
    std::vector<WallLine> elsewhere_;  ///< On other storeys.
    /// The start is on no built wall's centre line, and so is a corner of the line that is measured.
    bool starts_free_ = true;
};

}  // namespace

std::optional<WallAim> wall_aim(const Editor& editor) {
    const BuildingState& state = editor.state.building;
    auto pointer = state.pointer ? point_on_level(*state.pointer, state.style.base) : std::nullopt;
    // In a view from the side, a wall hides the floor behind it.
    const auto hit = state.pointer ? surface_along(editor.world, *state.pointer) : std::nullopt;
    if (hit && hit->point.y > state.style.base) {
        const Object& met = editor.world[hit->object];
        if (has_form(met, Structure::Form::wall) || (is_unbuilt_wall(met) && std::abs(hit->normal.y) < 0.5F))
            pointer = on_plan(hit->point);
    }
    if (!pointer) return std::nullopt;
    const WallDrawer drawer(editor);
    return state.walls ? drawer.next_corner(*pointer) : drawer.first_corner(*pointer);
}

Result<std::string> add_corner(Editor& editor) {
    World& world = editor.world;
    std::optional<WallSketch>& sketch = editor.state.building.walls;
    if (sketch && !sketch->typed.empty() &&
        !parse_value(arg::number("length", least_built, largest_built), sketch->typed))
        return fail("a wall is {} to {} m long, and not '{}'", least_built, largest_built, sketch->typed);
    const std::optional<WallAim> aim = wall_aim(editor);
    if (!aim && sketch && !sketch->typed.empty()) return fail("point the way that the wall is to go");
    if (!aim) return std::string();
    if (!sketch) {
        sketch = {aim->corner, world.wall_yaw()};
        return std::string();
    }
    Leg leg = *aim->leg;
    std::vector<WallLine> lines = WallDrawer(editor).layout_with(leg).lines;
    for (const WallLine& line : lines) {
        if (const Status fit = check_wall(line); !fit) return fit.error();
    }
    leg.wall = world.unused_name("wall");
    if (const auto added = add_wall(world, leg.wall, lines.back()); !added) return added.error();
    for (std::size_t i = 0; i < sketch->legs.size(); ++i) {
        WallLine line = line_of(*world.find(sketch->legs[i].wall));
        line.ends = lines[i].ends;
        set_wall_line(world, line);
    }
    editor.history.name_step(leg.wall, "add " + leg.wall);
    sketch->typed.clear();
    sketch->legs.push_back(leg);
    if (leg.ends_chain) sketch.reset();
    return leg.wall;
}

void resynchronise_sketch(const World& world, WallSketch& sketch) {
    const auto is_gone = [&](const Leg& leg) {
        const Object* wall = world.find(leg.wall);
        return !wall || !is_standing_wall(*wall);
    };
    sketch.legs.erase(std::ranges::find_if(sketch.legs, is_gone), sketch.legs.end());
}

}  // namespace diorama
