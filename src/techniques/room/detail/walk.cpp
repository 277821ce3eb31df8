#include "techniques/room/detail/walk.h"

#include <algorithm>
#include <utility>

namespace diorama::surveying {
namespace {

// In heights of the figure.
constexpr float highest_step = 0.3F;
constexpr float half_width = 0.17F;
constexpr float highest_sight = 2.5F;

/// The top of a span, with the tops in the four cells around it that the figure can step to.
struct Foothold {
    std::array<int, 4> links{Walk::nowhere, Walk::nowhere, Walk::nowhere, Walk::nowhere};
    float headroom = 0;  ///< 0 where the figure has too little.
};

std::vector<Foothold> link_footholds(const HeightField& field, float height) {
    const Grid& grid = field.grid();
    // A slope of 45° rises by a cell in each cell.
    const float rise = std::max(highest_step * height, grid.cell_size);
    std::vector<Foothold> footholds(field.span_count());
    grid.for_each_cell([&](int cell) {
        const auto spans = field.column(cell);
        for (std::size_t i = 0; i < spans.size(); ++i) {
            const Span air{spans[i].top, ceiling_over(spans, i)};
            if (air.top - air.bottom < height) continue;
            const int from = field.index_of(spans[i]);
            footholds[from].headroom = air.top - air.bottom;
            for (const int side : {1, 3}) {
                const auto beside = field.column_from(grid.neighbours(cell)[side], air.bottom - rise);
                for (std::size_t j = 0; j < beside.size() && beside[j].top <= air.bottom + rise; ++j) {
                    const float floor = std::max(air.bottom, beside[j].top);
                    if (std::min(air.top, ceiling_over(beside, j)) - floor < height) continue;
                    footholds[from].links[side] = field.index_of(beside[j]);
                    footholds[field.index_of(beside[j])].links[side - 1] = from;
                    break;
                }
            }
        }
    });
    return footholds;
}

/// Calls `enter(from, to)` over the links of `front`, and goes on from where it gives true, `steps` times.
template <typename Enter>
void spread(std::span<const Foothold> footholds, std::vector<int> front, int steps, Enter&& enter) {
    std::vector<int> next;
    for (; steps > 0 && !front.empty(); --steps, front.swap(next), next.clear()) {
        for (const int from : front) {
            for (const int to : footholds[from].links) {
                if (to != Walk::nowhere && enter(from, to)) next.push_back(to);
            }
        }
    }
}

/// Regions are joined only where the figure is `inset` cells clear of any edge, and then take in their rims.
void find_regions(std::span<const Foothold> footholds, int inset, Walk& walk) {
    const auto count = static_cast<int>(footholds.size());
    Mask roomy(footholds.size());
    std::vector<int> rim;
    for (int i = 0; i < count; ++i) {
        if (footholds[i].headroom == 0) continue;
        roomy[i] = inset == 0 || std::ranges::count(footholds[i].links, Walk::nowhere) == 0;
        if (!roomy[i]) rim.push_back(i);
    }
    spread(footholds, std::move(rim), inset - 1,
           [&](int, int to) { return std::exchange(roomy[to], 0) != 0; });

    walk.region_of.assign(footholds.size(), Walk::nowhere);
    const auto claim = [&](int from, int to) {
        if (walk.region_of[to] != Walk::nowhere) return false;
        walk.region_of[to] = walk.region_of[from];
        return true;
    };
    std::vector<int> cores;
    for (int seed = 0; seed < count; ++seed) {
        if (!roomy[seed]) continue;
        if (inset > 0) cores.push_back(seed);
        if (walk.region_of[seed] != Walk::nowhere) continue;
        walk.region_of[seed] = static_cast<int>(walk.regions.size());
        walk.regions.emplace_back();
        spread(footholds, {seed}, count, [&](int from, int to) { return roomy[to] && claim(from, to); });
    }
    spread(footholds, std::move(cores), inset + 1, claim);
}

/// The inside of a bare box that is ten times as wide as it is high: a floor slab, if it faces outward.
Mask slab_regions(std::span<const Sighting> sightings, const Walk& walk) {
    constexpr int two_boxes = 24;
    std::vector<int> faces(walk.regions.size());
    for (const Sighting& seen : sightings) {
        if (walk.region_of[seen.span] != Walk::nowhere) ++faces[walk.region_of[seen.span]];
    }
    Mask slabs(faces.size());
    for (std::size_t i = 0; i < slabs.size(); ++i) {
        const Walk::Region& region = walk.regions[i];
        slabs[i] = faces[i] <= two_boxes && region.roofed_area == region.area &&
                   std::sqrt(region.area) > 10 * region.roofed_volume / region.area;
    }
    return slabs;
}

void add_sightings(std::span<const Sighting> sightings, float height, Walk& walk) {
    const Mask slabs = slab_regions(sightings, walk);
    const auto counts = [&](const Sighting& seen) {
        const int region = walk.region_of[seen.span];
        return region != Walk::nowhere && seen.height <= highest_sight * height &&
               (seen.anticlockwise || !slabs[region]);
    };
    // Quake's tools wind clockwise, and so does a mirrored model. A solid's inside only rivals its outside.
    float balance = 0;
    for (const Sighting& seen : sightings) {
        if (counts(seen)) balance += seen.anticlockwise ? 2.5F * seen.detail : -seen.detail;
    }
    walk.front.resize(walk.region_of.size());
    walk.back.resize(walk.region_of.size());
    for (const Sighting& seen : sightings) {
        if (!counts(seen)) continue;
        const bool is_front = seen.anticlockwise == (balance >= 0);
        Walk::Region& region = walk.regions[walk.region_of[seen.span]];
        (is_front ? walk.front : walk.back)[seen.span] += seen.detail;
        (is_front ? region.front : region.back) += seen.detail;
        if (seen.wall_top > 0.5F * height)
            (is_front ? region.front_of_walls : region.back_of_walls) += seen.detail;
    }
}

}  // namespace

std::vector<Sighting> sightings_of(const HeightField& field, std::span<const Facet> facets) {
    const Grid& grid = field.grid();
    // A ground plate is no more to look at for being large.
    const auto detail_of = [&](const Facet& facet) {
        const float side = max_component(facet.triangle.bounds().size());
        return facet.detail * std::min(1.0F, 30 * grid.cell_size / side);
    };
    double total = 0;
    for (const Facet& facet : facets) total += detail_of(facet);
    std::vector<Sighting> sightings;
    for (const Facet& facet : facets) {
        const Triangle& triangle = facet.triangle;
        const Aabb box = triangle.bounds();
        const vec3 center = (triangle.a + triangle.b + triangle.c) / 3.0F;
        const auto detail = static_cast<float>(detail_of(facet) / total);
        const bool is_floor = std::abs(facet.normal.y) > 0.7F;
        for (const float side : {1.0F, -1.0F}) {
            // A wall fills its own cell, so it is seen from the next.
            const vec3 eye = center + (is_floor ? 0 : 1.5F * side * grid.cell_size) * facet.normal;
            const auto cell = grid.cell_at(plan_of(eye));
            if (!cell) continue;
            const auto spans = field.column(*cell);
            auto under = spans.size() - field.column_from(*cell, eye.y).size();
            const bool in_span =
                under < spans.size() && spans[under].bottom <= eye.y + 1e-3F * grid.cell_size;
            // A floor is seen from its own span, unless something stands on it there.
            if (in_span && spans[under].top < eye.y + grid.cell_size && side * facet.normal.y > -0.3F) {
                ++under;
            } else if (under == 0 || (in_span && side * facet.normal.y > -0.7F)) {
                continue;
            }
            const Span& floor = spans[under - 1];
            sightings.push_back({field.index_of(floor), box.min.y - floor.top, detail, side > 0,
                                 facet.is_upright() ? box.max.y - floor.top : 0});
        }
    }
    return sightings;
}

Walk walk_through(const HeightField& field, std::span<const Sighting> sightings, float height) {
    const std::vector<Foothold> footholds = link_footholds(field, height);
    const Grid& grid = field.grid();
    Walk walk;
    // Cells overstate what stands in them, which does a part of this already.
    find_regions(footholds, static_cast<int>(std::max(half_width * height / grid.cell_size - 0.3F, 0.0F)),
                 walk);
    for (std::size_t i = 0; i < footholds.size(); ++i) {
        if (walk.region_of[i] == Walk::nowhere) continue;
        Walk::Region& region = walk.regions[walk.region_of[i]];
        region.area += grid.cell_area();
        if (footholds[i].headroom == open_sky) continue;
        region.roofed_area += grid.cell_area();
        region.roofed_volume += grid.cell_area() * footholds[i].headroom;
    }
    add_sightings(sightings, height, walk);
    if (!walk.regions.empty()) {
        const auto best = std::ranges::max_element(walk.regions, {}, &Walk::Region::merit);
        walk.best = static_cast<int>(best - walk.regions.begin());
    }
    return walk;
}

}  // namespace diorama::surveying
