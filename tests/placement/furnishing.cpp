#include "placement/furnishing.h"

#include <algorithm>
#include <cstdlib>

#include "formats/text_file.h"

namespace diorama::test {
namespace {

void add_own_triangles(const Object& object, const Aabb& region, std::vector<Triangle>& out) {
    const auto add = [&](const Triangle& triangle) {
        if (triangle.bounds().overlaps(region)) out.push_back(triangle);
    };
    if (object.kind == Kind::box) {
        for (const Triangle& triangle : triangles_of({object.pose, object.size * 0.5F})) add(triangle);
    } else if (object.model) {
        const Model& model = *object.model;
        const MeshView mesh = object.kind == Kind::part ? model.mesh(model.parts[object.part]) : model.mesh();
        for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
            const Triangle own = mesh.triangle(i);
            add(object.pose * Triangle{own.a * object.size, own.b * object.size, own.c * object.size});
        }
    }
}

/// Whether an edge of `blade` passes through `sheet`, clear of its plane at both ends and of its rim.
bool edge_pierces(const Triangle& blade, const Triangle& sheet, float margin) {
    const std::array<dvec3, 3> ends{blade.a, blade.b, blade.c};
    const std::array<dvec3, 3> rim{sheet.a, sheet.b, sheet.c};
    const dvec3 across = glm::cross(rim[1] - rim[0], rim[2] - rim[0]);
    if (glm::length(across) < 1e-9) return false;
    const dvec3 normal = glm::normalize(across);
    for (std::size_t i = 0; i < 3; ++i) {
        const double from = glm::dot(ends[i] - rim[0], normal);
        const double to = glm::dot(ends[(i + 1) % 3] - rim[0], normal);
        if (std::min(from, to) > -margin || std::max(from, to) < margin) continue;
        const dvec3 point = glm::mix(ends[i], ends[(i + 1) % 3], from / (from - to));
        const auto within = [&](std::size_t j) {
            return glm::dot(glm::cross(normal, glm::normalize(rim[(j + 1) % 3] - rim[j])), point - rim[j]) >
                   margin;
        };
        if (within(0) && within(1) && within(2)) return true;
    }
    return false;
}

/// At a grazing angle, triangles that merely touch cross far from their rims. A move of `flush` parts those.
bool cut_deeply(const Triangle& a, const Triangle& b) {
    const auto cross = [&](vec3 shift, float margin) {
        const Triangle moved = Pose{shift} * a;
        return edge_pierces(moved, b, margin) || edge_pierces(b, moved, margin);
    };
    const auto stays = [&](const Triangle& along) {
        const vec3 shift = glm::normalize(along.area_normal()) * flush;
        return cross(shift, 1e-7F) && cross(-shift, 1e-7F);
    };
    return cross(vec3(0), flush) && stays(a) && stays(b);
}

}  // namespace

std::vector<Triangle> drawn_triangles(const World& world, std::string_view name) {
    std::vector<Triangle> triangles;
    for (const ObjectId id : world.family(world.find(name)->id))
        add_own_triangles(world[id], Aabb::around(vec3(0), vec3(1e6F)), triangles);
    return triangles;
}

bool stands_on_something(const World& world, std::string_view name) {
    const ObjectId id = world.find(name)->id;
    const Pose lower{-world_up * (4 * flush)};
    const Aabb region = world.bounds(id).grown(4 * flush);
    std::vector<Triangle> near;
    for (const Object* other : world.objects()) {
        if (!world.is_within(other->id, id) && other->box() && other->box()->bounds().overlaps(region))
            add_own_triangles(*other, region, near);
    }
    const std::vector<Triangle> own = drawn_triangles(world, name);
    return std::ranges::any_of(near, [&](const Triangle& face) {
        const auto cuts = [&](const Triangle& mine) {
            return edge_pierces(lower * mine, face, 0) || edge_pierces(face, lower * mine, 0);
        };
        return std::abs(glm::normalize(face.area_normal()).y) > 0.5F && std::ranges::any_of(own, cuts);
    });
}

std::string cut_through_by(const World& world, std::string_view name) {
    const ObjectId id = world.find(name)->id;
    const std::vector<Triangle> own = drawn_triangles(world, name);
    std::vector<Aabb> own_bounds(own.size());
    std::transform(own.begin(), own.end(), own_bounds.begin(), std::mem_fn(&Triangle::bounds));
    const Aabb region = world.bounds(id);
    for (const Object* other : world.objects()) {
        if (world.is_within(other->id, id) || !other->box() || !other->box()->bounds().overlaps(region))
            continue;
        std::vector<Triangle> near;
        add_own_triangles(*other, region, near);
        for (const Triangle& theirs : near) {
            const Aabb bounds = theirs.bounds();
            for (std::size_t i = 0; i < own.size(); ++i) {
                if (own_bounds[i].overlaps(bounds) && cut_deeply(own[i], theirs)) return other->name;
            }
        }
    }
    return "";
}

bool some_box_holds(std::span<const Obb> boxes, vec3 point) {
    return std::ranges::any_of(boxes, [&](const Obb& box) {
        return glm::all(glm::lessThanEqual(glm::abs(box.pose.local_point(point)), box.half_size + 1e-4F));
    });
}

void Furnishing::put(std::string_view item, std::string_view name, float x, float z) {
    run("pick {}", as_word(item));
    aim_down(x, z);
    if (const Json reply = run("place {}", name); reply["placed"] != true)
        throw std::runtime_error(reply.dump());
}

void Furnishing::pick_block(vec3 size, std::string_view stem) {
    RoomMesh block;
    block.add_box({vec3(1, 2, 3), vec3(1, 2, 3) + size});
    run("pick {}", as_word(path_text(folder.write(fmt::format("{}.obj", stem), block.obj_text()))));
}

void Furnishing::load_mesh(const RoomMesh& mesh) {
    run("load {} unit=m up=y", as_word(path_text(folder.write("room.obj", mesh.obj_text()))));
}

Aabb Furnishing::bounds_in_room(std::string_view name) {
    const Pose to_room{vec3(0), yaw_pitch_roll(-world().wall_yaw())};
    Aabb bounds;
    for (const Triangle& triangle : drawn_triangles(world(), name)) bounds.add((to_room * triangle).bounds());
    return bounds;
}

}  // namespace diorama::test
