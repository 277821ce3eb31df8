#include "editor/building/openings.h"

#include <algorithm>
#include <cmath>

#include "core/hinge.h"
#include "editor/wording/in_words.h"

namespace diorama {
namespace {

bool is_in_wall(const Object& object, const WallLine& wall, double tolerance) {
    const vec3 at = object.pose.position;
    return wall.distance(on_plan(at)) <= tolerance && at.y > wall.base - joint_gap && at.y < wall.top &&
           std::abs(glm::dot(on_plan(object.pose.right()), wall.direction())) > 0.9999 &&
           object.pose.up().y > 0.9999F;
}

void set_frame_depth(World& world, const Object& frame, float depth) {
    const float old_depth = frame.model->bounds.size().z * frame.size.z;
    if (std::abs(depth - old_depth) < 1e-4F || old_depth <= 0) return;
    ObjectSpec spec = static_cast<const ObjectSpec&>(frame);
    spec.size.z *= depth / old_depth;
    for (Obb& box : spec.boxes) {
        box.pose.position.z *= depth / old_depth;
        box.half_size.z *= depth / old_depth;
    }
    world.remake(frame.id, std::move(spec));
    // A door's leaf stays flush with the face toward which it opens, and a sash stays in the middle.
    for (const ObjectId child : frame.children) {
        Pose pose = world[child].pose;
        pose.position += frame.pose.forward() * ((depth - old_depth) / 2);
        if (world[child].hinge) world.place(child, pose);
    }
}

}  // namespace

bool cuts_a_hole(const ObjectSpec& spec) {
    return has_form(spec, Structure::Form::opening) || has_form(spec, Structure::Form::fitting);
}

WallHole hole_of(const Object& object, const WallLine& wall) {
    const vec3 size = object.model ? object.model->bounds.size() * object.size : object.structure->size;
    return {object.id, tidied(wall.along(on_plan(object.pose.position))), tidied(size.x), tidied(size.y),
            tidied(object.pose.position.y - wall.base)};
}

const WallLine* host_of(const Object& object, std::span<const WallLine> walls) {
    if (object.body) return nullptr;
    const WallLine* host = nullptr;
    for (const WallLine& wall : walls) {
        if ((!host || wall.id == object.parent) && is_in_wall(object, wall, wall.half + joint_gap))
            host = &wall;
    }
    return host;
}

bool goes_through(const WallHole& hole, const WallLine& host, const WallLine& wall) {
    if (!wall.is_near(host, joint_gap) || !wall.is_parallel(host) || !wall.shares_height(host)) return false;
    const dvec2 middle = host.at(hole.at);
    return std::abs(wall.across(middle)) <= wall.half + host.half + joint_gap &&
           std::abs(wall.along(middle) - wall.length() / 2) <= (wall.length() + hole.width) / 2 - joint_gap;
}

Status check_hole(const World& world, const WallLine& wall, const WallHole& hole) {
    constexpr double slack = 5e-4;
    const auto name = [&] { return in_words(world, wall.id); };
    const double first = hole.at - hole.width / 2;
    const double last = hole.at + hole.width / 2;
    if (first < -slack || last > wall.length() + slack) {
        return fail("it would reach from {:.2f} to {:.2f} m along {}, which is {:.2f} m long", first, last,
                    name(), wall.length());
    }
    if (hole.sill + hole.height > wall.top - wall.base + slack) {
        return fail("it would reach {:.2f} m up {}, which is {:.2f} m high", hole.sill + hole.height, name(),
                    wall.top - wall.base);
    }
    for (const ObjectId object_id : world.ids_with(Trait::built)) {
        const Object* object = &world[object_id];
        if (object->id == hole.id || !cuts_a_hole(*object) || !host_of(*object, {&wall, 1})) continue;
        const WallHole other = hole_of(*object, wall);
        if (std::abs(other.at - hole.at) < (other.width + hole.width) / 2 - slack &&
            other.sill < hole.sill + hole.height - slack && hole.sill < other.sill + other.height - slack)
            return fail("it would overlap {}", in_words(world, object->id));
    }
    return {};
}

Result<ObjectId> add_opening(World& world, const std::string& name, const Object& wall,
                             const WallHole& hole) {
    if (!has_form(wall, Structure::Form::wall))
        return fail("'{}' is not a built wall; only those can be opened", wall.name);
    if (!is_standing_wall(wall)) return fail("'{}' is tilted, loose or moving", wall.name);
    const WallLine line = line_of(wall);
    if (const Status free = world.check_name(name); !free) return free.error();
    if (const Status fits = check_hole(world, line, hole); !fits) return fits.error();
    const Structure structure{Structure::Form::opening, dvec3(hole.width, hole.height, 0)};
    return world.add(
        {.name = name, .pose = hole.pose_in(line), .structure = std::make_shared<const Structure>(structure)},
        wall.id);
}

void fit_to_wall(World& world, const Object& object, const WallLine* wall) {
    const ObjectId parent = wall ? wall->id : ObjectId{};
    const bool is_walls = object.parent && is_standing_wall(world[object.parent]);
    if (object.parent != parent && (is_walls || !object.parent) && !object.body)
        (void)world.set_parent(object.id, parent);
    if (!wall) return;
    if (std::abs(wall->across(on_plan(object.pose.position))) > 1e-4) {
        const dvec2 centred = wall->at(wall->along(on_plan(object.pose.position)));
        world.place(object.id, {at_level(centred, object.pose.position.y), object.pose.rotation});
    }
    if (object.model) set_frame_depth(world, object, 2 * (static_cast<float>(wall->half) + frame_proud));
}

}  // namespace diorama
