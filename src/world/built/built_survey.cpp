#include "world/built/built_survey.h"

#include <algorithm>
#include <cmath>

#include "core/frame_cuts.h"
#include "core/structure.h"
#include "world/box_walls.h"

namespace diorama {
namespace {

/// Floors that are nearer in height than this are of one storey.
constexpr float least_storey_height = 1.2F;

bool stands_still(const Object& object) {
    return !object.body && !object.moving() && !object.generated;
}

bool counts_as_built(const Object& object) {
    return (has_form(object, Structure::Form::wall) || has_form(object, Structure::Form::floor)) &&
           stands_still(object) && object.pose.up().y > 0.9999F;
}

/// A wall, a floor or a roof. Within a room that came from a file, it is only a partition.
bool counts_as_box(const Object& object, const Room* room) {
    if (!is_large_panel(object) || !stands_still(object) || !object.flags.shown) return false;
    std::array sizes{object.size.x, object.size.y, object.size.z};
    std::ranges::sort(sizes);
    return (is_box_wall(object) || 3 * sizes[0] <= sizes[2]) &&
           !(room && room->model->bounds.grown(0.5F).contains(object.pose.position));
}

std::optional<RoomSurvey> survey_of_boxes(std::span<const Object* const> objects, const Room* room) {
    constexpr int least_walls = 3;
    std::vector<vec3> positions;
    std::vector<std::uint32_t> indices;
    int walls = 0;
    Aabb bounds;
    for (const Object* object : objects) {
        if (!counts_as_box(*object, room)) continue;
        walls += is_box_wall(*object) ? 1 : 0;
        bounds.add(object->own_bounds());
        for (const Triangle& triangle : triangles_of(*object->box()))
            positions.insert(positions.end(), {triangle.a, triangle.b, triangle.c});
    }
    if (walls < least_walls || max_component(bounds.size()) > largest_room) return std::nullopt;
    while (indices.size() < positions.size()) indices.push_back(static_cast<std::uint32_t>(indices.size()));
    RoomSurvey survey = survey_room({positions, indices});
    survey.floor_triangles.clear();
    return survey;
}

Aabb bounds_of_plan(const FloorPlan& plan) {
    const vec2 far = plan.origin + vec2(plan.columns, plan.rows) * plan.cell_size;
    return {{plan.origin.x, 0, plan.origin.y}, {far.x, 0, far.y}};
}

template <typename Test>
FloorPlan plan_where(const Aabb& bounds, const Test& has_floor) {
    constexpr float most_cells = 250'000;
    const vec2 size = vec2(bounds.size().x, bounds.size().z);
    const float cell = std::max({0.1F, std::sqrt(size.x * size.y / most_cells), (size.x + size.y) / 4000});
    const glm::ivec2 cells = glm::ivec2(glm::ceil(size / cell)) + 2;
    FloorPlan plan{vec2(bounds.min.x, bounds.min.z) - cell, cell, cells.x, cells.y, {}};
    for (int i = 0; i < cells.x * cells.y; ++i) {
        const vec2 at = plan.origin + (vec2(glm::ivec2(i % cells.x, i / cells.x)) + 0.5F) * cell;
        plan.indoors.push_back(has_floor(vec3(at.x, 0, at.y)) ? 1 : 0);
    }
    return plan;
}

float area_of_plan(const FloorPlan& plan) {
    return static_cast<float>(std::ranges::count(plan.indoors, 1)) * plan.cell_size * plan.cell_size;
}

/// Of walls and floors, the lowest first. Until a loop is closed it has no area, and its plan is all that
/// lies between the walls.
Storey built_storey(std::span<const Object* const> members) {
    const float level = members.front()->pose.position.y;
    Storey storey{level, level};
    Aabb bounds;
    std::vector<std::pair<Aabb, const Object*>> floors;
    for (const Object* object : members) {
        const Aabb own = object->own_bounds();
        bounds.add(own);
        storey.ceiling_y = std::max(storey.ceiling_y, own.max.y);
        if (is_slab_of_room(*object)) floors.emplace_back(own, object);
    }
    storey.plan = plan_where(bounds, [&](vec3 point) {
        if (floors.empty()) return bounds.contains({point.x, level, point.z});
        return std::ranges::any_of(floors, [&](const auto& floor) {
            if (!floor.first.contains({point.x, floor.first.max.y, point.z})) return false;
            const vec3 local = floor.second->pose.local_point(point);
            return is_within_outlines(floor.second->structure->outlines, {local.x, local.z});
        });
    });
    if (!floors.empty()) storey.area = area_of_plan(storey.plan);
    return storey;
}

void merge_storey(std::vector<Storey>& storeys, Storey added) {
    const auto apart = [&](const Storey& storey) { return std::abs(storey.floor_y - added.floor_y); };
    const auto nearest = std::ranges::min_element(storeys, {}, apart);
    if (nearest == storeys.end() || apart(*nearest) >= least_storey_height) {
        const auto above = std::ranges::upper_bound(storeys, added.floor_y, {}, &Storey::floor_y);
        storeys.insert(above, std::move(added));
        return;
    }
    if (added.area == 0) return;
    Aabb bounds = bounds_of_plan(nearest->plan);
    bounds.add(bounds_of_plan(added.plan));
    FloorPlan both = plan_where(bounds, [&](vec3 point) {
        return is_indoors(nearest->plan, point) || is_indoors(added.plan, point);
    });
    nearest->area += std::max(0.0F, area_of_plan(both) - area_of_plan(nearest->plan));
    nearest->plan = std::move(both);
}

void add_built_storeys(std::span<const Object* const> objects, std::vector<Storey>& storeys) {
    std::vector<const Object*> built;
    for (const Object* object : objects) {
        if (counts_as_built(*object)) built.push_back(object);
    }
    const auto level_of = [](const Object* object) { return object->pose.position.y; };
    std::ranges::stable_sort(built, {}, level_of);
    for (auto first = built.begin(); first != built.end();) {
        const auto last =
            std::ranges::upper_bound(built, level_of(*first) + least_storey_height, {}, level_of);
        merge_storey(storeys, built_storey({first, last}));
        first = last;
    }
}

}  // namespace

std::shared_ptr<const RoomSurvey> BuildingSurvey::get(const std::shared_ptr<const Room>& room,
                                                      const SceneGraph& graph) {
    if (!std::exchange(is_stale_, false)) return whole_;
    const std::vector<const Object*> objects = graph.objects_with(Trait::enclosing);
    Hasher boxes;
    Hasher built;
    for (const Object* object : objects) {
        if (counts_as_box(*object, room.get())) boxes.add(object->pose, object->size);
        if (!counts_as_built(*object)) continue;
        built.add(object->pose);
        add_to_hash(built, *object->structure);
    }
    const bool same_boxes = std::exchange(boxes_hash_, boxes.value()) == boxes.value();
    if (std::exchange(built_hash_, built.value()) == built.value() && same_boxes) return whole_;
    if (!same_boxes) of_boxes_ = survey_of_boxes(objects, room.get());
    if (!of_boxes_ && built.value() == Hasher().value())
        return whole_ = room ? std::shared_ptr<const RoomSurvey>(room, &room->survey) : nullptr;

    RoomSurvey survey = room ? room->survey : of_boxes_.value_or(RoomSurvey{yaw_of_box_walls(objects)});
    const float main_level = survey.storeys.empty() ? 0 : survey.storeys[survey.main_storey].floor_y;
    if (room && of_boxes_) {
        for (const Storey& storey : of_boxes_->storeys) merge_storey(survey.storeys, storey);
    }
    add_built_storeys(objects, survey.storeys);
    const auto from_main = [&](const Storey& storey) { return std::abs(storey.floor_y - main_level); };
    survey.main_storey = std::ranges::min_element(survey.storeys, {}, from_main) - survey.storeys.begin();
    return whole_ = std::make_shared<const RoomSurvey>(std::move(survey));
}

}  // namespace diorama
