#include "editor/sizing/stretch.h"

#include <algorithm>

#include "editor/catalogue/item_boxes.h"
#include "editor/collision/walls.h"
#include "editor/edits.h"
#include "editor/placing/hand.h"
#include "formats/catalogue_file.h"
#include "techniques/placement/box_fit.h"

namespace diorama {
namespace {

bool is_square(quat turn) {
    const mat3 axes = glm::mat3_cast(turn);
    const auto along_an_axis = [](vec3 axis) {
        return std::max({std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)}) > 0.99999F;
    };
    return along_an_axis(axes[0]) && along_an_axis(axes[1]);
}

/// A scale along the axes of a box, about its middle, and then a shift along them.
struct Stretch {
    Obb box;
    vec3 factors{1};
    vec3 shift{0};

    vec3 point(vec3 at) const { return box.pose.point(box.pose.local_point(at) * factors + shift); }

    Object applied_to(Object object) const {
        const mat3 axes = glm::mat3_cast(glm::conjugate(box.pose.rotation) * object.pose.rotation);
        const vec3 own(glm::length(axes[0] * factors), glm::length(axes[1] * factors),
                       glm::length(axes[2] * factors));
        object.pose.position = point(object.pose.position);
        // A portal keeps the shape that it shares with its partner.
        if (object.kind == Kind::group || object.kind == Kind::portal) return object;
        object.size *= own;
        if (object.kind == Kind::model) object.mass *= own.x * own.y * own.z;
        object.boxes = scaled_boxes(std::move(object.boxes), own);
        return object;
    }
};

/// A turned box that is sheared has to grow, so such an item is fitted anew.
void refit_if_sheared(Object& object, const Object& was) {
    constexpr std::size_t most_boxes = 16;
    const vec3 factors = object.size / was.size;
    const auto is_turned = [](const Obb& box) { return !is_square(box.pose.rotation); };
    if (object.kind != Kind::model || glm::length(factors - factors.x) < 1e-4F ||
        std::ranges::none_of(object.boxes, is_turned))
        return;
    std::vector<vec3> positions = object.model->positions;
    for (vec3& position : positions) position *= object.size;
    object.boxes = fit_boxes({positions, object.model->indices}, most_boxes);
}

class Stretcher {
public:
    Stretcher(World& world, const RulesOf& rules_of, ObjectId id)
        : world_(world), id_(id), is_furniture_(holds_furniture(world, world[id]) || world[id].body) {
        Stacks stacks;
        stacks.update(world, rules_of);
        riders_ = stacks.carried_by(world, {id});
        std::ranges::stable_sort(riders_, {}, [&](ObjectId rider) { return world.bounds(rider).min.y; });
        for (const ObjectId rider : riders_) {
            bases_.try_emplace(rider, rider);
            for (const ObjectId above : stacks.carried_by(world, {rider})) bases_.try_emplace(above, rider);
        }
        moved_ = riders_;
        moved_.push_back(id);
    }

    Stretched run(vec3 size, std::optional<Side> dragged) {
        Stretch stretch{own_box(world_, id_)};
        const vec3 old_size = 2.0F * stretch.box.half_size;
        for (int axis = 0; axis < 3; ++axis) {
            // A flat thing stays flat, and an edge that is typed again unchanged stays exact.
            if (old_size[axis] < 1e-6F || std::abs(size[axis] - old_size[axis]) < 1e-6F) continue;
            stretch.factors[axis] = size[axis] / old_size[axis];
            const float half_growth = (size[axis] - old_size[axis]) / 2;
            stretch.shift[axis] = dragged && axis_of(*dragged) == axis
                                      ? -away_from(*dragged)[axis] * half_growth
                                      : shift_along(stretch.box, axis, half_growth);
        }
        const std::vector<Object> before = families_of(world_, moved_);
        const std::vector<Object> after = stretched(stretch);
        if (Stretched refused = judged(before, after); !refused.refusal.empty()) return refused;

        const std::vector<ObjectId> crowded = overlapping_riders();
        put(after);
        if (const std::vector<ObjectId> now = overlapping_riders(); now.size() > crowded.size()) {
            put(before);
            return {"There would be no room for what stands on it.", now};
        }
        return {};
    }

private:
    /// A fixed box may reach into the building and into other boxes, as when it is made.
    ItemObstacles obstacles() const {
        Filter filter = filter_ignoring(world_, moved_, false);
        if (!is_furniture_) {
            filter.accept = [others = filter.accept](const Object& object) {
                return (object.kind == Kind::model || object.body) && others(object);
            };
        }
        return ItemObstacles::passing(world_, std::move(filter));
    }

    /// Of the box's middle. A side that touches stays; else it grows both ways, as far as there is room.
    float shift_along(const Obb& box, int axis, float half_growth) const {
        const vec3 direction = box.pose.direction(mat3(1)[axis]);
        const std::vector<Object> family = family_of(world_, id_);
        const float reach = 2 * std::abs(half_growth) + contact_gap;
        const auto gap = [&](float sign) {
            const vec3 way = yaw_pitch_roll(-world_.wall_yaw()) * direction * sign;
            return ItemObstacles(world_, moved_).travel_of(family, way, reach).value_or(reach);
        };
        const float low = gap(-1);
        const float high = gap(1);
        // A loose body rests a little way inside its floor, and furniture on uneven ground a little over it.
        if (std::abs(direction.y) > 0.7F && gap(-std::copysign(1.0F, direction.y)) < contact_gap)
            return std::copysign(1.0F, direction.y) * half_growth;
        if (high < contact_gap) return -half_growth;
        if (low < contact_gap) return half_growth;
        return is_furniture_ ? std::min(std::max(0.0F, half_growth - low), high - half_growth) : 0;
    }

