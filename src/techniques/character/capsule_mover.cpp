#include "techniques/character/capsule_mover.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace diorama {
namespace {

constexpr float skin = 0.002F;
constexpr float overlap_tolerance = 0.00025F;  // over the sweep's error, so a resting capsule stays still
constexpr float least_move = 1e-6F;
constexpr float clip_tolerance = 1e-5F;  // of a clipped vector's length
constexpr int most_slides = 6;

vec3 level_direction(vec3 vector) {
    const float length = glm::length(level_part(vector));
    return length > 1e-4F ? level_part(vector) / length : vec3(0);
}

/// The nearest vector that goes into none of the planes. It lies in one of them or in the crease of two.
vec3 clip_to_planes(vec3 wanted, std::span<const vec3> normals) {
    const float slack = -clip_tolerance * glm::length(wanted);
    vec3 best(0);
    const auto consider = [&](vec3 candidate) {
        const auto allows = [&](vec3 normal) { return glm::dot(candidate, normal) >= slack; };
        if (glm::dot(candidate, wanted) > glm::dot(best, wanted) && std::ranges::all_of(normals, allows)) {
            best = candidate;
        }
    };
    consider(wanted);
    for (std::size_t i = 0; i < normals.size(); ++i) {
        consider(wanted - normals[i] * glm::dot(wanted, normals[i]));
        for (std::size_t j = 0; j < i; ++j) {
            const vec3 crease = glm::cross(normals[i], normals[j]);
            const float size = glm::dot(crease, crease);
            if (size > 1e-8F) consider(crease * (glm::dot(wanted, crease) / size));
        }
    }
    return best;
}

/// The same for hundreds of planes, which it reorders. Few of them matter, so it takes in the worst first.
vec3 clip_to_many_planes(vec3 wanted, std::span<vec3> normals) {
    const float slack = -clip_tolerance * glm::length(wanted);
    vec3 best = wanted;
    for (std::size_t taken = 0; taken < normals.size(); ++taken) {
        const std::span<vec3> rest = normals.subspan(taken);
        vec3& worst =
            *std::ranges::min_element(rest, {}, [&](vec3 normal) { return glm::dot(best, normal); });
        if (glm::dot(best, worst) >= slack) break;
        std::swap(rest.front(), worst);
        best = clip_to_planes(wanted, normals.first(taken + 1));
    }
    return best;
}

struct Probe {
    float distance = 0;
    float normal_y = 0;  ///< Of the face, turned upward.
};

std::optional<Probe> probe(const Obstacles& obstacles, const Ray& ray, float length) {
    const TriangleRun nearby = obstacles.within({Capsule::sphere(ray.origin, 0), ray.direction * length});
    Aabb path{ray.origin, ray.origin};
    path.add(ray.at(length));
    std::optional<Probe> nearest;
    for (const Triangle& triangle : nearby.triangles) {
        if (!path.overlaps(triangle.bounds())) continue;
        const auto distance = intersect(ray, triangle);
        if (!distance || *distance > length) continue;
        length = *distance;
        nearest = {length, std::abs(glm::normalize(triangle.area_normal()).y)};
    }
    return nearest;
}

template <typename Visit>
void for_each_within(const Capsule& capsule, float gap, const TriangleRun& run, Visit visit) {
    const Aabb within = capsule.bounds().grown(gap);
    for (std::size_t i = 0; i < run.triangles.size(); ++i) {
        if (!within.overlaps(run.triangles[i].bounds())) continue;
        const Proximity found = proximity(capsule, run.triangles[i]);
        if (found.gap < gap) visit(MoverContact{found.point, found.normal, run.first + i}, found.gap);
    }
}

/// Deeper than its skin in something that does not give way.
bool is_jammed(const Obstacles& obstacles, const Capsule& capsule) {
    bool jammed = false;
    const TriangleRun nearby = obstacles.within({.shape = capsule, .margin = -skin});
    for_each_within(capsule, -skin, nearby, [&](const MoverContact& touch, float) {
        jammed = jammed || !obstacles.at(touch.triangle, touch.point).pushable;
    });
    return jammed;
}

}  // namespace

