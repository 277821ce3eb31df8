#include "techniques/portal/fit.h"

#include <algorithm>
#include <cassert>

namespace diorama {
namespace {

// A gap between two parts of a wall that is narrower than this is a seam, not a hole.
constexpr float widest_seam = 0.004F;
// Trim of just the greatest thickness is still trim, and a portal leaves this much to the other one.
constexpr float slack = 0.001F;

Rect reach_of(const FitSettings& settings, vec2 size) {
    const vec2 reach = size + 0.05F;
    return {-reach - vec2(0, settings.settle), reach};
}

Polygon between(const Polygon& polygon, float low, float high) {
    return polygon.clipped({{0, 0, 1}, -low}).clipped({{0, 0, -1}, high});
}

/// The last whole number from `low` to `high` that passes. `low` does, and none after one that fails.
template <typename Passes>
int last_passing(int low, int high, Passes&& passes) {
    if (passes(high)) return high;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        (passes(middle) ? low : high) = middle;
    }
    return low;
}

}  // namespace

Obb PortalSite::region(const PortalShot& shot, const FitSettings& settings, vec2 size) {
    const Rect reach = reach_of(settings, size);
    return shot.frame * Obb::of({{reach.min, -settings.flatness - slack},
                                 {reach.max, settings.trim + settings.clearance + slack}});
}

PortalSite::PortalSite(const PortalShot& shot, const FitSettings& settings, vec2 size,
                       std::span<const SiteTriangle> triangles, const std::optional<Opening>& other)
    : shot_(shot), settings_(settings) {
    assert(size.x > 0 && size.y > 0);
    const Pose to_site = inverse(shot.frame);
    const Rect reach = reach_of(settings, size);
    const float top_of_trim = settings.trim + slack;
    const float top = std::max(settings.clearance, top_of_trim + slack);
    const auto sides = reach.sides();
    const auto cut_to = [&](const Polygon& polygon, float low, float high) {
        return between(polygon, low, high).within(sides);
    };
    const auto add_obstacle = [&](const Polygon& polygon, float low) {
        if (const Polygon piece = cut_to(polygon, low, top); !piece.empty()) obstacles_.push_back(piece);
    };
    const Aabb band{{reach.min, -settings.flatness - slack}, {reach.max, top_of_trim}};
    surface_.reserve_triangles(triangles.size());
    for (const SiteTriangle& given : triangles) {
        const Triangle triangle = to_site * given.triangle;
        const Polygon polygon(triangle);
        if (!given.takes_portals) {
            add_obstacle(polygon, -slack);
            continue;
        }
        // In a dense mesh, nearly every triangle is wholly in or wholly out, and needs no cutting.
        const Aabb bounds = triangle.bounds();
        if (bounds.max.z >= top_of_trim) add_obstacle(polygon, top_of_trim);
        if (band.contains(bounds.min) && band.contains(bounds.max)) {
            surface_.add(polygon);
        } else if (band.overlaps(bounds)) {
            if (const Polygon piece = cut_to(polygon, band.min.z, band.max.z); !piece.empty())
                surface_.add(piece);
        }
    }
    const std::vector<Polygon> holes = uncovered(reach, surface_, widest_seam);
    obstacles_.insert(obstacles_.end(), holes.begin(), holes.end());

    // One on the back of the same thin wall is not in the way.
    if (!other || to_site.direction(other->normal()).z < -0.5F) return;
    add_obstacle(Polygon(Opening{to_site * other->pose, other->half_size + slack}.corners()), -top_of_trim);
}

std::optional<vec2> PortalSite::slide(vec2 size) const {
    return nearest_free_place(obstacles_, size / 2.0F, Rect::around(vec2(0), size / 2.0F), vec2(0));
}

