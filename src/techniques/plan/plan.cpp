#include "techniques/plan/plan.h"

#include <algorithm>

#include "techniques/plan/detail/flights.h"
#include "techniques/plan/detail/rooms.h"
#include "techniques/plan/detail/top_view.h"

namespace diorama {

float PlanLine::distance(vec2 point) const {
    return static_cast<float>(
        glm::distance(planning::PlanSegment{from, to}.nearest(point), glm::dvec2(point)));
}

bool PlanOpening::contains(vec2 point, float margin) const {
    const vec2 offset = point - line.middle();
    return std::abs(glm::dot(offset, line.direction())) <= line.length() / 2 + margin &&
           std::abs(glm::dot(offset, line.normal())) <= thickness / 2 + margin;
}

PlanRect Plan::bounds() const {
    PlanRect all;
    for (const PlanQuad& quad : walls) {
        for (const vec2 corner : quad) all.add(corner);
    }
    const auto add = [&](const std::vector<PlanLine>& lines) {
        for (const PlanLine& line : lines) all.add(line);
    };
    for (const auto* lines : {&wall_lines, &furniture.lines, &furniture.overhead, &measures}) add(*lines);
    for (const PlanRoom& room : rooms) add(room.sides);
    for (const PlanFlight& flight : flights) add(flight.nosings);
    for (const PlanOpening& opening : openings) all.add(opening.line);
    for (const PlanFurniture::Name& name : furniture.names)
        all.add(PlanLine{name.bounds.min, name.bounds.max});
    for (const PlanDoor& door : doors)
        all.add(PlanLine{door.leaf.from - door.leaf.length(), door.leaf.from + door.leaf.length()});
    return all;
}

Plan make_plan(std::span<const PlanMesh> meshes, const PlanStorey& storey, std::span<const PlanDoor> doors,
               std::span<const PlanOpening> known) {
    using namespace planning;
    Soup soup = make_soup(meshes, storey.floor_y - 3, storey.ceiling_y + 0.5F);
    mark_walls(soup, meshes, storey);
    const FloorMap floor(soup, storey);

    Plan plan{.doors = {doors.begin(), doors.end()}};
    plan.flights = find_flights(soup, floor, storey);
    WallSection section = cut_walls(soup, storey, doors, known);
    add_floor_edges(section, soup, floor, storey);
    find_rooms(plan, std::move(section), floor, [&](vec2 at) {
        return is_in_solid(soup, meshes, {at.x, storey.cut_y(), at.y});
    });
    plan.furniture = outline_fittings(soup, meshes, storey);

    // An opening has its symbol, in place of the frame that was modelled in it.
    std::erase_if(plan.furniture.lines, [&](const PlanLine& line) {
        return std::ranges::any_of(plan.openings, [&](const PlanOpening& opening) {
            return opening.contains(line.from, 0.1F) && opening.contains(line.to, 0.1F);
        });
    });
    return plan;
}

}  // namespace diorama
