#include "render/light/gate_links.h"

#include <cmath>

namespace diorama {
namespace {

// In metres. A portal that lies in its wall's very plane is taken to be before it.
constexpr float proud_of_wall = 0.002F;

// In cells, from the grid's first.
Opening in_cells(const LightGrid& grid, const Opening& opening) {
    Pose pose = inverse(grid.pose) * opening.pose;
    pose.position = pose.point({0, 0, proud_of_wall}) / grid.cell_size;
    return {pose, opening.half_size / grid.cell_size};
}

// The cell before a point of the opening. Rounding takes it neither behind the opening nor under its sill.
int cell_before(const LightGrid& grid, const Opening& opening, vec2 point) {
    const Obb cell{{}, vec3(0.501F)};
    const vec2 margin(cell.extent_along(opening.pose.right()), cell.extent_along(opening.pose.up()));
    const vec2 limit = glm::max(opening.half_size - margin, 0.0F);
    const vec3 at = glm::round(
        opening.pose.point({glm::clamp(point, -limit, limit), cell.extent_along(opening.normal())}));
    return at == glm::clamp(at, vec3(0), vec3(grid.size - 1)) ? grid.index(ivec3(at)) : -1;
}

}  // namespace

std::array<ivec3, 2> cells_around(const LightGrid& grid, const Obb& box) {
    const Aabb bounds = (inverse(grid.pose) * box).bounds();
    const vec3 size = grid.size;
    return {ivec3(glm::clamp(glm::ceil(bounds.min / grid.cell_size), vec3(0), size)),
            ivec3(glm::clamp(glm::floor(bounds.max / grid.cell_size), vec3(-1), size - 1.0F))};
}

GateLinks::GateLinks(const LightGrid& grid, std::span<const Gate> gates) : gates_(gates) {
    if (!gates.empty()) slots_.assign(grid.cells.size(), -1);
    for (int gate = 0; gate < std::ssize(gates); ++gate) {
        for (int axis = 0; axis < 3; ++axis) add_gate(grid, gate, axis);
    }
}

bool GateLinks::is_at_gate(const LightGrid& grid, int cell) const {
    for (int face = 0; slot_of(cell) >= 0 && face < face_count; ++face) {
        const int link = link_at(cell, face);
        if (link >= 0 || (link == back_of_gate && !grid.cells[cell].walled(face))) return true;
    }
    return false;
}

GateLinks::Faces& GateLinks::faces_of(int cell) {
    if (slots_[cell] < 0) {
        slots_[cell] = static_cast<int>(faces_.size());
        faces_.emplace_back().fill(no_gate);
    }
    return faces_[slots_[cell]];
}

// Links each two cells along `axis` that the entry separates.
void GateLinks::add_gate(const LightGrid& grid, int gate, int axis) {
    const Opening entry = in_cells(grid, gates_[gate].entry);
    const Opening exit = in_cells(grid, gates_[gate].exit);
    const Plane plane = entry.plane();
    if (std::abs(plane.normal[axis]) < 1e-4F) return;
    const bool looks_down_axis = plane.normal[axis] > 0;
    const int face = face_of(axis, looks_down_axis);
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    const auto [low, high] = cells_around(grid, gates_[gate].entry.box());
    ivec3 at(0);
    for (at[v] = low[v]; at[v] <= high[v]; ++at[v]) {
        for (at[u] = low[u]; at[u] <= high[u]; ++at[u]) {
            vec3 point = at;
            point[axis] = 0;
            point[axis] = -plane.distance(point) / plane.normal[axis];
            const vec2 local(entry.pose.local_point(point));
            if (!(point[axis] >= 0 && point[axis] < static_cast<float>(grid.size[axis] - 1)) ||
                glm::any(glm::greaterThan(glm::abs(local), entry.half_size)))
                continue;
            at[axis] = static_cast<int>(point[axis]) + (looks_down_axis ? 1 : 0);
            const GateLink link{grid.index(at), face, gate,
                                cell_before(grid, exit, local * vec2(-1, 1) * gates_[gate].map.scale)};
            if (link.source >= 0) faces_of(link.source);
            int& behind = faces_of(link.cell + grid.step_through(face))[face ^ 1];
            if (behind == no_gate) behind = back_of_gate;
            faces_of(link.cell)[face] = static_cast<int>(links_.size());
            links_.push_back(link);
        }
    }
}

}  // namespace diorama
