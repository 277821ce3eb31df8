#include "sim/audit/audit_map.h"

#include <algorithm>
#include <cmath>

#include "sim/audit/plan_canvas.h"

namespace diorama {
namespace {

namespace map_color {
constexpr PlanCanvas::Color paper{250, 248, 243};
constexpr PlanCanvas::Color walkable{190, 226, 196};
constexpr PlanCanvas::Color trail{112, 168, 138};
constexpr PlanCanvas::Color furniture{176, 172, 166};
constexpr PlanCanvas::Color wall{48, 48, 56};
constexpr PlanCanvas::Color start{40, 104, 214};
constexpr PlanCanvas::Color trouble{214, 52, 42};
}  // namespace map_color

/// The heights of the floors that have some of the squares, lowest first.
std::vector<float> reached_floors(const World& world, std::span<const vec3> squares) {
    std::vector<float> floors;
    for (const Storey& storey :
         world.room() ? std::span(world.room()->survey.storeys) : std::span<const Storey>()) {
        const auto on_it = [&](vec3 square) { return std::abs(square.y - storey.floor_y) < 0.3F; };
        if (std::ranges::any_of(squares, on_it)) floors.push_back(storey.floor_y);
    }
    if (floors.empty()) floors.push_back(world.spawn().feet.y);
    return floors;
}

/// A stair is shared between the floors at its ends.
std::size_t nearest_floor(std::span<const float> floors, vec3 point) {
    const auto apart = [&](float floor) { return std::abs(floor - point.y); };
    return static_cast<std::size_t>(std::ranges::min_element(floors, {}, apart) - floors.begin());
}

/// Where the fixed things cross a height.
void draw_section(PlanCanvas& canvas, const World& world, Aabb slab, float y, float pixels_wide,
                  PlanCanvas::Color color) {
    slab.min.y = slab.max.y = y;
    Surroundings near;
    world.gather(Obb::of(slab), 0.01F, {.fixed_only = true, .through_gates = false}, near);
    for (const Triangle& triangle : near.triangles) {
        std::vector<vec3> ends;
        for (const auto& [from, to] :
             {std::pair{triangle.a, triangle.b}, {triangle.b, triangle.c}, {triangle.c, triangle.a}}) {
            if ((from.y < y) == (to.y < y)) continue;
            ends.push_back(
                glm::clamp(glm::mix(from, to, (y - from.y) / (to.y - from.y)), slab.min, slab.max));
        }
        if (ends.size() == 2) canvas.line(ends[0], ends[1], pixels_wide, color);
    }
}

}  // namespace

Image draw_audit_map(const Audit& audit, const World& world) {
    constexpr float longest_side = 1600;
    constexpr float border = 40;
    const std::vector<vec3> squares = audit.floor().squares();
    const std::vector<float> floors = reached_floors(world, squares);
    const Aabb& limits = audit.limits();

    const int count = static_cast<int>(floors.size());
    const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
    const vec2 panels(columns, std::ceil(static_cast<float>(count) / static_cast<float>(columns)));
    const vec2 metres = glm::max(vec2(limits.size().x, limits.size().z), 1.0F);
    const float scale = std::min(80.0F, longest_side / std::max(panels.x * metres.x, panels.y * metres.y));
    const vec2 panel = glm::ceil(metres * scale) + border;
    const vec2 size = panel * panels + border;

    Image image{static_cast<int>(size.x), static_cast<int>(size.y)};
    image.rgba.assign(std::size_t{4} * image.width * image.height, 255);
    std::vector<PlanCanvas> plans;
    plans.reserve(floors.size());
    for (int i = 0; i < count; ++i)
        plans.emplace_back(image, panel * vec2(glm::ivec2(i % columns, i / columns)) + border, limits.min,
                           scale);
    const auto plan_of = [&](vec3 point) -> PlanCanvas& { return plans[nearest_floor(floors, point)]; };

    plans.front().fill(vec2(0), size, map_color::paper);
    for (const vec3 square : squares)
        plan_of(square).square(square, FloorCover::square_size, map_color::walkable);
    for (const vec3 feet : audit.trail()) plan_of(feet).disc(feet, 1, map_color::trail);
    for (std::size_t i = 0; i < plans.size(); ++i) {
        draw_section(plans[i], world, limits, floors[i] + 0.4F, 1, map_color::furniture);
        draw_section(plans[i], world, limits, floors[i] + 1.3F, 2, map_color::wall);
        const vec2 top = plans[i].pixel_of({limits.center().x, 0, limits.min.z});
        plans[i].label(top - vec2(0, 16), fmt::format("y={:.2f}", std::round(floors[i] * 100) / 100 + 0.0F),
                       3, map_color::wall);
    }
    plan_of(world.spawn().feet).disc(world.spawn().feet, 7, map_color::start);

    const std::vector<TroubleSpot> trouble = audit.report().trouble;
    for (std::size_t rank = trouble.size(); rank > 0; --rank) {
        const vec3 feet = trouble[rank - 1].feet;
        plan_of(feet).disc(feet, 12, map_color::trouble);
        plan_of(feet).label(plan_of(feet).pixel_of(feet), std::to_string(rank), 2, map_color::paper);
    }
    return image;
}

}  // namespace diorama
