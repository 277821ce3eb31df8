#include "editor/assist/probes.h"

#include <algorithm>

#include "core/frame_cuts.h"
#include "editor/collision/obstacles.h"

namespace diorama {
namespace {

/// Over a skirting board, and under a window sill.
constexpr vec3 knee_high{0, 0.25F, 0};

bool has_floor_around(const Storey& storey, vec3 point, float reach) {
    constexpr std::array<vec3, 4> ways{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
    return std::ranges::any_of(ways, [&](vec3 way) { return is_indoors(storey.plan, point + way * reach); });
}

}  // namespace

Probes::Probes(const World& world, const std::vector<ObjectId>& ignored)
    : world_(world),
      frame_(yaw_pitch_roll(world.wall_yaw())),
      solids_(filter_ignoring(world, ignored, false)),
      building_(room_filter(world, ignored)) {
    solids_.through_gates = building_.through_gates = false;
}

std::optional<Hit> Probes::cast(const Ray& ray, float length) const {
    return world_.ray(ray, length, solids_).hit;
}

std::optional<Hit> Probes::cast_at_building(const Ray& ray, float length) const {
    return world_.ray(ray, length, building_).hit;
}

bool Probes::in_sight(vec3 from, vec3 to) const {
    const float length = glm::distance(from, to);
    return length < 1e-5F || !cast_at_building({from, (to - from) / length}, length);
}

/// Unset where nothing as high as a wall lies that way.
std::optional<Probes::WallSurvey> Probes::survey_wall(vec3 point, vec3 normal, float reach) const {
    constexpr float deepest_reveal = 0.3F;
    constexpr float widest_pillar = 0.45F;
    const auto distance_from = [&](vec3 start) -> std::optional<float> {
        const auto hit = cast_at_building({start, -normal}, reach + deepest_reveal);
        return hit ? std::optional(glm::dot(start - hit->point, normal)) : std::nullopt;
    };
    const vec3 low = point + knee_high;
    const auto distance = distance_from(low);
    if (!distance || *distance > reach) return std::nullopt;
    const auto goes_up_to = [&](float height) {
        const auto higher = distance_from(point + world_up * height);
        return higher && *higher > *distance - 0.05F && *higher < *distance + deepest_reveal;
    };
    if (std::ranges::none_of(std::array{1.1F, 1.6F, 2.1F, 2.3F}, goes_up_to)) return std::nullopt;

    WallSurvey wall{*distance};
    for (const float side : {-widest_pillar, widest_pillar}) {
        const vec3 beside = low + glm::cross(world_up, normal) * side;
        if (!in_sight(low, beside)) {
            wall.is_broad = true;  // It ends in a corner.
        } else if (const auto there = distance_from(beside)) {
            wall.is_broad |= std::abs(*there - *distance) < 0.05F;
            wall.is_flat |= std::abs(*there - *distance) < touching_depth;
        }
    }
    return wall;
}

std::vector<NearWall> Probes::walls_near(vec3 point, float reach) const {
    constexpr int ways = 16;
    std::vector<NearWall> walls;
    for (int i = 0; i < ways; ++i) {
        const vec3 way =
            frame_ * yaw_pitch_roll(glm::radians(360.0F * static_cast<float>(i) / ways)) * vec3(0, 0, 1);
        const auto hit = cast_at_building({point + knee_high, way}, 1.05F * reach);
        if (!hit || std::abs(hit->normal.y) > 0.5F) continue;
        vec3 normal = glm::normalize(hit->normal * vec3(1, 0, 1));
        const auto is_known = [&](const NearWall& wall) { return glm::dot(wall.normal, normal) > 0.97F; };
        if (std::ranges::any_of(walls, is_known)) continue;
        auto wall = survey_wall(point, normal, reach);
        // A wall that stands askew to the frame is followed, but the noise of a scan is not.
        const vec3 square = frame_ * away_from(side_against(normal * frame_));
        const float sine = glm::length(glm::cross(square, normal));
        if (sine < 1e-4F || (sine < 0.35F && !(wall && wall->is_flat))) {
            const auto squared = survey_wall(point, square, reach);
            if (squared && (squared->is_flat || squared->is_broad) &&
                (sine < 0.1F || !wall || !wall->is_broad)) {
                wall = squared;
                normal = square;
            }
        }
        if (wall && wall->is_broad && std::ranges::none_of(walls, is_known))
            walls.push_back({normal, wall->distance});
    }
    std::ranges::stable_sort(walls, {}, &NearWall::distance);
    return walls;
}

bool Probes::is_backed(vec3 point, vec3 normal, float width) const {
    constexpr int samples = 9;
    constexpr float lead = 0.05F;
    constexpr float deepest_recess = 0.3F;
    int backed = 0;
    for (int i = 0; i < samples; ++i) {
        const float along = width * ((static_cast<float>(i) + 0.5F) / samples - 0.5F);
        const vec3 start = point + knee_high + glm::cross(world_up, normal) * along + normal * lead;
        backed += cast_at_building({start, -normal}, lead + deepest_recess) ? 1 : 0;
    }
    return 3 * backed >= 2 * samples;
}

Ray Probes::out_of_wall(const Ray& ray) const {
    constexpr float thickest_wall = 0.6F;
    const auto survey = world_.survey();
    if (ray.direction.y > -0.9999F || !survey) return ray;
    const auto is_on_a_floor = [&](vec3 point) {
        return std::ranges::any_of(survey->storeys, [&](const Storey& storey) {
            return point.y > storey.floor_y && point.y <= storey.ceiling_y && is_indoors(storey.plan, point);
        });
    };
    Ray best = ray;
    float least = thickest_wall;
    for (const vec3 axis : {vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1)}) {
        const vec3 way = frame_ * axis;
        const auto ahead = cast_at_building({ray.origin, way}, least);
        const auto behind = cast_at_building({ray.origin, -way}, thickest_wall);
        if (!ahead || !behind || glm::distance(ahead->point, behind->point) > thickest_wall ||
            glm::dot(ahead->normal, behind->normal) > -0.99F ||
            !is_on_a_floor(ahead->point - ahead->normal * 0.25F))
            continue;
        least = glm::distance(ray.origin, ahead->point);
        best.origin = ahead->point - ahead->normal * 0.05F;
    }
    return best;
}

float Probes::floor_under(vec3 point) const {
    if (const auto survey = world_.survey()) {
        const auto storey =
            std::find_if(survey->storeys.rbegin(), survey->storeys.rend(), [&](const Storey& each) {
                return each.floor_y < point.y + 0.3F && has_floor_around(each, point, 0.15F);
            });
        if (storey != survey->storeys.rend()) return storey->floor_y;
    }
    const auto ground = cast_at_building({point + world_up * 0.01F, -world_up}, longest_fall);
    return ground ? ground->point.y : point.y;
}

/// The level surface around a point of it, as far as it reaches along the room frame.
Aabb Probes::top_around(vec3 point) const {
    constexpr float stride = 0.1F;
    constexpr int most_strides = 30;
    constexpr float slack = 0.01F;
    const auto is_on_top = [&](vec3 at) {
        return cast({at + world_up * slack, -world_up}, 2 * slack).has_value();
    };
    const auto reach = [&](vec3 way) {
        int strides = 0;
        while (strides < most_strides && is_on_top(point + way * (stride * static_cast<float>(strides + 1))))
            ++strides;
        float known = stride * static_cast<float>(strides);
        for (int halving = 1; halving <= 11; ++halving) {
            const float further = known + std::ldexp(stride, -halving);
            if (is_on_top(point + way * further)) known = further;
        }
        return known;
    };
    vec3 half(0);
    // The chords of a round top find its middle too, and X is measured again from there.
    for (const int axis : {0, 2, 0}) {
        const vec3 way = frame_ * mat3(1)[axis];
        const float ahead = reach(way);
        const float behind = reach(-way);
        point += way * ((ahead - behind) / 2);
        half[axis] = (ahead + behind) / 2;
    }
    return Aabb::around(point * frame_, half);
}

std::optional<Aabb> Probes::table_under(vec3 point) const {
    constexpr int most_surfaces = 8;  // It looks through what stands on the table.
    const float floor = floor_under(point);
    point.y = std::min(point.y, floor + 1.3F);
    for (int surface = 0; surface < most_surfaces; ++surface) {
        const auto hit = cast({point, -world_up}, point.y - floor);
        if (!hit || hit->point.y < floor + 0.3F) break;
        const Aabb top = hit->normal.y > 0.99F ? top_around(hit->point) : Aabb{vec3(0), vec3(0)};
        if (std::min(top.size().x, top.size().z) > 0.4F) return top;
        point = hit->point - world_up * contact_gap;
    }
    return std::nullopt;
}

}  // namespace diorama
