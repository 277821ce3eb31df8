#include "editor/plan/ruler.h"

#include <algorithm>

#include "techniques/geometry/sweep.h"
#include "techniques/plan/plan.h"

namespace diorama {
namespace {

constexpr float least_snap_reach = 0.1F;

/// A point that each plane takes one more freedom from: the first holds it to a face, the second to an edge,
/// the third to a corner.
class SnappedPoint {
public:
    SnappedPoint(vec3 point, float reach) : point_(point), reach_(reach) {}

    vec3 point() const { return point_; }
    bool hold_to(const Plane& plane) {
        vec3 way = plane.normal;
        for (const vec3 held : held_) way -= held * glm::dot(held, way);
        if (glm::length(way) < 0.3F) return false;
        way = glm::normalize(way);
        const float shift = -plane.distance(point_) / glm::dot(way, plane.normal);
        if (std::abs(shift) > 1.5F * reach_) return false;
        point_ += way * shift;
        held_.push_back(way);
        return true;
    }

private:
    vec3 point_;
    float reach_;
    std::vector<vec3> held_;
};

/// Of the faces within reach of a point, the nearest first.
std::vector<Plane> planes_around(const World& world, vec3 point, float reach) {
    Surroundings around;
    world.gather(Capsule::sphere(point, reach), 0, {.through_gates = false}, around);
    std::vector<std::pair<float, Plane>> found;
    for (const Triangle& triangle : around.triangles) {
        const float distance = glm::distance(closest_point(triangle, point), point);
        if (distance <= reach && glm::length(triangle.area_normal()) > 1e-6F)
            found.emplace_back(distance, Plane::through(triangle.a, glm::normalize(triangle.area_normal())));
    }
    std::ranges::stable_sort(found, {}, [](const auto& each) { return each.first; });
    std::vector<Plane> planes;
    planes.reserve(found.size());
    for (const auto& each : found) planes.push_back(each.second);
    return planes;
}

/// The height of the storey's floor under a point.
float floor_below(const World& world, vec3 point) {
    float floor_y = point.y;
    if (const auto survey = world.survey()) {
        for (const Storey& storey : survey->storeys) {
            if (storey.floor_y < point.y + 0.3F && point.y < storey.ceiling_y + 0.3F)
                floor_y = storey.floor_y;
        }
    }
    return floor_y;
}

}  // namespace

void Ruler::aim(const World& world, const Ray& ray) {
    const bool from_above = ray.direction.y < -0.99999F;
    const Trace trace = world.ray(ray, largest_room, {.through_gates = false});
    // Where there is nothing to meet, it meets the level of its start.
    const float level = is_growing ? line->from.y : 0;
    const float distance = trace.hit ? trace.distance : (level - ray.origin.y) / ray.direction.y;
    if (!(distance >= 0 && distance < largest_room)) return;
    const vec3 met = ray.at(distance);
    const float reach = from_above ? least_snap_reach : std::clamp(0.015F * distance, least_snap_reach, 1.0F);

    SnappedPoint snapped(met, reach);
    if (from_above) {
        const float floor_y = floor_below(world, met);
        snapped = {{met.x, is_growing ? level : floor_y, met.z}, reach};
        snapped.hold_to(Plane::through(snapped.point(), world_up));
        // The walls as the plan cuts them come before their skirting, and before furniture.
        for (const float y :
             {PlanStorey{floor_y, floor_y + 2}.cut_y(), met.y, floor_y + 0.7F, floor_y + 0.35F}) {
            for (const Plane& plane : planes_around(world, {met.x, y, met.z}, reach)) {
                if (std::abs(plane.normal.y) < 0.05F) snapped.hold_to(plane);
            }
        }
    } else {
        if (!trace.hit) snapped.hold_to(Plane::through(met, world_up));
        for (const Plane& plane : planes_around(world, met, reach)) snapped.hold_to(plane);
    }
    // A line that is nearly square to the room is meant to be.
    if (is_growing) {
        const Pose frame{line->from, yaw_pitch_roll(world.wall_yaw())};
        for (const vec3 axis : {frame.up(), frame.right(), frame.forward()})
            snapped.hold_to(Plane::through(line->from, axis));
        line->to = snapped.point();
    }
    pointed = snapped.point();
}

void Ruler::click() {
    if (!pointed) return;
    if (!is_growing) {
        line = {*pointed, *pointed};
        typed.clear();
    }
    is_growing = !is_growing;
}

void Ruler::draw(Frame& frame) const {
    constexpr vec4 color{1, 0.3F, 0.65F, 1};
    const Camera& camera = frame.views.front().camera;
    const auto mark = [&](vec3 at) {
        const float size = 0.018F * camera.lens.half_size_at(glm::distance(at, camera.pose.position)).y;
        for (const float slant : {-1.0F, 1.0F}) {
            const vec3 arm = camera.pose.direction({size, slant * size, 0});
            frame.lines.push_back({at - arm, at + arm, color, true});
        }
    };
    if (pointed) mark(*pointed);
    if (!line) return;
    mark(line->from);
    mark(line->to);
    frame.lines.push_back({line->from, line->to, color, true});
}

}  // namespace diorama