Capsule MoverShape::at(vec3 feet) const {
    return {feet + world_up * radius, feet + world_up * std::max(radius, height - radius), radius};
}

float MoverShape::extent_along(vec3 direction) const {
    return radius + std::max(0.0F, height / 2 - radius) * std::abs(direction.y);
}

CapsuleMover::CapsuleMover(const MoverShape& shape, Obstacles obstacles)
    : shape_(shape),
      obstacles_(std::move(obstacles)),
      min_ground_normal_y_(std::cos(glm::radians(shape.max_slope_degrees)) - 1e-3F) {
    assert(shape.radius > 0 && shape.height > 0);
}

std::optional<SweepHit> CapsuleMover::advance(vec3& feet, vec3 step) const {
    Capsule core = shape_.at(feet);
    core.radius -= skin;
    const TriangleRun nearby = obstacles_.within({.shape = core, .displacement = step, .first_only = true});
    auto hit = sweep(core, step, nearby.triangles);
    if (hit) {
        hit->fraction = std::max(0.0F, hit->fraction - skin / std::max(-glm::dot(step, hit->normal), 1e-9F));
        hit->triangle += nearby.first;
    }
    feet += hit ? step * hit->fraction : step;
    return hit;
}

vec3 CapsuleMover::push_out(vec3 feet, bool on_foot) const {
    constexpr int rounds = 12;
    for (int round = 0; round < rounds; ++round) {
        float deepest = overlap_tolerance;
        vec3 way(0);
        const TriangleRun nearby =
            obstacles_.within({.shape = shape_.at(feet), .margin = -overlap_tolerance});
        for_each_within(shape_.at(feet), 0, nearby, [&](const MoverContact& touch, float gap) {
            if (-gap <= deepest) return;
            const Obstacle owner = obstacles_.at(touch.triangle, touch.point);
            if (owner.pushable && !walkable(touch.normal)) return;
            // The last rounds ignore moving obstacles, so that none squeezes the capsule through a wall.
            if (round >= rounds / 2 && owner.velocity != vec3(0)) return;
            deepest = -gap;
            way = touch.normal;
        });
        if (way == vec3(0)) break;
        if (on_foot && way.y > 0) {
            const vec3 straight = walkable(way) ? world_up : level_direction(way);
            way = straight / std::max(glm::dot(straight, way), 0.5F);
        }
        feet += way * deepest;
    }
    return feet;
}

// Looks just past the contact, not at its triangle, so that rounded and scanned steps count too.
std::optional<float> CapsuleMover::tread_height(vec3 feet, const MoverContact& edge) const {
    constexpr float past = 0.05F;
    constexpr float above = 0.1F;
    const Ray inward{{feet.x, edge.point.y + above, feet.z}, -level_direction(edge.normal)};
    const float reach = glm::length(level_part(edge.point - feet)) + past;
    if (probe(obstacles_, inward, reach)) return std::nullopt;
    const auto top = probe(obstacles_, {inward.at(reach), -world_up}, above);
    if (!top) return edge.point.y;
    if (top->normal_y < min_ground_normal_y_) return std::nullopt;
    return inward.origin.y - top->distance;
}

std::optional<MoverContact> CapsuleMover::footing(vec3 feet, const EdgeGrip& grip) const {
    Triangle ground;
    return footing(feet, grip, ground);
}

std::optional<MoverContact> CapsuleMover::footing(vec3 feet, const EdgeGrip& grip, Triangle& ground) const {
    const Capsule capsule = shape_.at(feet);
    // Only the lower end can rest on anything, and a wall beside the rest may have a thousand triangles.
    const TriangleRun nearby =
        obstacles_.within({.shape = Capsule::sphere(capsule.a, capsule.radius), .margin = skin});
    std::optional<MoverContact> best;
    for_each_within(capsule, skin, nearby, [&](const MoverContact& touch, float) {
        if (walkable(touch.normal) && (!best || touch.normal.y > best->normal.y)) best = touch;
    });
    if (!best) return steep_footing(feet, grip, ground);
    ground = nearby.triangles[best->triangle - nearby.first];
    return best;
}

