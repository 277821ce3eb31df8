#include "techniques/room/detail/usability.h"

#include <algorithm>

#include "techniques/room/detail/walk.h"

namespace diorama::surveying {
namespace {

/// Around most of the detail, so that a ground plate costs no resolution.
Aabb busy_bounds(std::span<const Facet> facets) {
    Aabb box = bounds_of(facets);
    std::vector<Weighted> lows(facets.size());
    std::vector<Weighted> highs(facets.size());
    for (const int axis : {0, 2}) {
        for (std::size_t i = 0; i < facets.size(); ++i) {
            const Aabb bounds = facets[i].triangle.bounds();
            const float weight = std::min(facets[i].detail, 0.2F);
            lows[i] = {bounds.min[axis], weight};
            highs[i] = {bounds.max[axis], weight};
        }
        const float low = quantile(lows, 0.03F);
        const float high = quantile(highs, 0.97F);
        box.min[axis] = std::max(box.min[axis], low - 0.15F * (high - low));
        box.max[axis] = std::min(box.max[axis], high + 0.15F * (high - low));
    }
    return box;
}

}  // namespace

float Usability::reach(float figure) const {
    const auto larger = std::ranges::lower_bound(trials, figure, {}, &Trial::figure);
    if (larger == trials.end()) return 0;
    if (larger == trials.begin()) return larger->reach;
    const Trial smaller = *std::prev(larger);
    return glm::mix(smaller.reach, larger->reach,
                    (figure - smaller.figure) / (larger->figure - smaller.figure));
}

Usability measure_usability(MeshView mesh, const Basis& basis, std::span<const Facet> facets) {
    constexpr float growth = 1.5F;
    const Aabb box = busy_bounds(facets);
    Usability use;
    use.extent = std::max(box.size().x, box.size().z);
    if (!(use.extent > 1e-6F)) return use;

    // Few triangles make few doorways, and need few cells.
    const auto cells = static_cast<int>(std::clamp(8 * intricacy(facets), 1500.0F, 40'000.0F));
    const HeightField field(mesh, basis,
                            {.box = box,
                             .cell_size = use.extent / 1000,
                             .max_cells = cells,
                             .merge_gap = use.extent / 2000,
                             .heights = {box.min.y - use.extent, box.max.y + use.extent}});
    const std::vector<Sighting> sightings = sightings_of(field, facets);
    for (float figure = 2 * field.grid().cell_size; figure < 0.33F * use.extent; figure *= growth) {
        const Walk walk = walk_through(field, sightings, figure);
        const float reach = walk.best == Walk::nowhere ? 0 : walk.regions[walk.best].detail();
        use.trials.push_back({figure, reach});
        use.mean_reach += (reach - use.mean_reach) / static_cast<float>(use.trials.size());
        // Past that, a giant steps over the walls.
        if (use.passage > 0) continue;
        if (reach < 0.55F * use.best_reach) use.passage = figure / std::sqrt(growth);
        use.best_reach = std::max(use.best_reach, reach);
    }
    return use;
}

}  // namespace diorama::surveying
