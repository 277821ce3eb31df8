#include "editor/sizing/stretch.h"

#include <algorithm>

#include "editor/catalogue/item_boxes.h"
#include "editor/collision/walls.h"
#include "editor/edits.h"
#include "editor/placing/hand.h"
#include "editor/sizing/riders.h"
#include "editor/stacking/rugs.h"
#include "formats/catalogue_file.h"
#include "techniques/placement/box_fit.h"
#include "techniques/placement/slide.h"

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

/// Around what the objects occupy, in that frame.
Aabb occupied_bounds(std::span<const Object> objects, const Pose& frame) {
    Aabb bounds;
    for (const Object& object : objects) {
        if (object.kind == Kind::sphere) {
            bounds.add(Aabb::around(frame.local_point(object.pose.position), object.size / 2.0F));
            continue;
        }
        for (const Obb& box : occupied_boxes(object)) bounds.add((inverse(frame) * box).bounds());
    }
    return bounds;
}

std::vector<Object> shifted_by(std::vector<Object> objects, vec3 shift) {
    for (Object& object : objects) object.pose.position += shift;
    return objects;
}

class Stretcher {
public:
    Stretcher(World& world, const RulesOf& rules_of, Stacks& stacks, ObjectId id)
        : world_(world),
          id_(id),
          frame_(yaw_pitch_roll(world.wall_yaw())),
          is_furniture_(holds_furniture(world, world[id]) || world[id].body),
          family_(family_of(world, id)),
          box_(own_box(world, id)),
          stacks_(stacks) {
        if (world[id].kind == Kind::sphere) box_.pose.rotation = frame_;
        occupied_ = occupied_bounds(family_, box_.pose);
        stacks.look_again_at(world, rules_of, id);
        stands_ = ItemObstacles(world, {id}).travel_of(family_, -world_up, contact_gap).has_value();
        is_rug_ = stands_ && !world[id].body && is_rug(family_);
        if (!is_rug_) riders_ = riders_of(world, stacks_, id);
        for (const Rider& rider : riders_) moved_.push_back(rider.id);
        moved_.push_back(id);
        if (!is_fixed_item(world, world[id])) return;
        sides_ = is_rug_ ? bottom_only : rules_of(id).sides;
        hold_ = hold_at(family_);
        stands_ &= hold_.grip == Grip::none || hold_.side == Side::bottom;
    }

    Stretched run(vec3 size, std::optional<Side> dragged) {
        Stretch stretch{box_};
        const vec3 old_size = 2.0F * box_.half_size;
        for (int axis = 0; axis < 3; ++axis) {
            // A flat thing stays flat, and an edge that is typed again unchanged stays exact.
            if (old_size[axis] < 1e-6F || std::abs(size[axis] - old_size[axis]) < 1e-6F) continue;
            stretch.factors[axis] = size[axis] / old_size[axis];
            stretch.shift[axis] = shift_along(axis, stretch.factors[axis], dragged);
        }
        const std::vector<ObjectId> on_rug =
            is_rug_ ? lift_by(shifted_by(family_, world_up * contact_gap)).lifted : std::vector<ObjectId>();
        const std::vector<Object> before = families_of(world_, moved_);
        std::vector<Object> after = stretched(stretch);
        is_rug_ = is_rug_ && is_rug(after);
        shrinks_ = max_component(stretch.factors) <= 1;
        if (Stretched refused = settle(after); !refused.refusal.empty()) {
            const auto slide = dragged ? std::nullopt : slide_to_room(before, after, stretch.factors);
            if (!slide) return refused;
            after = shifted_by(std::move(after), *slide);
            if (!settle(after).refusal.empty()) return refused;
        }

        const std::vector<ObjectId> crowded = overlapping_riders();
        const Stacks::Lift lift = is_rug_ ? lift_by(after) : Stacks::Lift();
        put(after);
        if (const std::vector<ObjectId> now = overlapping_riders(); now.size() > crowded.size()) {
            put(before);
            return {"There would be no room for what stands on it.", now};
        }
        rest_on_rug(lift, on_rug);
        return {};
    }

