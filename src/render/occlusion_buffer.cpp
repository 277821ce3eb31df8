#include "render/occlusion_buffer.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

using glm::dvec2;
using glm::dvec4;

constexpr int tile_side = 8;
constexpr std::uint64_t whole_tile = ~std::uint64_t{0};
// In pixels. The device rounds corners, and a crease line is wider than its edge.
constexpr double edge_margin = 1.5;

int tile_at(double pixel, int tile_count) {
    return static_cast<int>(std::clamp(pixel / tile_side, 0.0, tile_count - 1.0));
}

/// The first pixel whose centre is not before `place`.
int pixel_from(double place, int size) {
    return size - static_cast<int>(size + 0.5 - std::clamp(place, 0.0, static_cast<double>(size)));
}

}  // namespace

/// What the view shows of a triangle, as `project` gives it.
struct OcclusionBuffer::Outline {
    std::array<dvec3, 10> points;  ///< Up to seven planes have clipped it.
    std::size_t count = 0;
    dvec3 low{std::numeric_limits<double>::max()};
    dvec3 high{std::numeric_limits<double>::lowest()};
    dvec3 ramp{0};  ///< Nearness gained for a pixel in X and in Y, and that at the view's corner.

    void clip(const dvec4& plane) {
        const auto height = [&](dvec3 point) { return glm::dot(dvec3(plane), point) + plane.w; };
        if (std::all_of(points.begin(), points.begin() + count,
                        [&](dvec3 point) { return height(point) >= 0; }))
            return;
        const Outline whole = std::exchange(*this, {});
        whole.for_each_edge([&](dvec3 from, dvec3 to) {
            const dvec2 heights(height(from), height(to));
            if ((heights.x >= 0) != (heights.y >= 0))
                add(glm::mix(from, to, heights.x / (heights.x - heights.y)));
            if (heights.y >= 0) add(to);
        });
    }
    void add(dvec3 point) {
        if (count < points.size()) points[count++] = point;
    }
    template <typename Visit>
    void for_each_edge(Visit&& visit) const {
        for (std::size_t i = 0, last = count - 1; i < count; last = i++) visit(points[last], points[i]);
    }

    /// The least and the most nearness in a tile. Edge on, `ramp` is no number and the corners' values hold.
    vec2 nearness_in(int column, int row) const {
        const double middle = glm::dot(ramp, dvec3((column + 0.5) * tile_side, (row + 0.5) * tile_side, 1));
        const double spread = (std::abs(ramp.x) + std::abs(ramp.y)) * (tile_side / 2.0 + 0.5);
        return {std::max(low.z, middle - spread), std::min(high.z, middle + spread)};
    }
};

void OcclusionBuffer::Tile::cover(std::uint64_t pixels, float at_least) {
    if (pixels == 0 || at_least <= nearness) return;
    if (pixels != whole_tile) {
        mask_nearness = mask == 0 ? at_least : std::min(mask_nearness, at_least);
        mask |= pixels;
        if (mask != whole_tile) return;
        at_least = mask_nearness;
    }
    nearness = at_least;
    if (mask_nearness <= nearness) mask = 0;
}

OcclusionBuffer::OcclusionBuffer(const ViewSetup& view)
    : lens_(view.camera.lens),
      eye_(view.camera.pose.position),
      seen_from_world_(glm::transpose(glm::mat3_cast(view.camera.pose.rotation))),
      picture_size_(view.picture_size),
      corner_(view.pixels_of(view.rect)[0]),
      size_(glm::max(view.pixels_of(view.rect)[1], 1)),
      pixels_per_unit_(dvec2(picture_size_) / 2.0 / dvec2(lens_.half_size_at(1))),
      axis_pixel_(dvec2(picture_size_) / 2.0 - dvec2(corner_)),
      tile_count_((size_ + tile_side - 1) / tile_side),
      tiles_(static_cast<std::size_t>(tile_count_.x) * tile_count_.y),
      spans_(static_cast<std::size_t>(tile_count_.y) * tile_side) {
    limits_ = {{0, 0, -1, -lens_.near_distance}, {0, 0, 1, lens_.far_distance}};
    if (view.clip)
        limits_.emplace_back(seen_from_world_ * dvec3(view.clip->normal),
                             glm::dot(dvec3(view.clip->normal), eye_) + view.clip->offset);
    const vec2 margin = static_cast<float>(2 * edge_margin) / vec2(picture_size_);
    for (const Plane& side : side_planes(lens_, {view.rect.min - margin, view.rect.max + margin}))
        limits_.emplace_back(side.normal, side.offset);
}