std::optional<MoverContact> CapsuleMover::steep_footing(vec3 feet, const EdgeGrip& grip,
                                                        Triangle& ground) const {
    const Capsule capsule = shape_.at(feet);
    // Kept from call to call, since the wall of a scan gives hundreds of each.
    thread_local std::vector<std::pair<MoverContact, Triangle>> steep;
    thread_local std::vector<vec3> normals;
    steep.clear();
    normals.clear();
    const TriangleRun nearby = obstacles_.within({.shape = capsule, .margin = skin});
    std::optional<MoverContact> best;
    for_each_within(capsule, skin, nearby, [&](const MoverContact& touch, float) {
        const Triangle& triangle = nearby.triangles[touch.triangle - nearby.first];
        normals.push_back(touch.normal);
        if (!walkable(touch.normal)) {
            if (touch.normal.y > 0.02F) steep.emplace_back(touch, triangle);
        } else if (!best || touch.normal.y > best->normal.y) {
            best = touch;  // It goes through the capsule.
            ground = triangle;
        }
    });
    if (best || steep.empty()) return best;

    // On a steep stair the ground under the middle can be two steps down, so it looks beside the edge too.
    const auto over_ground = [&](const MoverContact& edge) {
        const Ray beside{edge.point + level_direction(edge.normal) * 0.05F, -world_up};
        return probe(obstacles_, {capsule.a, -world_up}, shape_.radius + shape_.step_height + skin) ||
               probe(obstacles_, beside, shape_.step_height + skin);
    };
    for (const auto& [touch, triangle] : steep) {
        if (glm::dot(grip.toward, touch.normal) >= 0 && !(grip.over_ground && over_ground(touch))) continue;
        const auto tread = tread_height(feet, touch);
        if (!tread || (best && *tread >= best->point.y)) continue;
        best = touch;
        best->point.y = *tread;
        ground = triangle;
    }
    if (best) return best;

    // Wedged between steep sides or walls, where the way down is no steeper than a walkable slope.
    const float slip = glm::length(clip_to_many_planes(-world_up, normals));
    if (1 - slip * slip < min_ground_normal_y_ * min_ground_normal_y_) return std::nullopt;
    ground = steep.front().second;
    return MoverContact{feet, world_up, steep.front().first.triangle};
}

MoverResult CapsuleMover::slide_on_foot(vec3 feet, vec3 step) const {
    MoverResult moved{feet};
    SmallVector<vec3, most_slides> walls;
    vec3 ramp = world_up;
    vec3 wanted = step;
    for (int i = 0; i < most_slides && glm::length(step) > least_move; ++i) {
        const auto hit = advance(moved.feet, step);
        if (!hit) break;
        wanted *= 1 - hit->fraction;
        if (walkable(hit->normal)) {
            ramp = hit->normal;
        } else {
            moved.contacts.push_back({hit->point, hit->normal, hit->triangle});
            // A slope that is too steep counts as a vertical wall, so sliding along it gains no height.
            walls.push_back(level_direction(hit->normal));
        }
        step = clip_to_planes(wanted, walls);
        step.y = std::max(0.0F, -glm::dot(step, ramp) / ramp.y);
    }
    return moved;
}

void CapsuleMover::settle(MoverResult& moved, float depth, const EdgeGrip& grip) const {
    constexpr float most_slip = 0.02F;  // sideways, off a rough wall
    vec3 feet = moved.feet;
    vec3 step = -world_up * depth;
    Triangle ground;
    for (int i = 0; i < 3; ++i) {
        const auto hit = advance(feet, step);
        if (!hit || glm::length(level_part(feet - moved.feet)) > most_slip) return;
        moved.footing = footing(feet, grip, ground);
        if (moved.footing) break;
        step *= 1 - hit->fraction;
        step -= hit->normal * glm::dot(step, hit->normal);
    }
    if (!moved.footing) return;
    // Takes out the sweep's tolerance, so that a level floor gives a level walk.
    const Proximity rest = proximity(shape_.at(feet), ground);
    if (walkable(rest.normal) && std::abs(rest.gap) < overlap_tolerance) feet.y -= rest.gap / rest.normal.y;
    moved.feet = feet;
}

