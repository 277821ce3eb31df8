// Voxelises a mesh into columns of solid spans, like the first stage of Mononen's Recast.
//
// It is conservative: a cell holds every triangle that touches it, so what is free here is free in the mesh.
// Only surfaces are solid; the inside of a box is as empty as a room.
//
// Lengths are in the coordinates of `basis`, with +Y up. The default settings suit metres.
//
//     const HeightField field(mesh, basis, {.box = bounds});
//     const auto cell = field.grid().cell_at(plan_of(feet));
//     const bool blocked = cell && field.solid_between(*cell, feet.y + 0.1F, feet.y + 1.75F);
#pragma once

#include "techniques/room/detail/facets.h"
#include "techniques/room/detail/grid.h"

namespace diorama::surveying {

inline constexpr float open_sky = std::numeric_limits<float>::infinity();

struct Span {
    float bottom = 0;
    float top = 0;
};

struct HeightFieldSettings {
    Aabb box;  ///< Only X and Z are used.
    /// Enlarged if there would be too many cells, or if filling them would take too long.
    float cell_size = 0.1F;
    int max_cells = 200'000;
    float merge_gap = 0.02F;            ///< Spans closer than this become one.
    bool skip_steep = false;            ///< Skips walls.
    std::optional<float> ground_y;      ///< Adds a ground plane at this height.
    Span heights{-open_sky, open_sky};  ///< Triangles entirely outside this range are skipped.
};

class HeightField {
public:
    HeightField(MeshView mesh, const Basis& basis, const HeightFieldSettings& settings);

    const Grid& grid() const { return grid_; }
    /// The spans of a cell, lowest first.
    std::span<const Span> column(int cell) const {
        return {spans_.data() + starts_[cell], spans_.data() + starts_[cell + 1]};
    }
    std::size_t span_count() const { return spans_.size(); }
    /// The index, below `span_count`, of a span that `column` returned.
    int index_of(const Span& span) const { return static_cast<int>(&span - spans_.data()); }
    /// The spans of a column that reach `y` or higher.
    std::span<const Span> column_from(int cell, float y) const {
        const auto spans = column(cell);
        return {std::partition_point(spans.begin(), spans.end(), [y](Span span) { return span.top < y; }),
                spans.end()};
    }
    bool solid_between(int cell, float low, float high) const {
        const auto spans = column_from(cell, low);
        return !spans.empty() && spans.front().bottom <= high;
    }

private:
    Grid grid_;
    std::vector<std::uint32_t> starts_;
    std::vector<Span> spans_;
};

/// The height at which the free space above `spans[i]` ends.
inline float ceiling_over(std::span<const Span> spans, std::size_t i) {
    return i + 1 < spans.size() ? spans[i + 1].bottom : open_sky;
}

}  // namespace diorama::surveying