dvec3 OcclusionBuffer::project(dvec3 seen) const {
    if (lens_.orthographic()) return {dvec2(seen) * pixels_per_unit_ + axis_pixel_, seen.z};
    const double nearness = -1 / seen.z;
    return {dvec2(seen) * nearness * pixels_per_unit_ + axis_pixel_, nearness};
}

float OcclusionBuffer::at_most(float nearness) const {
    constexpr float depth_steps = 64 * 0x1p-24F;
    if (lens_.orthographic()) return nearness + 0.03F + depth_steps * lens_.far_distance;
    return nearness * 1.005F + depth_steps / lens_.near_distance;
}

OcclusionBuffer::Outline OcclusionBuffer::outline_of(const Triangle& triangle) const {
    Outline outline;
    for (const vec3 corner : {triangle.a, triangle.b, triangle.c})
        outline.add(seen_from_world_ * (dvec3(corner) - eye_));
    const dvec3 origin = outline.points[0];
    const dvec3 normal = glm::cross(outline.points[1] - origin, outline.points[2] - origin);
    for (const dvec4& limit : limits_) outline.clip(limit);
    for (dvec3& point : std::span(outline.points).first(outline.count)) {
        point = project(point);
        if (!std::isfinite(point.x + point.y + point.z)) return {};
        outline.low = glm::min(outline.low, point);
        outline.high = glm::max(outline.high, point);
    }
    const double offset = glm::dot(normal, origin);
    const dvec3 ramp = lens_.orthographic() ? dvec3(-normal.x, -normal.y, offset) / normal.z
                                            : dvec3(normal.x, normal.y, -normal.z) / offset;
    const dvec2 slope = dvec2(ramp) / pixels_per_unit_;
    outline.ramp = {slope, ramp.z - glm::dot(slope, axis_pixel_)};
    return outline;
}

void OcclusionBuffer::find_spans(const Outline& outline, int first_row, int end_row) {
    const int first_whole = first_row / tile_side * tile_side;
    const int end_whole = (end_row + tile_side - 1) / tile_side * tile_side;
    std::fill(spans_.begin() + first_whole, spans_.begin() + end_whole, ivec2(tile_count_.x * tile_side, 0));
    outline.for_each_edge([&](dvec3 from, dvec3 to) {
        if (from.y > to.y) std::swap(from, to);
        const double run = (to.x - from.x) / (to.y - from.y);
        const int end = pixel_from(to.y, size_.y);
        for (int y = pixel_from(from.y, size_.y); y < end; ++y) {
            const int x = pixel_from(from.x + (y + 0.5 - from.y) * run, size_.x);
            // Pixels past the view's edge go with the last one in it.
            const int place = x == size_.x ? tile_count_.x * tile_side : x;
            spans_[y] = {std::min(spans_[y].x, place), std::max(spans_[y].y, place)};
        }
    });
    if (end_row == size_.y) std::fill(spans_.begin() + end_row, spans_.end(), spans_[end_row - 1]);
}

void OcclusionBuffer::cover_tile_row(const Outline& outline, int row) {
    const auto spans = std::span(spans_).subspan(static_cast<std::size_t>(row) * tile_side, tile_side);
    ivec2 any = spans[0];
    ivec2 all = spans[0];
    for (const ivec2 span : spans) {
        any = {std::min(any.x, span.x), std::max(any.y, span.y)};
        all = {std::max(all.x, span.x), std::min(all.y, span.y)};
    }
    for (int column = any.x / tile_side; column * tile_side < any.y; ++column) {
        Tile& tile = tiles_[row * tile_count_.x + column];
        const float nearness = outline.nearness_in(column, row).x;
        if (nearness <= tile.nearness) continue;
        const int left = column * tile_side;
        std::uint64_t pixels = whole_tile;
        if (left < all.x || left + tile_side > all.y) {
            const auto before = [&](int x) { return (1U << std::clamp(x - left, 0, tile_side)) - 1; };
            for (const ivec2 span : spans) pixels = pixels << tile_side | (before(span.y) & ~before(span.x));
        }
        tile.cover(pixels, nearness);
    }
}

