#include "editor/build_tools/wall_tool.h"

#include <algorithm>
#include <cmath>

#include "core/command.h"
#include "editor/build_tools/pointing.h"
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

class WallDrawer {
public:
    explicit WallDrawer(const Editor& editor)
        : style_(editor.state.building.style),
          sketch_(editor.state.building.walls.value_or(WallSketch{.yaw = editor.world.wall_yaw()})),
          grid_(editor.settings.grid_step()),
          inset_(style_.by_inside ? tidied(style_.thickness) / 2 : 0) {
        for (const WallLine& wall : joined_lines(wall_lines(editor.world))) {
            const std::string& name = editor.world[wall.id].name;
            if (std::ranges::find(sketch_.legs, name, &Leg::wall) != sketch_.legs.end()) continue;
            (wall.shares_height(line_between({}, {})) ? others_ : elsewhere_).push_back(wall);
        }
    }

    WallAim first_corner(dvec2 pointer) const {
        for (const auto* walls : {&others_, &elsewhere_}) {
            if (const auto corner = corner_near(*walls, pointer)) return {*corner, true};
        }
        if (const WallLine* wall = nearest_wall(others_, pointer, wall_reach))
            return {tidied(wall->at(on_grid(wall->along(pointer), grid_))), true};
        return {on_grid(pointer, grid_, sketch_.yaw)};
    }

    std::optional<WallAim> next_corner(dvec2 pointer) const {
        const auto typed = parse_value(arg::number("length", least_built, largest_built), sketch_.typed);
        if (glm::distance(pointer, last_corner()) < 0.05) return std::nullopt;
        const dvec2 direction = snapped_direction(pointer - last_corner(), sketch_.yaw);
        Leg leg = typed ? typed_leg(direction, typed->x) : pointed_leg(direction, pointer);
        const WallLine line = lines_with(leg).back();
        if (!(line.length() >= least_built) || glm::dot(line.direction(), leg.direction) <= 0)
            return std::nullopt;
        if (leg.target && !typed) leg.length = line.length() - lead_of(leg) - inset_;
        const double degrees =
            sketch_.legs.empty()
                ? -glm::degrees(std::remainder(turn_between({1, 0}, line.direction()) + sketch_.yaw,
                                               glm::two_pi<double>()))
                : 180 - std::abs(glm::degrees(turn_between(sketch_.legs.back().direction, line.direction())));
        return WallAim{line.ends[1], leg.target.has_value(), leg, line, degrees};
    }

    std::vector<WallLine> lines_with(const Leg& leg) const {
        std::vector<Leg> legs = sketch_.legs;
        legs.push_back(leg);
        return lines_of(legs);
    }

private:
    WallLine line_between(dvec2 from, dvec2 to) const {
        const double base = tidied(style_.base);
        return {
            {}, {tidied(from), tidied(to)}, tidied(style_.thickness) / 2, base, base + tidied(style_.height)};
    }

    /// From the start to the face of the wall that the chain begins on.
    double start_allowance(dvec2 direction) const {
        double allowance = 0;
        for (const WallLine& wall : style_.by_inside ? std::span(others_) : std::span<const WallLine>()) {
            const double sine = std::abs(cross_of(direction, wall.direction()));
            if (sine > 0.2 && wall.distance(sketch_.start) < joint_gap)
                allowance = std::max(allowance, wall.half / sine);
        }
        return allowance;
    }

    /// The next wall, were it to go this way for a metre. Where it starts depends on how it turns.
    WallLine trial_line(dvec2 direction) const { return lines_with({{}, direction, 1}).back(); }
    /// From its start to where it is measured from.
    double lead_of(const Leg& next) const { return trial_line(next.direction).length() - 1; }