    float room_beyond(Side face, float limit) const {
        const int axis = axis_of(face);
        const vec3 way = box_.pose.direction(-away_from(face)) * frame_;
        const float ratio = std::max(2 * box_.half_size[axis], least_stretched_size) /
                            std::max(occupied_.size()[axis], least_stretched_size);
        const auto room_at = [&](float height) {
            const auto travel =
                all_obstacles().travel_of(shifted_by(family_, world_up * height), way, limit / ratio);
            return travel ? *travel * ratio : limit;
        };
        const float level = room_at(0);
        const float over_rugs = climbs() && axis != 1 ? room_at(thickest_rug) : 0;
        // A tapering leg lets it a little further too.
        return over_rugs > level + thickest_rug || over_rugs == limit ? over_rugs : level;
    }

private:
    bool climbs() const { return is_furniture_ && stands_ && !is_rug_; }
    std::span<const Object> own_of(std::span<const Object> objects) const {
        return objects.last(family_.size());
    }
    Stacks::Lift lift_by(std::span<const Object> rug) const { return stacks_.lift_over(world_, rug, {id_}); }

    ItemObstacles all_obstacles() const {
        return is_rug_ ? ItemObstacles::passing(world_, rug_filter(world_, moved_))
                       : ItemObstacles(world_, moved_);
    }

    /// A fixed box may reach into the building and into other boxes, as when it is made.
    ItemObstacles obstacles() const {
        if (is_furniture_) return all_obstacles();
        Filter filter = filter_ignoring(world_, moved_, false);
        filter.accept = [others = filter.accept](const Object& object) {
            return (object.kind == Kind::model || object.body) && others(object);
        };
        return ItemObstacles::passing(world_, std::move(filter));
    }

    Hold hold_at(std::span<const Object> objects) const {
        ItemObstacles around = all_obstacles();
        return hold_of(around, objects, sides_, {}, contact_gap);
    }

    float gap_toward(int axis, float sign, float reach) const {
        const vec3 way = box_.pose.direction(mat3(1)[axis] * sign) * frame_;
        return all_obstacles().travel_of(family_, way, reach).value_or(reach);
    }

    /// Above 0 where it is held by its side toward that axis, and below 0 for the opposite side.
    float held_toward(int axis) const {
        if (!stands_ && hold_.grip == Grip::none) return 0;
        const vec3 toward = frame_ * -away_from(stands_ ? Side::bottom : hold_.side);
        const float cosine = box_.pose.local_direction(toward)[axis];
        return std::abs(cosine) > 0.7F ? cosine : 0;
    }

    /// Of the box's middle. A side that touches stays; else it grows both ways, as far as there is room. It
    /// touches by its boxes, which may end before its mesh does.
    float shift_along(int axis, float factor, std::optional<Side> dragged) const {
        const float keep_low = occupied_.min[axis] * (1 - factor);
        const float keep_high = occupied_.max[axis] * (1 - factor);
        if (dragged && axis_of(*dragged) == axis) return away_from(*dragged)[axis] > 0 ? keep_high : keep_low;
        if (const float held = held_toward(axis); held != 0) return held > 0 ? keep_high : keep_low;
        const float reach = std::abs(keep_high - keep_low) + contact_gap;
        const float low = gap_toward(axis, -1, reach);
        const float high = gap_toward(axis, 1, reach);
        if (high < contact_gap) return keep_high;
        if (low < contact_gap) return keep_low;
        return is_furniture_ ? std::min(std::max(0.0F, keep_low - low), keep_high + high) : 0;
    }

    /// In the order of `families_of(moved_)`.
    std::vector<Object> stretched(const Stretch& stretch) const {
        std::vector<Object> objects;
        for (const Rider& rider : riders_) {
            const std::vector<Object> family =
                shifted_by(family_of(world_, rider.id), shift_of_rider(stretch, rider.base));
            objects.insert(objects.end(), family.begin(), family.end());
        }
        for (const Object& object : family_)
            refit_if_sheared(objects.emplace_back(stretch.applied_to(object)), object);
        return objects;
    }

    /// One that stands keeps its place on the top or the shelf; one that hangs, its place on the side. It
    /// does not shrink, so it stops at a wall.
    vec3 shift_of_rider(const Stretch& stretch, ObjectId rider) const {
        const std::vector<Object> family = family_of(world_, rider);
        const Aabb bounds = bounds_of(pieces_of(family, {}));
        const vec3 foot(bounds.center().x, bounds.min.y, bounds.center().z);
        const vec3 contact =
            box_.pose.point(glm::clamp(box_.pose.local_point(foot), occupied_.min, occupied_.max));
        const vec3 wanted = (stretch.point(contact) - contact) * frame_;
        vec3 shift(0, wanted.y, 0);
        for (const int axis : {0, 2}) {
            const vec3 way = mat3(1)[axis] * std::copysign(1.0F, wanted[axis]);
            const float length = std::abs(wanted[axis]);
            if (length < 1e-6F) continue;
            shift +=
                way *
                all_obstacles().travel_of(shifted_by(family, frame_ * shift), way, length).value_or(length);
        }
        return frame_ * shift;
    }