void OcclusionBuffer::add(const Triangle& occluder) {
    const Outline outline = outline_of(occluder);
    if (outline.count < 3) return;
    const int first_row = pixel_from(outline.low.y, size_.y);
    const int end_row = pixel_from(outline.high.y, size_.y);
    if (first_row == end_row) return;
    find_spans(outline, first_row, end_row);
    for (int row = first_row / tile_side; row * tile_side < end_row; ++row) cover_tile_row(outline, row);
}

bool OcclusionBuffer::hides(const Obb& box) const {
    const dvec3 center = seen_from_world_ * (dvec3(box.pose.position) - eye_);
    glm::dmat3 axes = seen_from_world_ * glm::dmat3(glm::mat3_cast(box.pose.rotation));
    for (int i = 0; i < 3; ++i) axes[i] *= box.half_size[i];
    dvec3 low(std::numeric_limits<double>::max());
    dvec3 high = -low;
    for (int i = 0; i < 8; ++i) {
        const dvec3 corner = center + axes * dvec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        if (!(-corner.z > lens_.near_distance)) return false;
        const dvec3 point = project(corner);
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    const float nearness = at_most(static_cast<float>(high.z));
    const int first = tile_at(low.x - edge_margin, tile_count_.x);
    const int last = tile_at(high.x + edge_margin, tile_count_.x);
    const int last_row = tile_at(high.y + edge_margin, tile_count_.y);
    for (int row = tile_at(low.y - edge_margin, tile_count_.y); row <= last_row; ++row) {
        for (int column = first; column <= last; ++column) {
            if (tiles_[row * tile_count_.x + column].nearness <= nearness) return false;
        }
    }
    return true;
}

ScreenRect OcclusionBuffer::showing(const Triangle& triangle) const {
    const Outline outline = outline_of(triangle);
    if (outline.count == 0) return no_rect;
    ivec2 first = tile_count_;
    ivec2 last(-1);
    const int last_row = tile_at(outline.high.y + edge_margin, tile_count_.y);
    for (int row = tile_at(outline.low.y - edge_margin, tile_count_.y); row <= last_row; ++row) {
        const dvec2 band(row * tile_side - edge_margin, (row + 1) * tile_side + edge_margin);
        dvec2 reach(outline.high.x, outline.low.x);
        outline.for_each_edge([&](dvec3 from, dvec3 to) {
            if (from.y > to.y) std::swap(from, to);
            if (to.y < band.x || from.y > band.y) return;
            const auto x_at = [&](double y) {
                return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            };
            const dvec2 ends(from.y < band.x ? x_at(band.x) : from.x, to.y > band.y ? x_at(band.y) : to.x);
            reach = {std::min({reach.x, ends.x, ends.y}), std::max({reach.y, ends.x, ends.y})};
        });
        const auto is_hidden = [&](int column) {
            return tiles_[row * tile_count_.x + column].nearness >
                   at_most(outline.nearness_in(column, row).y);
        };
        int left = tile_at(reach.x - edge_margin, tile_count_.x);
        int right = tile_at(reach.y + edge_margin, tile_count_.x);
        while (left <= right && is_hidden(left)) ++left;
        if (left > right) continue;
        while (right > last.x && is_hidden(right)) --right;
        first = glm::min(first, ivec2(left, row));
        last = glm::max(last, ivec2(right, row));
    }
    return rect_of_tiles(first, last);
}

ScreenRect OcclusionBuffer::uncovered() const {
    ivec2 first = tile_count_;
    ivec2 last(-1);
    for (int row = 0; row < tile_count_.y; ++row) {
        for (int column = 0; column < tile_count_.x; ++column) {
            if (tiles_[row * tile_count_.x + column].nearness != Tile().nearness) continue;
            first = glm::min(first, ivec2(column, row));
            last = glm::max(last, ivec2(column, row));
        }
    }
    return rect_of_tiles(first, last);
}

ScreenRect OcclusionBuffer::rect_of_tiles(ivec2 first, ivec2 last) const {
    if (last.x < 0) return no_rect;
    // A tile that counts as covered may lack a pixel right at the edge of its occluder.
    constexpr int spare = 2;
    const auto on_screen = [&](ivec2 pixel) {
        return vec2(corner_ + glm::clamp(pixel, ivec2(0), size_)) * 2.0F / vec2(picture_size_) - 1.0F;
    };
    return {on_screen(first * tile_side - spare), on_screen((last + 1) * tile_side + spare)};
}

}  // namespace diorama