    /// The inside is the side toward which the chain turns the most. A free end is not lengthened.
    std::vector<WallLine> lines_of(const std::vector<Leg>& legs) const {
        std::vector<double> turns;
        double all_turns = 0;
        for (std::size_t i = 1; i < legs.size(); ++i)
            all_turns += turns.emplace_back(turn_between(legs[i - 1].direction, legs[i].direction));
        turns.push_back(0);
        std::vector<WallLine> lines;
        dvec2 corner = sketch_.start;
        double lead = start_allowance(legs.front().direction);
        for (const Leg& leg : legs) {
            const double turn = turns[lines.size()] * (all_turns < -1e-6 ? -1 : 1);
            const double tail = inset_ * std::clamp(std::tan(turn / 2), -8.0, 8.0);
            const double length =
                leg.target ? glm::dot(*leg.target - corner, leg.direction) : lead + leg.length + tail;
            const dvec2 end = leg.ends_chain ? *leg.target : corner + leg.direction * length;
            lines.push_back(line_between(std::exchange(corner, end), end));
            lead = tail;
        }
        return lines;
    }

    /// Where it will be if the next wall turns a right angle to the inside.
    dvec2 last_corner() const {
        if (sketch_.legs.empty()) return sketch_.start;
        const Leg& last = sketch_.legs.back();
        return lines_of(sketch_.legs).back().ends[1] + last.direction * (last.target ? 0 : inset_);
    }

    /// Where the last wall of a loop ends: its inside face passes through the start.
    dvec2 closing_corner() const {
        const dvec2 first = sketch_.legs.front().direction;
        return sketch_.start - first * (start_allowance(first) > 0 ? 0 : inset_);
    }

    /// The other walls, and those of the chain that the next one could run into.
    std::vector<WallLine> obstacles() const {
        std::vector<WallLine> walls = others_;
        if (sketch_.legs.size() < 2) return walls;
        const std::vector<WallLine> own = lines_of(sketch_.legs);
        walls.insert(walls.end(), own.begin(), own.end() - 1);
        walls[others_.size()].ends[0] = closing_corner();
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

    static const WallLine* nearest_wall(std::span<const WallLine> walls, dvec2 point, double reach) {
        return walls.empty() ? nullptr
                             : wall_near(walls, at_level(point, walls.back().base + joint_gap), reach);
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
        leg.target = meeting(direction, lines_with(leg).back().ends[1], measuring_error);
        leg.ends_chain = leg.target.has_value();
        return leg;
    }

    Leg pointed_leg(dvec2 direction, dvec2 pointer) const {
        const dvec2 from = trial_line(direction).ends[0];
        const auto is_ahead = [&](std::optional<dvec2> point) {
            return point && glm::distance(*point, from) > 0.1;
        };
        if (const auto corner = corner_near(obstacles(), pointer); is_ahead(corner))
            return {{}, glm::normalize(*corner - from), 0, corner, true};
        if (const auto point = meeting(direction, pointer, wall_reach))
            return {{}, direction, 0, point, true};
        if (const auto corner = corner_near(elsewhere_, pointer); is_ahead(corner))
            return {{}, glm::normalize(*corner - from), 0, corner};

        Leg leg{{}, direction};
        const double ahead = glm::dot(pointer - from, direction);
        leg.length = on_grid(ahead - lead_of(leg), grid_);
        double reach = level_reach;
        for (const WallLine& wall : obstacles()) {
            for (const dvec2 end : wall.ends) {
                const double level = glm::dot(end - from, direction);
                const bool is_square =
                    std::abs(std::sin(2 * turn_between(direction, wall.direction()))) < 0.004;
                if (!is_square || level < 0.1 || std::abs(level - ahead) >= reach) continue;
                reach = std::abs(level - ahead);
                leg.target = end;
            }
        }
        return leg;
    }

    WallStyle style_;
    WallSketch sketch_;
    double grid_;
    double inset_;  ///< From the centre line to the line that is measured.
    std::vector<WallLine> others_;
    std::vector<WallLine> elsewhere_;  ///< On other storeys.
};

}  // namespace

std::optional<WallAim> wall_aim(const Editor& editor) {
    const BuildingState& state = editor.state.building;
    auto pointer = state.pointer ? point_on_level(*state.pointer, state.style.base) : std::nullopt;
    // In a view from the side, a wall hides the floor behind it.
    if (const auto hit = state.pointer ? surface_along(editor.world, *state.pointer) : std::nullopt;
        hit && has_form(editor.world[hit->object], Structure::Form::wall) && hit->point.y > state.style.base)
        pointer = on_plan(hit->point);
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
    std::vector<WallLine> lines = WallDrawer(editor).lines_with(leg);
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
