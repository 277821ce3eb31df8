#include "techniques/character/detail/free_spot.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "techniques/character/detail/depenetration.h"

namespace diorama {
namespace {

/// Mostly level ones, since free places lie along floors. Up comes before down, to win a tie.
std::vector<vec3> search_directions() {
    std::vector<vec3> directions;
    for (const auto& [pitch, count] :
         {std::pair{0.0F, 32}, {20.0F, 16}, {50.0F, 8}, {90.0F, 1}, {-30.0F, 8}, {-90.0F, 1}}) {
        for (int i = 0; i < count; ++i) {
            const float yaw = glm::two_pi<float>() * static_cast<float>(i) / static_cast<float>(count);
            directions.push_back(yaw_pitch_roll(yaw, glm::radians(pitch)) * vec3(0, 0, -1));
        }
    }
    return directions;
}

struct SpotSearch {
    const MoverShape& shape;
    vec3 start;
    const SpotQueries& queries;
    float nearest = 200;  ///< The distance to beat.
    std::optional<vec3> best{};

    /// Whether depenetration from here ends in a free place that is the nearest so far.
    bool try_from(vec3 feet) {
        if (queries.is_inside(shape.center(feet))) return false;
        const float limit = shape.height / 2;
        const auto move = depenetrate(shape, feet, queries.obstacles(shape.at(feet), limit), limit).move;
        if (!move) return false;
        feet += *move;
        const float distance = glm::distance(feet, start);
        if (distance > nearest - touch_depth || queries.is_inside(shape.center(feet))) return false;
        if (distance > 0 &&
            queries.raycast({shape.center(start), (feet - start) / distance}, distance) < distance)
            return false;
        nearest = distance;
        best = feet;
        return true;
    }

    void spread() {
        const std::vector<vec3> directions = search_directions();
        std::vector<float> lengths;
        lengths.reserve(directions.size());
        for (const vec3 direction : directions)
            lengths.push_back(queries.raycast({shape.center(start), direction}, nearest));
        float distance = shape.radius / 2;
        // Depenetration may bring a point back by as much as the radius.
        while (distance < nearest + shape.radius) {
            for (std::size_t i = 0; i < directions.size(); ++i) {
                if (distance < lengths[i]) try_from(start + directions[i] * distance);
            }
            distance += std::max(shape.radius / 2, distance / 10);
        }
    }

    /// Slides it along what it touches, to the nearest point of that.
    void draw_back() {
        float step = shape.radius * 0.8F;
        for (int tries = 0; tries < 64 && step > 0.002F; ++tries) {
            if (!try_from(*best + no_longer_than(start - *best, step))) step /= 2;
        }
    }
};

}  // namespace

bool fits_at(const MoverShape& shape, vec3 feet, const SpotQueries& queries) {
    Capsule core = shape.at(feet);
    core.radius -= 0.003F;
    const auto overlaps = [&](const Triangle& triangle) { return proximity(core, triangle).gap < 0; };
    return !queries.is_inside(shape.center(feet)) &&
           std::ranges::none_of(queries.obstacles(core, 0).within({.shape = core}).triangles, overlaps);
}

std::optional<vec3> nearest_free_spot(const MoverShape& shape, vec3 feet, const SpotQueries& queries) {
    assert(shape.radius > 0 && queries.obstacles && queries.is_inside && queries.raycast);
    SpotSearch search{shape, feet, queries};
    // A shallow overlap has no shorter way out than its own.
    if (search.try_from(feet) && search.nearest < shape.radius / 2) return search.best;
    search.spread();
    if (search.best) search.draw_back();
    return search.best;
}

}  // namespace diorama
