#include "techniques/character/cast_controller.h"

#include <algorithm>

namespace diorama {
namespace {

/// Where a surface touches a capsule or a ray.
struct CastTouch {
    vec3 point{0};
    vec3 normal{0};
    ObjectKey key = 0;
};

/// The point that a surface with this normal meets first.
vec3 leading_point(const Capsule& capsule, vec3 normal) {
    return (glm::dot(normal, capsule.b - capsule.a) < -1e-3F ? capsule.b : capsule.a) -
           normal * capsule.radius;
}

/// The controller's queries for one call. Triangles keep their numbers until it ends.
class HitTriangles {
public:
    HitTriangles(const Casts& casts, const ControllerSettings& settings, const ControllerState& state)
        : casts_(casts), settings_(settings), state_(state) {}

    ControllerQueries queries() {
        const auto obstacles = [this](const Capsule& capsule, float /*reach*/, float /*fraction*/) {
            start_ = capsule.center();
            recent_count_ = 0;
            return Obstacles{.owner = [this](auto... args) { return obstacle_at(args...); },
                             .fetch = [this](const Reach& reach) { return fetch(reach); },
                             .may_move = false};
        };
        const auto owner = [this](std::size_t triangle) {
            const ObjectKey key = keys_[triangle];
            const ObjectInfo info = casts_.info(key);
            return TriangleOwner{
                .object = key, .body = info.loose ? key : 0, .mass = info.mass, .center = info.center};
        };
        const auto is_inside = [this](vec3 point) {
            return !penetrations(Capsule::sphere(point, 0.001F), {.through_gates = false}).empty();
        };
        const auto raycast = [this](const Ray& ray, float length, Barriers barriers,
                                    std::span<const BodyKey> intruders) {
            const bool all = barriers == Barriers::all_solids;
            const CastFilter filter{all ? CastLayer::solids : CastLayer::fixed_solids,
                                    all ? std::span<const BodyKey>() : intruders, false};
            const auto hit = casts_.raycast(ray, length, filter);
            return hit ? hit->distance : length;
        };
        return {.obstacles = obstacles,
                .owner = owner,
                .gates = casts_.gates(),
                .velocity_at = [this](BodyKey body, vec3 point) { return casts_.velocity_at(body, point); },
                .push = [this](BodyKey body, vec3 impulse, vec3 point) { casts_.push(body, impulse, point); },
                .is_inside = is_inside,
                .raycast = raycast};
    }

private:
    Obstacle obstacle_at(std::size_t triangle, vec3 point) const {
        const ObjectKey key = keys_[triangle];
        const ObjectInfo info = casts_.info(key);
        const vec3 velocity = casts_.velocity_at(key, point);
        const float scale = state_.pass.scale;
        return {.velocity = velocity,
                .yaw_rate = velocity.z - casts_.velocity_at(key, point + vec3(1, 0, 0)).z,
                .pushable =
                    info.loose && info.mass > 0 && info.mass <= settings_.push_mass * scale * scale * scale,
                .driven = !info.loose && velocity != vec3(0)};
    }

    TriangleRun fetch(const Reach& reach) {
        // A later test of a step may begin beyond a gate that the character has yet to be taken through.
        beyond_ = pass_through(casts_.gates(), start_, reach.shape.center(), state_.pass).map;
        const std::size_t first = keys_.size();
        triangles_.clear();
        if (reach.displacement == vec3(0)) {
            add_contacts(reach);
        } else if (reach.shape.radius == 0) {
            add_ray_hit(reach.shape.a, reach.displacement);
        } else {
            add_sweep_hits(reach);
        }
        return {triangles_, first};
    }

    CastFilter solids(std::span<const ObjectKey> ignored = {}) const {
        return {.ignored = ignored, .pass = GatePass{state_.pass.scale * beyond_.scale, state_.pass.behind}};
    }

    const std::vector<Penetration>& penetrations(const Capsule& shape, const CastFilter& filter) const {
        thread_local std::vector<Penetration> found;
        found.clear();
        casts_.overlap(shape, filter, found);
        return found;
    }

    /// The capsule is wholly in front of the touch's plane, so a triangle of any size in that plane will do.
    void add(const CastTouch& touch) {
        constexpr float size = 0.5F;
        const vec3 aside = std::abs(touch.normal.y) > 0.7F ? vec3(1, 0, 0) : world_up;
        const vec3 right = glm::normalize(glm::cross(touch.normal, aside)) * size;
        const vec3 up = glm::cross(touch.normal, right);
        triangles_.push_back({touch.point - right - up, touch.point + right - up, touch.point + up});
        keys_.push_back(touch.key);
    }