    /// Takes them up onto a rug or down off one, and says why they may not be there.
    Stretched settle(std::vector<Object>& after) const {
        std::vector<Object> there = after;
        std::vector<ObjectId> blockers = new_overlaps(there);
        if (!blockers.empty() && climbs()) there = shifted_by(std::move(there), world_up * thickest_rug);
        if (!blockers.empty() && !new_overlaps(there).empty()) {
            blockers = whole_items(world_, blockers);
            return {overlap_reason(world_, blockers, "It", bounds_of(pieces_of(after, {}))), blockers};
        }
        if (climbs() || is_rug_) {
            const float fall = all_obstacles().travel_of(there, -world_up, longest_settling).value_or(0);
            if (fall > contact_gap || !blockers.empty())
                there = shifted_by(std::move(there), -world_up * fall);
        }
        if (Stretched refused = judged(there); !refused.refusal.empty()) return refused;
        after = std::move(there);
        return {};
    }

    /// The rules of placing, but for overlap.
    Stretched judged(const std::vector<Object>& after) const {
        const Grip least = shrinks_ && !is_rug_ ? std::min(hold_.grip, Grip::edge) : hold_.grip;
        if (least != Grip::none && hold_at(own_of(after)).grip < least)
            return {std::string(is_rug_ ? rug_reason : unheld_reason)};
        if (is_rug_) {
            if (!shrinks_ && is_on_a_table(world_, after, moved_)) return {std::string(rug_reason)};
            const std::vector<ObjectId> stuck = whole_items(world_, lift_by(after).blockers);
            if (!stuck.empty() && !shrinks_) return {overlap_reason(world_, stuck, lifted_subject), stuck};
        }
        if (!is_furniture_ || shrinks_) return {};
        const Walls walls(world_, moved_);
        const std::vector<Object> before = families_of(world_, moved_);
        for (std::size_t i = 0; i < after.size(); ++i) {
            const std::vector<vec3> from = box_centers(before[i]);
            const auto was_there = [&](vec3 center) {
                return std::ranges::any_of(from, [&](vec3 old) { return walls.in_sight(old, center); });
            };
            // A leg can pass through a thin wall that the rest goes over.
            for (const vec3 center : box_centers(after[i])) {
                if (was_there(center)) continue;
                if (const auto trespass = walls.trespass(from.front(), center, Walls::Range::same_room))
                    return {trespass->reason(world_)};
            }
        }
        return {};
    }

    /// What a piece overlapped before does not count, unless it now reaches deeper into that. Nor does the
    /// rest of a building that it reached into, since one wall may be many parts.
    std::vector<ObjectId> new_overlaps(std::span<const Object> after) const {
        std::vector<ObjectId> found;
        ItemObstacles around = obstacles();
        const Pose site{box_.pose.position, frame_};
        for (const ObjectId root : moved_) {
            const std::vector<Object> was = family_of(world_, root);
            const std::span<const Object> now = after.first(was.size());
            after = after.subspan(was.size());
            const std::vector<ObjectId> old = around.overlapping(was);
            const bool was_in_building =
                std::ranges::any_of(old, [&](ObjectId id) { return is_architecture(world_[id]); });
            const auto hull = [&](std::span<const Object> objects) {
                const Pose& own = was.front().pose;
                return Piece{inverse(site) * own * Obb::of(occupied_bounds(objects, own))};
            };
            const Piece old_hull = hull(was);
            const Piece new_hull = hull(now);
            const std::vector<Piece> pieces = pieces_of(now, inverse(site));
            if (pieces.empty()) continue;
            std::vector<Solid> solids = solids_at_site(around.query(), site, bounds_of(pieces));
            std::erase_if(solids, [&](const Solid& solid) {
                const ObjectId id = around.objects_of({&solid.owner, 1}).front();
                return (std::ranges::count(old, id) > 0 ||
                        (was_in_building && is_architecture(world_[id]))) &&
                       Overlap(new_hull, solid).depth() <
                           Overlap(old_hull, solid).depth() + touching_depth / 5;
            });
            for (const ObjectId id : around.objects_of(overlapped_owners(pieces, vec3(0), solids)))
                found.push_back(id);
        }
        return found;
    }

