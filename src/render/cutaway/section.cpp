#include "render/cutaway/section.h"

#include <algorithm>
#include <map>

#include <glm/gtc/matrix_transform.hpp>

#include "core/frame_cuts.h"

namespace diorama {
namespace {

constexpr float finest_section_cell = 0.015F;
constexpr float max_section_cells_along = 1400;

}  // namespace

CrossSection::CrossSection(std::span<const SceneItem> items, const FloorPlan& plan, float wall_yaw,
                           float height, const std::function<bool(const SceneItem&)>& counts) {
    const quat axes = yaw_pitch_roll(wall_yaw);
    const vec2 end = plan.origin + vec2(plan.columns, plan.rows) * plan.cell_size;
    const Obb floor = Obb::of({{plan.origin.x, height, plan.origin.y}, {end.x, height, end.y}});
    const Aabb bounds = (inverse(Pose{vec3(0), axes}) * floor).bounds().grown(2 * thickest_wall);
    const vec2 extent(bounds.size().x, bounds.size().z);
    cell_size_ = std::max(finest_section_cell, std::max(extent.x, extent.y) / max_section_cells_along);
    size_ = glm::ceil(extent / cell_size_);
    pose_ = {axes * vec3(bounds.min.x, height, bounds.min.z), axes};
    walls_.resize(index({0, size_.y}));

    const mat4 to_cells = glm::scale(mat4(1), vec3(1 / cell_size_)) * to_matrix(inverse(pose_));
    for (const SceneItem& entry : items) {
        if (!entry.item->fixed || !entry.item->cut_by_cutaway) continue;
        if (entry.bounds.min.y > height - cut_height::ceiling_fittings || entry.bounds.max.y < height)
            continue;
        if (counts && !counts(entry)) continue;
        for (const GpuSurface& surface : entry.surfaces())
            for_each_triangle(entry, surface.chunks, to_cells,
                              [&](const Triangle& triangle) { add_cut(triangle); });
    }
    const int reach = static_cast<int>(thickest_wall / 2 / cell_size_);
    spread(1, reach);
    spread(0, reach);
}

void CrossSection::add_cut(const Triangle& triangle) {
    const std::array corners{triangle.a, triangle.b, triangle.c};
    std::array<vec2, 2> ends{};
    std::size_t count = 0;
    for (std::size_t i = 0, j = 2; i < 3; j = i++) {
        if ((corners[i].y > 0) == (corners[j].y > 0)) continue;
        const vec3 point = glm::mix(corners[i], corners[j], corners[i].y / (corners[i].y - corners[j].y));
        ends[count++] = {point.x, point.z};
    }
    const vec3 normal = triangle.area_normal();
    const bool upright = std::abs(normal.y) < 0.3F * glm::length(normal);
    if (count == 0 || !upright) return;
    const float length = std::min(glm::distance(ends[0], ends[1]), 16 * max_section_cells_along);
    const int steps = static_cast<int>(length) + 1;
    for (int step = 0; step <= steps; ++step) {
        const vec2 at = glm::mix(ends[0], ends[1], static_cast<float>(step) / static_cast<float>(steps));
        if (glm::all(glm::greaterThanEqual(at, vec2(0))) && glm::all(glm::lessThan(at, vec2(size_))))
            walls_[index(at)] = 1;
    }
}

void CrossSection::spread(std::uint8_t value, int reach) {
    for (const int axis : {0, 1}) {
        const std::ptrdiff_t along = axis == 0 ? 1 : size_.x;
        const std::ptrdiff_t across = axis == 0 ? size_.x : 1;
        for (int line = 0; line < size_[1 - axis]; ++line) {
            std::uint8_t* cells = &walls_[line * across];
            const int length = size_[axis];
            for (const bool back : {false, true}) {
                for (int i = 0, left = 0; i < length; ++i) {
                    std::uint8_t& cell = cells[(back ? length - 1 - i : i) * along];
                    left = cell == value ? reach + 1 : left - 1;
                    if (left > 0) cell = value;
                }
            }
        }
    }
}

void CrossSection::shrink() {
    spread(0, 2);
}

bool CrossSection::is_wall(vec3 point) const {
    const vec3 local = pose_.local_point(point) / cell_size_;
    return walls_[index(glm::clamp(vec2(local.x, local.z), vec2(0), vec2(size_ - 1)))] != 0;
}

void CrossSection::add_lid(Model& model, const std::function<bool(vec3)>& wanted) const {
    Part part{.name = std::to_string(model.parts.size()),
              .first_index = static_cast<std::uint32_t>(model.indices.size())};
    const auto add_rectangle = [&](vec2 low, vec2 high) {
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3})
            model.indices.push_back(static_cast<std::uint32_t>(model.positions.size()) + corner);
        for (const vec2 corner : {low, vec2(low.x, high.y), high, vec2(high.x, low.y)}) {
            model.positions.push_back(to_world(corner));
            model.normals.push_back(world_up);
            part.bounds.add(model.positions.back());
        }
    };
    const auto covered = [&](glm::ivec2 cell) {
        return walls_[index(cell)] != 0 && wanted(to_world(vec2(cell) + 0.5F));
    };
    // A run that repeats in the next row goes on as one rectangle. The value is the row that it began in.
    std::map<std::pair<int, int>, int> runs;
    for (int y = 0; y <= size_.y; ++y) {
        auto ended = std::exchange(runs, {});
        for (int x = 0; x < size_.x && y < size_.y; ++x) {
            const int first = x;
            while (x < size_.x && covered({x, y})) ++x;
            if (x == first) continue;
            const auto before = ended.extract({first, x});
            runs[{first, x}] = before ? before.mapped() : y;
        }
        for (const auto& [run, first_row] : ended) add_rectangle({run.first, first_row}, {run.second, y});
    }
    part.index_count = static_cast<std::uint32_t>(model.indices.size()) - part.first_index;
    part.surfaces = {{part.first_index, part.index_count}};
    model.bounds.add(part.bounds);
    model.parts.push_back(std::move(part));
}

}  // namespace diorama