    /// In the order of `families_of(moved_)`.
    std::vector<Object> stretched(const Stretch& stretch) const {
        std::vector<Object> objects;
        for (const ObjectId rider : riders_) {
            const vec3 shift = shift_of_rider(stretch, bases_.at(rider));
            for (Object& object : family_of(world_, rider)) {
                object.pose.position += shift;
                objects.push_back(std::move(object));
            }
        }
        for (const Object& object : family_of(world_, id_))
            refit_if_sheared(objects.emplace_back(stretch.applied_to(object)), object);
        return objects;
    }

    /// One that stands keeps its place on the top or the shelf; one that hangs, its place on the side.
    vec3 shift_of_rider(const Stretch& stretch, ObjectId rider) const {
        const Aabb bounds = world_.bounds(rider);
        const vec3 foot(bounds.center().x, bounds.min.y, bounds.center().z);
        const vec3 contact = stretch.box.pose.point(
            glm::clamp(stretch.box.pose.local_point(foot), -stretch.box.half_size, stretch.box.half_size));
        return stretch.point(contact) - contact;
    }

    Stretched judged(const std::vector<Object>& before, const std::vector<Object>& after) const {
        ItemObstacles around = obstacles();
        const std::vector<ObjectId> old = around.overlapping(before);
        std::vector<ObjectId> blockers = around.overlapping(after);
        std::erase_if(blockers, [&](ObjectId id) { return std::ranges::count(old, id) > 0; });
        if (!blockers.empty()) {
            blockers = whole_items(world_, blockers);
            return {overlap_reason(world_, blockers, "It"), blockers};
        }
        const Walls walls(world_, moved_);
        for (std::size_t i = 0; is_furniture_ && i < after.size(); ++i) {
            const std::vector<vec3> from = box_centers(before[i]);
            // A leg can pass through a thin wall that the rest goes over.
            for (const vec3 center : box_centers(after[i])) {
                if (const auto trespass = walls.trespass(from.front(), center, Walls::Range::same_room))
                    return {trespass->reason(world_)};
            }
        }
        return {};
    }

    std::vector<ObjectId> overlapping_riders() const {
        std::vector<ObjectId> found = riders_;
        std::erase_if(found, [&](ObjectId rider) {
            return ItemObstacles(world_, {rider}).overlapping(family_of(world_, rider)).empty();
        });
        return found;
    }

    void put(const std::vector<Object>& objects) {
        for (const Object& object : objects) {
            const Object& now = world_[object.id];
            if (now.size != object.size) world_.remake(object.id, object);
            if (now.pose != object.pose) put_at_rest(world_, object.id, object.pose);
        }
    }

    World& world_;
    ObjectId id_;
    bool is_furniture_;
    std::vector<ObjectId> riders_;        ///< The lowest first.
    std::map<ObjectId, ObjectId> bases_;  ///< For each rider, the lowest of its stack.
    std::vector<ObjectId> moved_;
};

}  // namespace

Obb own_box(const World& world, ObjectId id) {
    const Pose& pose = world[id].pose;
    if (world[id].children.empty()) return world[id].box().value_or(Obb{pose, vec3(0)});
    Aabb bounds;
    for (Object object : family_of(world, id)) {
        object.pose = inverse(pose) * object.pose;
        bounds.add(object.own_bounds());
    }
    return bounds.empty() ? Obb{pose, vec3(0)} : pose * Obb::of(bounds);
}

Result<Stretched> stretch(World& world, const RulesOf& rules_of, ObjectId id, vec3 size,
                          std::optional<Side> dragged) {
    const Object& root = world[id];
    const vec3 old_size = 2.0F * own_box(world, id).half_size;
    if (old_size == vec3(0)) return fail("'{}' is an empty group", root.name);
    for (int axis = 0; axis < 3; ++axis) {
        if (size[axis] < std::min(least_stretched_size, old_size[axis]))
            return fail("each edge is at least {} m", least_stretched_size);
    }
    if (root.kind != Kind::box && std::max({size.x, size.y, size.z}) > largest_item)
        return fail("an item is at most {} m long", largest_item);
    if (const Status fit = check_box_size(size, root.mass); !fit) return fit.error();
    const vec3 factors = size / glm::max(old_size, 1e-6F);
    const bool is_even = glm::length(factors / factors.x - 1.0F) < 1e-3F;
    for (const ObjectId member : world.family(id)) {
        const Object& object = world[member];
        if (object.kind == Kind::sphere && !is_even)
            return fail("'{}' is a ball, and stays round", object.name);
        if (!is_even && !is_square(glm::conjugate(root.pose.rotation) * object.pose.rotation))
            return fail("'{}' stands askew in the group, and would be sheared; ungroup it first",
                        object.name);
    }
    return Stretcher(world, rules_of, id).run(size, dragged);
}

}  // namespace diorama
