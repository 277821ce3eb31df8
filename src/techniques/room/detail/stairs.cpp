#include "techniques/room/detail/stairs.h"

#include <algorithm>
#include <tuple>

namespace diorama::surveying {
namespace {

/// The level top edge of an upright face.
struct Nosing {
    /// Its heading and the place of its middle along that, rounded. The steps of a flight share both.
    std::pair<long, long> flight;
    vec2 at{0};  ///< Across it, and up.
    float width = 0;
};

std::vector<Nosing> nosings_of(std::span<const Facet> facets) {
    std::vector<Nosing> nosings;
    for (const Facet& facet : facets) {
        if (std::abs(facet.normal.y) > 0.05F) continue;
        std::array corners{facet.triangle.a, facet.triangle.b, facet.triangle.c};
        std::ranges::sort(corners, {}, [](vec3 corner) { return corner.y; });
        const auto [foot, from, to] = corners;
        const float width = glm::distance(from, to);
        if (to.y - from.y > 0.01F * std::min(width, to.y - foot.y)) continue;
        // The odd numbers keep round headings and places away from the steps of the rounding.
        vec3 along = (to - from) / width;
        if (along.x + 0.137F * along.z < 0) along = -along;
        const vec3 middle = (from + to) / 2.0F;
        nosings.push_back({{std::lround(std::atan2(along.z, along.x) * 31.3F),
                            std::lround(glm::dot(middle, along) * 499 + 0.23F)},
                           {middle.x * along.z - middle.z * along.x, middle.y},
                           width});
    }
    const auto order = [](const Nosing& nosing) {
        return std::tuple(nosing.flight, nosing.at.x, nosing.at.y);
    };
    std::ranges::sort(nosings, {}, order);
    const auto same = [&](const Nosing& a, const Nosing& b) { return order(a) == order(b); };
    nosings.erase(std::unique(nosings.begin(), nosings.end(), same), nosings.end());
    return nosings;
}

/// The riser of a flight that begins with the first of `row`, going up or down; 0 if none does.
float riser_from(std::span<const Nosing> row) {
    const Nosing& first = row.front();
    for (std::size_t i = 1; i < row.size() && row[i].flight == first.flight; ++i) {
        const vec2 step = row[i].at - first.at;
        const float riser = std::abs(step.y);
        const bool is_step = step.x > 0.95F * riser && step.x < 3.5F * riser && riser < 0.6F * first.width &&
                             riser > 0.01F * first.width;
        const auto has = [&](vec2 offset) {
            return std::ranges::any_of(row, [&](const Nosing& other) {
                return other.flight == first.flight &&
                       glm::distance(other.at, first.at + offset) < 0.1F * riser;
            });
        };
        // Storeys of like rooms make diagonals too, but also rows.
        if (is_step && has(2.0F * step) && !(has({step.x, 0}) && has({2 * step.x, 0}))) return riser;
    }
    return 0;
}

}  // namespace

Stairs find_stairs(std::span<const Facet> facets) {
    constexpr std::size_t most_looked_at = 48;
    const std::vector<Nosing> nosings = nosings_of(facets);
    std::vector<Weighted> risers;
    for (std::size_t i = 0; i < nosings.size(); ++i) {
        const float riser =
            riser_from(std::span(nosings).subspan(i, std::min(most_looked_at, nosings.size() - i)));
        if (riser > 0) risers.push_back({riser});
    }
    const float usual = quantile(risers, 0.5F);
    const auto steps = std::ranges::count_if(
        risers, [usual](Weighted riser) { return std::abs(riser.value - usual) < 0.25F * usual; });
    return {static_cast<int>(steps), usual};
}

}  // namespace diorama::surveying
