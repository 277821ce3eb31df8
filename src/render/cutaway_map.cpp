#include "render/cutaway_map.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

using glm::ivec2;

constexpr int plan_border = 16;  // Cells of outdoors that are added around a plan.
constexpr float inner_wall_width = 0.7F;
constexpr float stub_height = 0.3F;
constexpr float under_ceiling = 0.06F;

struct PlanField {
    ivec2 size;
    std::vector<float> values;

    float& at(ivec2 cell) {
        cell = glm::clamp(cell, ivec2(0), size - 1);
        return values[static_cast<std::size_t>(cell.y) * size.x + cell.x];
    }
    template <typename Visit>
    void for_each_cell(Visit&& visit) const {
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) visit(ivec2(x, y));
        }
    }
};

// In cells, to the nearest for which `is_source` holds; by two chamfer sweeps.
template <typename Test>
PlanField distance_to_cells(PlanField field, Test is_source) {
    for (float& value : field.values)
        value = is_source(value) ? 0 : static_cast<float>(field.size.x + field.size.y);
    for (const int way : {1, -1}) {
        field.for_each_cell([&](ivec2 cell) {
            if (way < 0) cell = field.size - 1 - cell;
            for (const ivec2 step : {ivec2(1, 0), ivec2(0, 1), ivec2(1, 1), ivec2(-1, 1)}) {
                field.at(cell) =
                    std::min(field.at(cell), field.at(cell - step * way) + glm::length(vec2(step)));
            }
        });
    }
    return field;
}

// In cells: positive outdoors. The walls between rooms count as indoors.
PlanField distance_outside(const FloorPlan& plan) {
    PlanField field{ivec2(plan.columns, plan.rows) + 2 * plan_border};
    field.values.resize(static_cast<std::size_t>(field.size.x) * field.size.y);
    for (int i = 0; i < std::ssize(plan.indoors); ++i) {
        field.at(ivec2(i % plan.columns, i / plan.columns) + plan_border) = plan.indoors[i];
    }
    const float reach = std::min(inner_wall_width / 2 / plan.cell_size, plan_border - 2.0F);
    const PlanField to_floor = distance_to_cells(field, [](float indoors) { return indoors > 0; });
    const PlanField to_open = distance_to_cells(to_floor, [&](float distance) { return distance > reach; });
    for (std::size_t i = 0; i < field.values.size(); ++i) {
        field.values[i] =
            to_open.values[i] > 0 ? reach + 0.5F - to_open.values[i] : to_floor.values[i] - 0.5F;
    }
    return field;
}

void upload_ways_out(const FloorPlan& plan) {
    PlanField outside = distance_outside(plan);
    std::vector<vec3> texels;
    outside.for_each_cell([&](ivec2 cell) {
        // Wide enough to smooth the steps that a slanted wall has on the grid.
        vec2 way_out(0);
        for (int across = -2; across <= 2; ++across) {
            way_out += vec2(outside.at(cell + ivec2(2, across)) - outside.at(cell + ivec2(-2, across)),
                            outside.at(cell + ivec2(across, 2)) - outside.at(cell + ivec2(across, -2)));
        }
        texels.emplace_back(way_out / std::max(glm::length(way_out), 1.0F),
                            (outside.at(cell) + 0.5F) * plan.cell_size);
    });
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, outside.size.x, outside.size.y, 0, GL_RGB, GL_FLOAT,
                 texels.data());
    set_clamped_filter(GL_TEXTURE_2D, GL_LINEAR);
}

}  // namespace

std::optional<CutawayCut> CutawayMap::update(const Frame& frame) {
    if (!frame.cutaway || !frame.cutaway->storey) return std::nullopt;
    const Storey& storey = *frame.cutaway->storey;
    bind_texture(TextureUnit::cutaway, GL_TEXTURE_2D, texture_);
    if (storey_.lock() != frame.cutaway->storey) {
        storey_ = frame.cutaway->storey;
        ++uploads_;
        upload_ways_out(storey.plan);
    }
    const FloorPlan& plan = storey.plan;
    const vec2 extent = vec2(ivec2(plan.columns, plan.rows) + 2 * plan_border) * plan.cell_size;
    const vec3 back = -frame.views[0].camera.pose.forward();
    const vec2 level(back.x, back.z);
    return CutawayCut{
        .plan = uploads_,
        .top_y = storey.ceiling_y - under_ceiling,
        .stub_y = storey.floor_y + stub_height,
        .toward_camera = glm::length(level) > 0.1F ? glm::normalize(level) : vec2(0),
        .plan_from_world = vec4(1.0F / extent, (plan_border * plan.cell_size - plan.origin) / extent)};
}

}  // namespace diorama
