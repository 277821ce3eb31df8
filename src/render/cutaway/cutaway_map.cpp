#include "render/cutaway/cutaway_map.h"

#include <algorithm>
#include <cmath>

#include "core/frame_cuts.h"
#include "render/cutaway/section.h"

namespace diorama {
namespace {

using glm::ivec2;

constexpr int plan_border = 16;  // Cells of outdoors that are added around a plan.
constexpr float inner_wall_width = 0.7F;
constexpr float under_cut = 0.002F;  // Keeps a lid clear of the cut that it closes.
constexpr vec3 lid_color{0.5F, 0.39F, 0.33F};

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

// A chamfer distance transform: how many cells to the nearest one for which `is_source` holds.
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
    // Slivers, such as the sill outside a window, do not count.
    const PlanField to_edge = distance_to_cells(field, [](float indoors) { return indoors == 0; });
    const PlanField to_core = distance_to_cells(to_edge, [](float distance) { return distance > 1.5F; });
    const PlanField to_floor = distance_to_cells(to_core, [](float distance) { return distance < 1.5F; });
    const PlanField to_open = distance_to_cells(to_floor, [&](float distance) { return distance > reach; });
    for (std::size_t i = 0; i < field.values.size(); ++i) {
        field.values[i] =
            to_open.values[i] > 0 ? reach + 0.5F - to_open.values[i] : to_floor.values[i] - 0.5F;
    }
    return field;
}

// A floor often runs on under the walls, whose inner skins would then pass for part of the room.
FloorPlan without_walls(FloorPlan plan, const CrossSection& top, const CrossSection& foot) {
    for (int i = 0; i < std::ssize(plan.indoors); ++i) {
        const vec2 middle = plan.origin + (vec2(i % plan.columns, i / plan.columns) + 0.5F) * plan.cell_size;
        const vec3 point(middle.x, 0, middle.y);
        if (top.is_wall(point) || foot.is_wall(point)) plan.indoors[i] = 0;
    }
    return plan;
}

// The sun's shadows are drawn anew whenever the cut changes, so it turns in steps.
vec2 in_steps(vec2 direction) {
    constexpr float step = glm::radians(7.5F);
    const float angle = std::round(std::atan2(direction.y, direction.x) / step) * step;
    return {std::cos(angle), std::sin(angle)};
}

void upload_ways_out(const FloorPlan& plan, PlanField& outside) {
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

void CutawayMap::rebuild(const Storey& storey, float wall_yaw, std::span<const SceneItem> items) {
    const FloorPlan& plan = storey.plan;
    const float top_y = storey.ceiling_y - cut_height::under_ceiling - under_cut;
    const float stub_y = storey.floor_y + cut_height::stub - under_cut;
    const CrossSection top(items, plan, wall_yaw, top_y);
    const auto tall = [&](const SceneItem& entry) { return entry.bounds.max.y > top_y; };
    PlanField outside =
        distance_outside(without_walls(plan, top, CrossSection(items, plan, wall_yaw, stub_y, tall)));
    upload_ways_out(plan, outside);

    auto model = std::make_shared<Model>();
    model->materials = {{.color = vec3(0), .emission = lid_color}};
    top.add_lid(*model, [](vec3) { return true; });
    CrossSection stubs(items, plan, wall_yaw, stub_y);
    stubs.shrink();
    // Finds the wall under a tall window. A room that is one mesh would bring the gaps behind its furniture.
    const CrossSection foot(items, plan, wall_yaw, stub_y, [&](const SceneItem& entry) {
        return tall(entry) && std::min(entry.bounds.size().x, entry.bounds.size().z) < thickest_wall;
    });
    stubs.add_lid(*model, [&](vec3 point) {
        const ivec2 cell = glm::floor((vec2(point.x, point.z) - plan.origin) / plan.cell_size);
        return outside.at(cell + plan_border) > -1.6F && (top.is_wall(point) || foot.is_wall(point));
    });
    lids_ = {{.model = model,
              .part = 0,
              .casts_shadow = false,
              .cut_by_fourth_walls = true,
              .cut_by_cutaway = true},
             {.model = model, .part = 1, .casts_shadow = false}};
    ++uploads_;
}

std::optional<CutawayCut> CutawayMap::update(const Frame& frame, std::span<const SceneItem> items,
                                             std::uint64_t fixed_revision) {
    if (!frame.cutaway || !frame.cutaway->storey) return std::nullopt;
    const Storey& storey = *frame.cutaway->storey;
    bind_texture(TextureUnit::cutaway, GL_TEXTURE_2D, texture_);
    if (storey_.lock() != frame.cutaway->storey || fixed_revision != fixed_revision_) {
        storey_ = frame.cutaway->storey;
        fixed_revision_ = fixed_revision;
        rebuild(storey, frame.wall_yaw, items);
    }
    const FloorPlan& plan = storey.plan;
    const vec2 extent = vec2(ivec2(plan.columns, plan.rows) + 2 * plan_border) * plan.cell_size;
    const vec3 back = -frame.views[0].camera.pose.forward();
    const vec2 level(back.x, back.z);
    return CutawayCut{
        .plan = uploads_,
        .top_y = storey.ceiling_y - cut_height::under_ceiling,
        .stub_y = storey.floor_y + cut_height::stub,
        .head_y = roof_height(storey, frame.views[0].camera.pose.position),
        .toward_camera = glm::length(level) > 0.1F ? in_steps(level) : vec2(0),
        .plan_from_world = vec4(1.0F / extent, (plan_border * plan.cell_size - plan.origin) / extent)};
}

}  // namespace diorama
