#include "support/room_builder.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/format.h>

#include "support/geometry.h"

namespace diorama::test {
namespace {

void furnish(RoomMesh& mesh, const Aabb& space) {
    const vec3 back = space.min + vec3(0.05F, 0, 0.05F);
    const vec3 front{back.x, back.y, space.max.z - 0.05F};
    mesh.add_box({back, back + vec3(2, 0.5F, 1.2F)});
    mesh.add_box({front - vec3(0, 0, 0.6F), front + vec3(1.2F, 2, 0)});
    mesh.add_table(
        {{space.max.x - 1.4F, back.y, front.z - 0.8F}, {space.max.x - 0.1F, back.y + 0.75F, front.z}});
}

/// The wall on the -X side of `space`, or past its +X side.
void add_cross_wall(RoomMesh& mesh, const Building& plan, const Aabb& space, float x, bool has_door) {
    const float y = space.min.y;
    const auto piece = [&](float from_z, float to_z) {
        mesh.add_box({{x, y, from_z}, {x + plan.wall, space.max.y, to_z}});
        if (plan.skirting <= 0) return;
        mesh.add_box({{x - plan.skirting, y, from_z}, {x + plan.wall + plan.skirting, y + 0.1F, to_z}});
    };
    if (!has_door) return piece(space.min.z, space.max.z);
    const float half = plan.door.x / 2;
    piece(space.min.z, -half);
    piece(half, space.max.z);
    mesh.add_box({{x, y + plan.door.y, -half}, {x + plan.wall, space.max.y, half}});
}

void add_storey(RoomMesh& mesh, const Building& plan, int storey) {
    const vec3 low = plan.space(0, storey).min - vec3(plan.wall, 0, plan.wall);
    const vec3 high = plan.space(plan.rooms - 1, storey).max + vec3(plan.wall, 0, plan.wall);
    if (storey > 0 || plan.floor) mesh.add_box({low - vec3(0, plan.slab, 0), {high.x, low.y, high.z}});
    if (storey == plan.storeys - 1 && plan.roof) {
        mesh.add_box({{low.x, high.y, low.z}, high + vec3(0, plan.slab, 0)});
    }
    for (const float z : {low.z, high.z - plan.wall}) {
        mesh.add_box({{low.x, low.y, z}, {high.x, high.y, z + plan.wall}});
        if (plan.skirting <= 0) continue;
        mesh.add_box(
            {{low.x, low.y, z - plan.skirting}, {high.x, low.y + 0.1F, z + plan.wall + plan.skirting}});
    }
    for (int index = 0; index < plan.rooms; ++index) {
        const Aabb space = plan.space(index, storey);
        add_cross_wall(mesh, plan, space, space.min.x - plan.wall, index > 0);
        if (index == plan.rooms - 1) add_cross_wall(mesh, plan, space, space.max.x, false);
        if (plan.furnished) furnish(mesh, space);
    }
}

/// Halves the longest edge until none is longer than `edge`.
void subdivide(Triangle triangle, float edge, std::vector<Triangle>& pieces) {
    const auto longest_first = [](const Triangle& t) {
        return glm::distance(t.a, t.b) >= std::max(glm::distance(t.b, t.c), glm::distance(t.c, t.a));
    };
    for (int turn = 0; turn < 2 && !longest_first(triangle); ++turn)
        triangle = {triangle.b, triangle.c, triangle.a};
    if (glm::distance(triangle.a, triangle.b) <= edge) return pieces.push_back(triangle);
    const vec3 middle = (triangle.a + triangle.b) * 0.5F;
    subdivide({triangle.a, middle, triangle.c}, edge, pieces);
    subdivide({middle, triangle.b, triangle.c}, edge, pieces);
}

/// The same for the same point, so that neighbouring triangles stay joined.
vec3 jitter(vec3 point, unsigned seed) {
    std::uint32_t state = seed;
    const auto stir = [&state](std::uint32_t value) {
        state = (state ^ value) * 0x9E3779B1U;
        state ^= state >> 15U;
        return static_cast<float>(state >> 8U) / (1U << 23U) - 1;
    };
    for (int axis = 0; axis < 3; ++axis) stir(static_cast<std::uint32_t>(std::lround(point[axis] * 4093)));
    return {stir(1), stir(2), stir(3)};
}

/// The turns that `with_y_up` has to undo, written out apart from it.
dvec3 to_file_axes(dvec3 p, UpAxis up) {
    const std::array<dvec3, 6> turned{
        {p, {p.x, -p.z, p.y}, {p.y, -p.x, p.z}, {p.x, -p.y, -p.z}, {p.x, p.z, -p.y}, {-p.y, p.x, p.z}}};
    return turned.at(static_cast<std::size_t>(up));
}

}  // namespace

Aabb RoomMesh::bounds() const {
    Aabb box;
    for (const vec3 position : positions) box.add(position);
    return box;
}

std::string RoomMesh::obj_text() const {
    std::string text = "o room\n";
    for (const vec3 p : positions) fmt::format_to(std::back_inserter(text), "v {} {} {}\n", p.x, p.y, p.z);
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        fmt::format_to(std::back_inserter(text), "f {} {} {}\n", indices[i] + 1, indices[i + 1] + 1,
                       indices[i + 2] + 1);
    }
    return text;
}

