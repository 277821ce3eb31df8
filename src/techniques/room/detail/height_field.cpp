#include "techniques/room/detail/height_field.h"

#include <algorithm>
#include <numeric>

#include "techniques/geometry/polygon.h"

namespace diorama::surveying {
namespace {

/// The part between `low` and `low + 1` along `axis`.
Polygon strip_of(const Polygon& polygon, vec3 axis, int low) {
    return polygon.clipped({axis, static_cast<float>(-low)}).clipped({-axis, static_cast<float>(low + 1)});
}

/// Cuts triangles into one piece for each cell that they touch.
class Rasteriser {
public:
    struct Piece {
        int cell = 0;
        Span span;
    };

    Rasteriser(const Grid& grid, float merge_gap)
        : grid_(grid), merge_gap_(merge_gap), latest_(grid.count(), -1) {}

    void add(const Triangle& triangle) {
        const Triangle in_cells{to_cells(triangle.a), to_cells(triangle.b), to_cells(triangle.c)};
        const Aabb box = in_cells.bounds();
        const auto [first_column, last_column] = cells_between(box.min.x, box.max.x, grid_.columns);
        const auto [first_row, last_row] = cells_between(box.min.z, box.max.z, grid_.rows);
        if (first_column > last_column) return;
        // Most triangles of a dense mesh are too small to be worth clipping.
        const bool tiny = box.size().x < 0.7F && box.size().z < 0.7F && box.size().y < grid_.cell_size;
        for (int row = first_row; row <= last_row; ++row) {
            if (!tiny) {
                add_row(strip_of(Polygon(in_cells), {0, 0, 1}, row), row);
                continue;
            }
            for (int column = first_column; column <= last_column; ++column) {
                add(row * grid_.columns + column, {box.min.y, box.max.y});
            }
        }
    }

    void add(int cell, Span span) {
        ++work_;
        // Neighbouring triangles come together in a file, so this spares most of the sorting.
        if (latest_[cell] >= 0) {
            Span& old = pieces_[latest_[cell]].span;
            if (span.bottom <= old.top + merge_gap_ && old.bottom <= span.top + merge_gap_) {
                old = {std::min(old.bottom, span.bottom), std::max(old.top, span.top)};
                return;
            }
        }
        latest_[cell] = static_cast<int>(pieces_.size());
        pieces_.push_back({cell, span});
    }

    std::size_t work() const { return work_; }
    std::vector<Piece> take_pieces() { return std::move(pieces_); }

private:
    vec3 to_cells(vec3 point) const {
        const vec2 at = (plan_of(point) - grid_.origin) / grid_.cell_size;
        return {at.x, point.y, at.y};
    }

    /// Leaves out the margin. The first is past the last where there are none.
    static std::pair<int, int> cells_between(float low, float high, int count) {
        const auto end = static_cast<float>(count - 1);
        return {static_cast<int>(std::clamp(low, 1.0F, end)),
                static_cast<int>(std::clamp(high, 0.0F, end - 0.5F))};
    }

    void add_row(const Polygon& strip, int row) {
        ++work_;
        if (strip.empty()) return;
        const Aabb box = strip.bounds();
        const auto [first, last] = cells_between(box.min.x, box.max.x, grid_.columns);
        const bool uniform = box.size().y < merge_gap_ / 8 || (first == last && box.size().x < 1);
        for (int column = first; column <= last; ++column) {
            const Aabb part = uniform ? box : strip_of(strip, {1, 0, 0}, column).bounds();
            if (!part.empty()) add(row * grid_.columns + column, {part.min.y, part.max.y});
        }
    }

    Grid grid_;
    float merge_gap_;
    std::vector<int> latest_;
    std::vector<Piece> pieces_;
    std::size_t work_ = 0;
};

bool is_steep(const Triangle& triangle) {
    const vec3 normal = triangle.area_normal();
    return 3 * normal.y * normal.y <= normal.x * normal.x + normal.z * normal.z;
}

/// Starts again with larger cells whenever the work passes a budget that is linear in the mesh.
std::vector<Rasteriser::Piece> rasterise(MeshView mesh, const Basis& basis,
                                         const HeightFieldSettings& settings, Grid& grid) {
    const std::size_t budget = 25 * static_cast<std::size_t>(settings.max_cells) + 9 * mesh.triangle_count();
    for (float cell_size = settings.cell_size;;) {
        grid = Grid::over(settings.box, cell_size, settings.max_cells);
        Rasteriser rasteriser(grid, settings.merge_gap);
        std::size_t done = 0;
        for_each_triangle(mesh, basis, [&](std::size_t index, const Triangle& triangle) {
            if (rasteriser.work() > budget) return;
            done = index + 1;
            const Aabb box = triangle.bounds();
            if (box.max.y < settings.heights.bottom || box.min.y > settings.heights.top) return;
            if (!settings.skip_steep || !is_steep(triangle)) rasteriser.add(triangle);
        });
        if (rasteriser.work() <= budget) {
            if (const auto y = settings.ground_y) {
                grid.for_each_cell([&](int cell) { rasteriser.add(cell, {*y, *y}); });
            }
            return rasteriser.take_pieces();
        }
        const float shortfall = static_cast<float>(mesh.triangle_count()) / static_cast<float>(done);
        cell_size = grid.cell_size * std::clamp(std::sqrt(shortfall), 1.4F, 8.0F);
    }
}

}  // namespace

HeightField::HeightField(MeshView mesh, const Basis& basis, const HeightFieldSettings& settings) {
    const auto pieces = rasterise(mesh, basis, settings, grid_);

    starts_.assign(grid_.count() + 1, 0);
    for (const auto& piece : pieces) ++starts_[piece.cell];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    spans_.resize(pieces.size());
    for (const auto& piece : pieces) spans_[--starts_[piece.cell]] = piece.span;

    std::uint32_t kept = 0;
    for (int cell = 0; cell < grid_.count(); ++cell) {
        const std::span<Span> spans(spans_.data() + starts_[cell], spans_.data() + starts_[cell + 1]);
        std::ranges::sort(spans, {}, &Span::bottom);
        starts_[cell] = kept;
        for (const Span span : spans) {
            if (kept > starts_[cell] && span.bottom <= spans_[kept - 1].top + settings.merge_gap) {
                spans_[kept - 1].top = std::max(spans_[kept - 1].top, span.top);
            } else {
                spans_[kept++] = span;
            }
        }
    }
    starts_.back() = kept;
    spans_.resize(kept);
}

}  // namespace diorama::surveying