MoverResult CapsuleMover::walk(vec3 feet, vec3 step, const MoverContact& from) const {
    const float length = glm::length(step);
    const EdgeGrip grip{true, step};
    const float snap = std::max(shape_.step_height, length) + 2 * skin;
    const auto progress = [&](const MoverResult& moved) {
        return glm::dot(moved.feet - feet, step) / std::max(length, least_move);
    };

    MoverResult best = slide_on_foot(feet, step);
    settle(best, snap + best.feet.y - feet.y, grip);

    // The lower lifts are for steps under a low ceiling, such as the sill of a hatch.
    for (const float fraction : {1.0F, 0.5F, 0.25F, 0.1F}) {
        if (best.contacts.empty() || shape_.step_height <= 0) break;
        vec3 lifted = feet;
        advance(lifted, world_up * (fraction * shape_.step_height + skin));
        MoverResult stepped = slide_on_foot(lifted, step);
        if (progress(stepped) < progress(best) + 0.02F * length) continue;
        settle(stepped, snap + stepped.feet.y - feet.y, grip);
        if (!stepped.footing || progress(stepped) < progress(best) + 0.02F * length) continue;
        const MoverContact& tread = *stepped.footing;
        if (tread.point.y > from.point.y + shape_.step_height + skin) continue;
        if (tread.point.y > from.point.y + skin && obstacles_.at(tread.triangle, tread.point).pushable)
            continue;
        best = std::move(stepped);
    }
    const vec3 slid = std::exchange(best.feet, push_out(best.feet, true));
    // In a shallow crease, each side would hand it back to the other for ever. So a walk never loses ground,
    // never gives up its footing to what it only pushes against, and never ends jammed in a wedge.
    const float least_progress = best.footing ? 0 : 0.1F * length;
    const bool futile =
        progress(best) <= least_progress && length > least_move && (best.footing || !best.contacts.empty());
    if (futile || (best.feet != slid && is_jammed(obstacles_, shape_.at(best.feet)) &&
                   !is_jammed(obstacles_, shape_.at(feet)))) {
        best.feet = feet;
        best.footing = from;
    }
    return best;
}

MoverResult CapsuleMover::fly(vec3 feet, vec3 step, vec3 grab) const {
    MoverResult moved{feet};
    const vec3 wanted = step;
    float left = 1;
    for (int i = 0; i < most_slides && glm::length(step) > least_move; ++i) {
        const auto hit = advance(moved.feet, step);
        if (!hit) break;
        left *= 1 - hit->fraction;
        if (hit->normal.y > 0 && (wanted.y <= 0 || walkable(hit->normal))) {
            moved.footing = footing(moved.feet, {false, grab});
            if (moved.footing) {
                moved.fraction_left = left;
                return moved;
            }
        }
        moved.contacts.push_back({hit->point, hit->normal, hit->triangle});
        step = deflect(wanted * left, moved.contacts);
    }
    moved.feet = push_out(moved.feet, false);
    if (glm::dot(level_part(moved.feet - feet), wanted) >= 0) return moved;

    // Like a walk, a flight loses no ground in a crease, but for what its rise or fall alone forces.
    MoverResult upright = fly(feet, world_up * wanted.y, grab);
    if (!upright.footing) upright.contacts = moved.contacts;
    return upright;
}

vec3 CapsuleMover::deflect(vec3 velocity, std::span<const MoverContact> contacts) const {
    SmallVector<vec3, most_slides> normals;
    for (const MoverContact& contact : contacts) {
        normals.push_back(contact.normal);
        if (contact.normal.y <= 0 || walkable(contact.normal)) continue;
        // Stopping the approach first, as at a wall, leaves only the fall to slide down the slope.
        const vec3 wall = level_direction(contact.normal);
        velocity -= wall * std::min(0.0F, glm::dot(velocity, wall));
    }
    return clip_to_planes(velocity, normals);
}

}  // namespace diorama
