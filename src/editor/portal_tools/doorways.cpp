#include "editor/portal_tools/doorways.h"

#include <algorithm>

#include "editor/doors/doors.h"
#include "techniques/geometry/polygon.h"
#include "techniques/portal/free_place.h"

namespace diorama {
namespace {

/// How far from the ray the edges of a doorway may be.
constexpr float doorway_reach = 4;
/// What lies this near to the plane of a wall is that wall, or its trim.
constexpr float wall_skin = 0.03F;

/// All that cuts the plane of a wall, in a frame whose +Z leads out of it.
class WallFace {
public:
    WallFace(const Pose& frame, std::span<const Triangle> triangles, std::span<const Door> doors) {
        const Pose to_wall = inverse(frame);
        for (const Triangle& triangle : triangles) {
            if (std::ranges::any_of(doors, [&](const Door& door) { return door.holds(triangle); })) continue;
            const Triangle local = to_wall * triangle;
            const Polygon piece =
                Polygon(local).clipped({{0, 0, 1}, wall_skin}).clipped({{0, 0, -1}, wall_skin});
            if (piece.empty()) continue;
            const vec3 normal = local.area_normal();
            pieces_.push_back({piece, std::abs(normal.z) > 0.95F * glm::length(normal)});
        }
    }

    /// The clear rectangle about the origin, if something bounds it on every side.
    std::optional<Rect> hole() const {
        constexpr float least_side = 0.2F;
        Rect hole{{-doorway_reach, -0.001F}, {doorway_reach, 0.001F}};
        if (!shrink(hole, 0) || hole.max.x - hole.min.x < least_side) return std::nullopt;
        // Skirting and a leaf's edge may stand a little way into it.
        Rect column{{hole.min.x + 0.06F, -doorway_reach}, {hole.max.x - 0.06F, doorway_reach}};
        if (!shrink(column, 1) || column.max.y - column.min.y < least_side) return std::nullopt;
        // An arch is covered up to its crown.
        const float middle = (hole.min.x + hole.max.x) / 2;
        Rect crown{{middle - 0.001F, -doorway_reach}, {middle + 0.001F, doorway_reach}};
        const float top = shrink(crown, 1) ? crown.max.y : column.max.y;
        return Rect{{hole.min.x, column.min.y}, {hole.max.x, top}};
    }

    /// Around what faces out of the wall there. Empty if nothing does.
    Aabb faces_in(const Rect& rect) const {
        Aabb bounds;
        for (const Piece& piece : pieces_) {
            if (!piece.faces_out) continue;
            for (const vec3 corner : piece.polygon.within(rect.sides())) bounds.add(corner);
        }
        return bounds;
    }

private:
    struct Piece {
        Polygon polygon;
        bool faces_out = false;
    };

    /// Along one axis, to what is nearest the origin. False if the origin is covered, or an end is open.
    bool shrink(Rect& band, int axis) const {
        const auto sides = band.sides();
        for (const Piece& piece : pieces_) {
            const Polygon inside = piece.polygon.within(sides);
            if (inside.empty()) continue;
            const Aabb bounds = inside.bounds();
            if (bounds.min[axis] <= 0 && bounds.max[axis] >= 0) return false;
            if (bounds.max[axis] < 0) band.min[axis] = std::max(band.min[axis], bounds.max[axis]);
            if (bounds.min[axis] > 0) band.max[axis] = std::min(band.max[axis], bounds.min[axis]);
        }
        return band.min[axis] > -doorway_reach && band.max[axis] < doorway_reach;
    }

    std::vector<Piece> pieces_;
};

/// Where the ray passes the planes of the walls that are seen beside and above it, the nearest first.
std::vector<Pose> wall_crossings(const World& world, const Ray& ray, const Filter& walls) {
    constexpr float farthest = 40;
    // A shut leaf may stand before its wall.
    const float length = world.ray(ray, farthest, walls).distance + 0.1F;
    const quat view = looking_along(ray.direction);
    std::vector<Pose> crossings;
    for (const vec2 way : {vec2(0, 1), vec2(-1, 0), vec2(1, 0)}) {
        for (int degrees = 1; degrees < 80; degrees += 1 + degrees / 10) {
            const float angle = glm::radians(static_cast<float>(degrees));
            const Ray aside{ray.origin, view * vec3(way * std::sin(angle), -std::cos(angle))};
            const auto hit = world.ray(aside, farthest, walls).hit;
            if (!hit || std::abs(hit->normal.y) > 0.1F) continue;
            const vec3 normal = glm::normalize(hit->normal * vec3(1, 0, 1));
            const float approach = -glm::dot(ray.direction, normal);
            const float height = glm::dot(ray.origin - hit->point, normal);
            if (approach < 0.1F || height <= 0 || height > length * approach) continue;
            const Pose crossing{ray.at(height / approach), looking_along(-normal)};
            const auto is_known = [&](const Pose& known) {
                return glm::distance(known.position, crossing.position) < 0.005F;
            };
            if (glm::distance(crossing.position, hit->point) < doorway_reach &&
                std::ranges::none_of(crossings, is_known))
                crossings.push_back(crossing);
        }
    }
    std::ranges::sort(crossings, {},
                      [&](const Pose& each) { return glm::distance(each.position, ray.origin); });
    return crossings;
}

}  // namespace

std::optional<Opening> doorway_along(const World& world, const Ray& ray) {
    const auto is_building = [&](const Object& object) {
        return (is_architecture(object) || object.kind == Kind::box) && !hinged_object(world, object);
    };
    const Filter walls{.fixed_only = true, .through_gates = false, .accept = is_building};
    const std::vector<Door> doors = doors_of(world);
    std::optional<Opening> under_a_beam;
    Surroundings found;
    for (const Pose& frame : wall_crossings(world, ray, walls)) {
        world.gather(Obb{frame, {doorway_reach, doorway_reach, wall_skin}}, 0, walls, found);
        const WallFace face(frame, found.triangles, doors);
        const auto hole = face.hole();
        if (!hole) continue;
        const vec2 middle = (hole->min + hole->max) / 2.0F;
        const vec2 half_size = (hole->max - hole->min) / 2.0F;
        const auto has_wall = [&](vec2 side) {
            return !face.faces_in(Rect::around(middle + side * (half_size + 0.02F), vec2(0.015F))).empty();
        };
        const bool has_head = has_wall({0, 1});
        const int sides = has_head + has_wall({-1, 0}) + has_wall({1, 0});
        if (sides < 2 && (!has_head || under_a_beam)) continue;
        const Aabb trim = face.faces_in(Rect::around(middle, half_size + 0.1F));
        const float lift = trim.size().z > 2e-4F ? trim.size().z : 0;
        const Opening opening{
            {frame.point({middle, trim.max.z}), frame.rotation}, glm::round(half_size * 2e4F) / 2e4F, lift};
        if (sides >= 2) return opening;
        under_a_beam = opening;
    }
    return under_a_beam;
}

}  // namespace diorama