    /// The shortest slide along what holds it that frees it, of at most its growth and half its size.
    std::optional<vec3> slide_to_room(std::span<const Object> before, std::span<const Object> after,
                                      vec3 factors) const {
        if (!is_furniture_) return std::nullopt;
        const Pose site{box_.pose.position, frame_};
        const int normal = held_toward(0) != 0 ? 0 : held_toward(2) != 0 ? 2 : 1;
        const auto reach_along = [&](int axis) {
            const bool stays_against =
                factors[axis] == 1 &&
                std::min(gap_toward(axis, -1, contact_gap), gap_toward(axis, 1, contact_gap)) < contact_gap;
            const float reach = stays_against ? touching_depth / 5
                                              : box_.half_size[axis] * (1 + 2 * std::abs(factors[axis] - 1));
            return box_.pose.direction(mat3(1)[axis] * reach) * frame_;
        };
        const vec3 across = reach_along((normal + 1) % 3);
        const vec3 along = reach_along((normal + 2) % 3);
        Polygon allowed;
        for (const vec3 corner : {-across - along, across - along, across + along, along - across})
            allowed.add(corner);
        const std::vector<Piece> pieces = pieces_of(after, inverse(site));
        const std::vector<Piece> old = pieces_of(before, inverse(site));
        const vec3 reach = glm::abs(across) + glm::abs(along);
        const Aabb bounds = bounds_of(pieces);
        ItemObstacles around = obstacles();
        std::vector<Solid> solids =
            solids_at_site(around.query(), site, {bounds.min - reach, bounds.max + reach});
        std::erase_if(solids, [&](const Solid& solid) {
            return deepest_overlap(old, vec3(0), {&solid, 1}).has_value();
        });
        const auto slide = slide_free(pieces, vec3(0), allowed, vec3(0), solids);
        return slide ? std::optional(frame_ * *slide) : std::nullopt;
    }

    std::vector<ObjectId> overlapping_riders() const {
        std::vector<ObjectId> found;
        for (const Rider& rider : riders_) {
            // A loose body rests a little way inside what bears it.
            const Pose lift{world_up * (world_[rider.id].body ? contact_gap : 0)};
            ItemObstacles others(world_, {rider.id});
            const std::vector<Object> family = family_of(world_, rider.id);
            if (!others.overlapping(family).empty() && !others.overlapping(family, lift).empty())
                found.push_back(rider.id);
        }
        return found;
    }

    /// What a rug has come under rises, and what it has left drops.
    void rest_on_rug(const Stacks::Lift& lift, std::vector<ObjectId> ids) {
        for (const ObjectId id : lift.blockers.empty() ? lift.lifted : std::vector<ObjectId>()) {
            put_at_rest(world_, id, Pose{world_up * lift.height} * world_[id].pose);
            if (std::ranges::count(ids, id) == 0) ids.push_back(id);
        }
        std::ranges::stable_sort(ids, {}, [&](ObjectId id) { return world_.bounds(id).min.y; });
        std::vector<ObjectId> carried;
        for (const ObjectId id : ids) {
            if (std::ranges::count(carried, id) > 0) continue;
            std::vector<ObjectId> stack = stacks_.carried_by(world_, {id});
            carried.insert(carried.end(), stack.begin(), stack.end());
            stack.push_back(id);
            let_fall(world_, stack, longest_settling);
        }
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
    quat frame_;
    bool is_furniture_;
    std::vector<Object> family_;
    Obb box_;
    Aabb occupied_;  ///< In the frame of `box_`.
    const Stacks& stacks_;
    bool stands_ = false;
    bool is_rug_ = false;
    bool shrinks_ = false;
    std::bitset<6> sides_;
    Hold hold_;  ///< None for a box or a loose prop, which need none.
    std::vector<Rider> riders_;
    std::vector<ObjectId> moved_;  ///< The riders, and then the item.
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

Result<Stretched> stretch(World& world, const RulesOf& rules_of, Stacks& stacks, ObjectId id, vec3 size,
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
    return Stretcher(world, rules_of, stacks, id).run(size, dragged);
}

float room_to_grow(World& world, const RulesOf& rules_of, Stacks& stacks, ObjectId id, Side face,
                   float limit) {
    return Stretcher(world, rules_of, stacks, id).room_beyond(face, limit);
}

}  // namespace diorama
