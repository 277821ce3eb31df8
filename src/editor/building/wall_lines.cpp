#include "editor/building/wall_lines.h"

#include <algorithm>
#include <cmath>

#include "editor/building/near_walls.h"

namespace diorama {
namespace {

/// How far from a crossing an end may be and still touch the other wall.
double slack_against(const WallLine& wall, const WallLine& other) {
    const double sine = std::abs(cross_of(wall.direction(), other.direction()));
    return other.half / std::max(sine, 0.25) + joint_gap;
}

dvec2 joined_end(const std::vector<WallLine>& walls, std::span<const std::uint32_t> near,
                 const WallLine& wall, int end) {
    const dvec2 own = wall.ends[end];
    std::optional<dvec2> nearest;
    for (const std::uint32_t index : near) {
        const WallLine& other = walls[index];
        if (!wall.is_near(other, 4 * (wall.half + other.half)) || !wall.shares_height(other)) continue;
        for (const dvec2 its : other.ends) {
            if (glm::distance(own, its) < joint_gap) return &other < &wall ? its : own;
        }
        const auto point = wall.crossing(other);
        if (!point || other.distance(*point) > slack_against(other, wall)) continue;
        const double distance = glm::distance(*point, own);
        const bool leaves_enough =
            glm::dot(wall.ends[1 - end] - *point, wall.inward(end)) > wall.length() * 0.55;
        if (leaves_enough && distance <= slack_against(wall, other) &&
            (!nearest || distance < glm::distance(*nearest, own)))
            nearest = point;
    }
    return nearest.value_or(own);
}

}  // namespace

bool WallLine::is_near(const WallLine& other, double margin) const {
    const dvec2 reach = (glm::abs(ends[1] - ends[0]) + glm::abs(other.ends[1] - other.ends[0])) / 2.0;
    const dvec2 gap = glm::abs(middle() - other.middle()) - reach;
    return std::max(gap.x, gap.y) <= half + other.half + margin;
}

std::optional<dvec2> WallLine::crossing(const WallLine& other) const {
    if (is_parallel(other)) return std::nullopt;
    return at(cross_of(other.ends[0] - ends[0], other.direction()) /
              cross_of(direction(), other.direction()));
}

Pose WallLine::pose() const {
    const double yaw = std::atan2(0 - direction().y, direction().x);
    return {at_level(middle(), base), quat(glm::angleAxis(yaw, dvec3(0, 1, 0)))};
}

vec3 WallLine::size() const {
    return dvec3(length(), top - base, 2 * half);
}

Aabb built_bounds(const Object& object) {
    const vec3 size = object.structure->size;
    Aabb bounds = object.box() ? object.box()->bounds() : Aabb();
    if (is_slab_of_room(object) && !bounds.empty()) return bounds;
    // A wall that others fill has no mesh, and nor has an opening.
    const float joints = has_form(object, Structure::Form::wall) ? 2 * size.z : 0;
    bounds.add((object.pose * Obb{{{0, size.y / 2, 0}}, size / 2.0F + vec3(joints, 0, joints)}).bounds());
    return bounds;
}

bool is_standing_wall(const Object& object) {
    return has_form(object, Structure::Form::wall) && !object.body && !object.moving() &&
           object.pose.up().y > 0.99999F;
}

WallLine line_of(const Object& wall) {
    return line_of(wall, wall.id);
}

WallLine line_of(const ObjectSpec& wall, ObjectId id) {
    const dvec3 size = wall.structure->size;
    const dvec3 right = glm::dquat(wall.pose.rotation) * dvec3(1, 0, 0);
    const dvec2 reach = glm::normalize(dvec2(right.x, right.z)) * (size.x / 2);
    const dvec2 middle = on_plan(wall.pose.position);
    const double base = wall.pose.position.y;
    return {id,
            {tidied(middle - reach), tidied(middle + reach)},
            tidied(size.z) / 2,
            tidied(base),
            tidied(base + size.y)};
}

std::vector<WallLine> wall_lines(const World& world) {
    std::vector<WallLine> lines;
    for (const ObjectId object_id : world.ids_with(Trait::built)) {
        const Object* object = &world[object_id];
        if (is_standing_wall(*object)) lines.push_back(line_of(*object));
    }
    return lines;
}

std::vector<WallLine> joined_lines(const std::vector<WallLine>& walls) {
    std::vector<WallLine> joined = walls;
    const NearWalls near(walls);
    for (std::size_t i = 0; i < walls.size(); ++i) {
        for (const int end : {0, 1}) joined[i].ends[end] = joined_end(walls, near.of(i), walls[i], end);
    }
    return joined;
}

std::vector<WallArm> arms_at(std::span<const WallLine> walls, const WallLine& wall, int end) {
    const dvec2 joint = wall.ends[end];
    const dvec2 own = wall.inward(end);
    std::vector<WallArm> arms;
    for (const WallLine& other : walls) {
        if (other.id == wall.id || !wall.is_near(other, 0) || !wall.shares_height(other) ||
            other.distance(joint) > joint_gap)
            continue;
        for (const int from : {0, 1}) {
            const dvec2 way = other.inward(from);
            const double angle = std::atan2(cross_of(own, way), glm::dot(own, way));
            if (glm::distance(other.ends[1 - from], joint) > joint_gap && std::abs(angle) > 0.002)
                arms.push_back({&other, way, angle < 0 ? angle + glm::two_pi<double>() : angle});
        }
    }
    std::ranges::stable_sort(arms, {}, &WallArm::angle);
    return arms;
}

double face_length(std::span<const WallLine> walls, const WallLine& wall, double side) {
    double length = wall.length();
    for (const int end : {0, 1}) {
        const std::vector<WallArm> arms = arms_at(walls, wall, end);
        if (arms.empty()) continue;
        const bool on_right = (side > 0) == (end == 0);
        const WallArm& next = on_right ? arms.front() : arms.back();
        const double angle = on_right ? next.angle : glm::two_pi<double>() - next.angle;
        if (std::abs(std::sin(angle)) > 0.05)
            length -= (next.wall->half + wall.half * std::cos(angle)) / std::sin(angle);
    }
    return length;
}

Status check_wall(const WallLine& line) {
    const dvec2 reach = glm::max(glm::abs(line.ends[0]), glm::abs(line.ends[1]));
    if (!(line.length() >= least_built)) return fail("a wall must be at least {} m long", least_built);
    if (std::max(reach.x, reach.y) > largest_built)
        return fail("a wall must lie within {} m of the origin", largest_built);
    return {};
}

Result<ObjectId> add_wall(World& world, const std::string& name, const WallLine& line) {
    if (const Status fit = check_wall(line); !fit) return fit.error();
    const auto stands = [&](ObjectId id) { return is_standing_wall(world[id]); };
    if (static_cast<std::size_t>(std::ranges::count_if(world.ids_with(Trait::built), stands)) >= most_walls)
        return fail("a level can have at most {} walls", most_walls);
    return world.add(
        {.name = name,
         .kind = Kind::built,
         .pose = line.pose(),
         .structure = std::make_shared<const Structure>(Structure{Structure::Form::wall, line.size()})});
}

void set_wall_line(World& world, const WallLine& line) {
    const Object& wall = world[line.id];
    const WallLine old = line_of(wall);
    if (old.ends != line.ends || old.base != line.base) {
        std::vector<std::pair<ObjectId, double>> places;
        for (const ObjectId child : wall.children)
            places.emplace_back(child, line.along(on_plan(world[child].pose.position)));
        world.place(line.id, line.pose());
        for (const auto& [child, along] : places) {
            Pose pose = world[child].pose;
            pose.position += at_level(line.direction() * (along - line.along(on_plan(pose.position))), 0);
            world.place(child, pose);
        }
    }
    Structure structure = *wall.structure;
    structure.size = line.size();
    set_structure(world, line.id, std::move(structure));
}

void set_structure(World& world, ObjectId id, Structure structure) {
    if (*world[id].structure == structure) return;
    ObjectSpec spec = static_cast<const ObjectSpec&>(world[id]);
    spec.structure = std::make_shared<const Structure>(std::move(structure));
    if (spec.kind == Kind::built) spec.model = nullptr;
    world.remake(id, std::move(spec));
}

}  // namespace diorama