void RoomMesh::add(const Triangle& triangle) {
    for (const vec3 corner : {triangle.a, triangle.b, triangle.c}) {
        indices.push_back(static_cast<std::uint32_t>(positions.size()));
        positions.push_back(corner);
    }
}

void RoomMesh::add_quad(vec3 corner, vec3 u, vec3 v) {
    const auto first = static_cast<std::uint32_t>(positions.size());
    positions.insert(positions.end(), {corner, corner + u, corner + u + v, corner + v});
    for (const std::uint32_t index : {0U, 1U, 2U, 0U, 2U, 3U}) indices.push_back(first + index);
}

void RoomMesh::add_box(const Aabb& box) {
    const auto first = static_cast<std::uint32_t>(positions.size());
    for (unsigned corner = 0; corner < 8; ++corner) {
        positions.push_back(glm::mix(box.min, box.max, glm::bvec3(corner & 1U, corner & 2U, corner & 4U)));
    }
    using Face = std::array<std::uint32_t, 4>;
    for (const Face face :
         {Face{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}) {
        for (const std::size_t corner : {0, 1, 2, 0, 2, 3}) indices.push_back(first + face[corner]);
    }
}

void RoomMesh::add_table(const Aabb& box) {
    constexpr float leg = 0.05F;
    const float underside = box.max.y - leg;
    add_box({{box.min.x, underside, box.min.z}, box.max});
    for (const float x : {box.min.x, box.max.x - leg}) {
        for (const float z : {box.min.z, box.max.z - leg})
            add_box({{x, box.min.y, z}, {x + leg, underside, z + leg}});
    }
}

void RoomMesh::add(const RoomMesh& other, vec3 offset) {
    const auto first = static_cast<std::uint32_t>(positions.size());
    for (const vec3 position : other.positions) positions.push_back(position + offset);
    for (const std::uint32_t index : other.indices) indices.push_back(first + index);
}

RoomMesh box_room(vec3 size, BoxSides sides) {
    const vec3 low{-size.x / 2, 0, -size.z / 2};
    const vec3 x{size.x, 0, 0};
    const vec3 y{0, size.y, 0};
    const vec3 z{0, 0, size.z};
    RoomMesh mesh;
    if (sides.floor) mesh.add_quad(low, z, x);
    if (sides.ceiling) mesh.add_quad(low + y, x, z);
    mesh.add_quad(low, y, z);
    mesh.add_quad(low + x, z, y);
    mesh.add_quad(low, x, y);
    if (sides.front) mesh.add_quad(low + z, y, x);
    return mesh;
}

Aabb Building::space(int index, int storey) const {
    const float pitch = room.x + wall;
    const float x = (static_cast<float>(index) - static_cast<float>(rooms - 1) / 2) * pitch;
    const vec3 low{x - room.x / 2, floor_y(storey), -room.z / 2};
    return {low, low + room};
}

RoomMesh building(const Building& plan) {
    RoomMesh mesh;
    for (int storey = 0; storey < plan.storeys; ++storey) add_storey(mesh, plan, storey);
    const float half = plan.plate / 2;
    if (half > 0) mesh.add_box({{-half, -0.4F, -half}, {half, -0.1F, half}});
    return mesh;
}

RoomMesh chair() {
    RoomMesh mesh;
    mesh.add_table({{-0.22F, 0, -0.22F}, {0.22F, 0.45F, 0.22F}});
    mesh.add_box({{-0.22F, 0.45F, 0.18F}, {0.22F, 0.9F, 0.22F}});
    return mesh;
}

RoomMesh scanned(const RoomMesh& mesh, const Scan& scan) {
    std::vector<Triangle> pieces;
    for (std::size_t i = 0; i < mesh.view().triangle_count(); ++i)
        subdivide(mesh.view().triangle(i), scan.edge, pieces);

    Random random(scan.seed);
    const Aabb box = mesh.bounds();
    for (int hole = 0; hole < scan.holes && !pieces.empty(); ++hole) {
        vec3 center = random.between(box.min, box.max) * vec3(0.8F, 0, 0.8F);
        if (hole % 2 == 1) {
            center = pieces[static_cast<std::size_t>(random.between(0, 0.999F) *
                                                     static_cast<float>(pieces.size()))]
                         .a;
        }
        std::erase_if(
            pieces, [&](const Triangle& piece) { return glm::distance(piece.a, center) < scan.hole_radius; });
    }

    RoomMesh result;
    for (const Triangle& piece : pieces) result.add(piece);
    for (vec3& position : result.positions) position += jitter(position, scan.seed) * scan.noise;
    return result;
}

RoomMesh exported(RoomMesh mesh, const Export& how) {
    const double cosine = std::cos(double{how.yaw});
    const double sine = std::sin(double{how.yaw});
    for (vec3& position : mesh.positions) {
        const dvec3 p = position;
        const dvec3 moved =
            dvec3(cosine * p.x + sine * p.z, p.y, cosine * p.z - sine * p.x) + dvec3(how.offset);
        position = to_file_axes(moved, how.up) / how.unit;
    }
    Random random(1);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const bool flip =
            how.winding == Winding::mixed ? random.between(0, 1) < 0.5F : how.winding == Winding::flipped;
        if (flip) std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
    }
    return mesh;
}

}  // namespace diorama::test