    void add_ray_hit(vec3 from, vec3 way) {
        const vec3 direction = glm::normalize(way);
        // Bullet's ray misses a convex shape within a centimetre of its start, so it starts further back,
        // unless something is there.
        for (const float back : {0.02F, 0.0F}) {
            const Ray ray{beyond_.point(from - direction * back), beyond_.direction(direction)};
            const auto hit = casts_.raycast(ray, (back + glm::length(way)) * beyond_.scale, solids());
            if (!hit) return;
            const float distance = hit->distance / beyond_.scale - back;
            if (distance < -back / 2) continue;
            return add({from + direction * std::max(distance, 1e-4F), beyond_.local_direction(hit->normal),
                        hit->key});
        }
    }

    std::optional<CastTouch> cast(const Capsule& shape, vec3 way, std::span<const ObjectKey> ignored = {}) {
        const vec3 direction = glm::normalize(way);
        const auto hit = casts_.capsule_cast(beyond_ * shape, beyond_.direction(direction),
                                             glm::length(way) * beyond_.scale, solids(ignored));
        if (!hit) return std::nullopt;
        const vec3 normal = beyond_.local_direction(hit->normal);
        const Capsule there = shape.moved(direction * (hit->distance / beyond_.scale));
        return recent_[recent_count_++ % recent_.size()] = {leading_point(there, normal), normal, hit->key};
    }

    /// Gives the depth of the deepest.
    float add_overlaps(const Capsule& shape) {
        float deepest = 0;
        for (const Penetration& each : penetrations(beyond_ * shape, solids())) {
            const vec3 normal = beyond_.local_direction(each.normal);
            const float depth = each.depth / beyond_.scale;
            add({leading_point(shape, normal) + normal * depth, normal, each.key});
            deepest = std::max(deepest, depth);
        }
        return deepest;
    }

    void add_sweep_hits(const Reach& reach) {
        constexpr std::size_t most_objects = 4;
        constexpr float thinning = 0.002F;
        // An engine's cast may leave out what the capsule starts in.
        if (sunk_) add_overlaps(reach.shape);
        Capsule shape = reach.shape;
        SmallVector<ObjectKey, most_objects> met;
        for (std::size_t round = 0; round < most_objects; ++round) {
            const auto touch = cast(shape, reach.displacement, met);
            if (!touch) return;
            // What it only grazes does not stop it, and would hide what does.
            if (glm::dot(touch->normal, glm::normalize(reach.displacement)) > -0.01F) {
                shape.radius = std::max(shape.radius - thinning, shape.radius / 2);
                continue;
            }
            add(*touch);
            if (reach.first_only) return;
            met.push_back(touch->key);
        }
    }

    void add_contacts(const Reach& reach) {
        constexpr float thinning = 0.004F;
        constexpr float longest_drop = 0.03F;
        const Capsule& shape = reach.shape;
        const float deepest = add_overlaps({shape.a, shape.b, reach.safe_radius()});
        if (reach.margin <= 0) {
            sunk_ = deepest > 0.001F;
            return;
        }
        // The mover is looking for ground. An engine may give one contact for a whole mesh, and then a wall
        // hides the floor. So what the last casts met counts too, as long as the capsule is still there.
        const auto is_level = [](const Triangle& each) {
            return glm::normalize(each.area_normal()).y > 0.99F;
        };
        if (triangles_.empty() || std::ranges::any_of(triangles_, is_level)) return;
        cast(Capsule::sphere(shape.a, std::max(shape.radius - thinning, shape.radius / 2)),
             -world_up * longest_drop);
        for (const CastTouch& touch : std::span(recent_).first(std::min(recent_count_, recent_.size()))) {
            if (glm::distance(touch.point, leading_point(shape, touch.normal)) < longest_drop) add(touch);
        }
    }

    const Casts& casts_;
    const ControllerSettings& settings_;
    const ControllerState& state_;
    vec3 start_{0};
    SpaceMap beyond_;
    bool sunk_ = false;  ///< Depenetration last left it in something, such as a prop that it pushes.
    std::array<CastTouch, 6> recent_{};
    std::size_t recent_count_ = 0;
    SmallVector<Triangle, 16> triangles_;  ///< Of the latest test.
    SmallVector<ObjectKey, 128> keys_;     ///< Of every triangle so far.
};

}  // namespace

ControllerEvents step_controller(const ControllerSettings& settings, ControllerState& state,
                                 const ControllerInput& input, float seconds, const Casts& casts) {
    HitTriangles hits(casts, settings, state);
    return step_controller(settings, state, input, seconds, hits.queries());
}

ControllerEvents teleport_controller(const ControllerSettings& settings, ControllerState& state,
                                     const ControllerInput& input, const Destination& destination,
                                     const Casts& casts) {
    HitTriangles hits(casts, settings, state);
    return teleport_controller(settings, state, input, destination, hits.queries());
}

}  // namespace diorama