std::optional<vec2> PortalSite::largest_size(vec2 wanted, vec2 least) const {
    if (slide(wanted)) return wanted;
    least = glm::min(least, wanted);
    if (!slide(least)) return std::nullopt;

    // Both ways at once first, so that neither takes all the room; then each as far as it goes.
    const glm::ivec2 spare(glm::ceil((wanted - least) * 1000.0F));
    const auto size_at = [&](glm::ivec2 millimetres) {
        return glm::clamp(glm::round(least * 1000.0F + vec2(millimetres)) / 1000.0F, least, wanted);
    };
    const auto fits = [&](glm::ivec2 millimetres) { return slide(size_at(millimetres)).has_value(); };
    constexpr int steps = 32;
    glm::ivec2 grown =
        spare * last_passing(0, steps, [&](int step) { return fits(spare * step / steps); }) / steps;
    grown.y = last_passing(grown.y, spare.y, [&](int height) { return fits({grown.x, height}); });
    grown.x = last_passing(grown.x, spare.x, [&](int width) { return fits({width, grown.y}); });
    return grown == glm::ivec2(0) ? least : size_at(grown);
}

PortalSite::Place PortalSite::settle(vec2 center, vec2 half_size, const SurfaceProbe& probe) const {
    const vec3 down = -shot_.frame.up();
    if (down.y > -0.85F) return {center};

    constexpr float head_start = 0.002F;
    std::vector<float> levels;  // Of the centre, were it to stand on each floor below.
    for (const float across : {-0.95F, -0.5F, 0.0F, 0.5F, 0.95F}) {
        const vec3 start(center + half_size * vec2(across, -1) + vec2(0, head_start), settings_.trim + 0.04F);
        const auto floor = probe({shot_.frame.point(start), down}, settings_.settle + head_start + slack);
        if (floor && floor->normal.y > 0.7F)
            levels.push_back(shot_.frame.local_point(floor->point).y + half_size.y);
    }
    if (levels.empty()) return {center};

    // Sliding aside to stand on the floor is better than hanging over something low.
    constexpr float sill = 0.04F;
    std::ranges::sort(levels);
    for (const float level : levels) {
        const Rect on_floor{{-half_size.x, level}, {half_size.x, level + sill}};
        if (const auto place = nearest_free_place(obstacles_, half_size, on_floor, {0, level}))
            return {*place, place->y > levels.front() + slack};
    }
    const vec2 lowest(center.x, std::min(levels.front(), center.y));
    return {nearest_free_place(obstacles_, half_size, {lowest, center}, lowest).value_or(center), true};
}

float PortalSite::highest_under(const Rect& rect) const {
    float highest = 0;
    for (std::size_t i = 0; i < surface_.size(); ++i) {
        if (std::ranges::none_of(surface_[i], [&](vec3 corner) { return corner.z >= highest; })) continue;
        const Polygon polygon(surface_[i]);
        if (!polygon.bounds().overlaps({{rect.min, highest}, {rect.max, std::numeric_limits<float>::max()}}))
            continue;
        for (const vec3 corner : polygon.within(rect.sides())) highest = std::max(highest, corner.z);
    }
    return highest > 2e-4F ? highest : 0;
}

std::optional<Opening> PortalSite::fit(vec2 wanted, vec2 least, const SurfaceProbe& probe) const {
    assert(wanted.x > 0 && wanted.y > 0 && probe);
    const auto largest = largest_size(wanted, least);
    if (!largest) return std::nullopt;
    const auto narrowed = [&](int millimetres) {
        return millimetres == 0
                   ? *largest
                   : vec2(std::round(largest->x * 1000 - static_cast<float>(millimetres)) / 1000, largest->y);
    };
    const auto place_for = [&](vec2 size) {
        // From the corner of a bed, the floor may be near enough to settle on in turn.
        return settle(settle(slide(size).value_or(vec2(0)), size / 2.0F, probe).center, size / 2.0F, probe);
    };

    // One that fills its wall would stand on the skirting of the walls beside it, so it gives up that much.
    vec2 size = *largest;
    const int spare =
        static_cast<int>(std::clamp(size.x - least.x, 0.0F, 2 * (settings_.trim + slack)) * 1000);
    if (place_for(size).hangs && !place_for(narrowed(spare)).hangs)
        size =
            narrowed(1 + last_passing(0, spare, [&](int less) { return place_for(narrowed(less)).hangs; }));

    const vec2 half_size = size / 2.0F;
    const vec2 center = place_for(size).center;
    const float proud = highest_under(Rect::around(center, half_size - slack / 2));
    return Opening{{shot_.frame.point({center, proud}), shot_.frame.rotation},
                   half_size,
                   proud + std::min(shot_.roughness, settings_.flatness)};
}

}  // namespace diorama
