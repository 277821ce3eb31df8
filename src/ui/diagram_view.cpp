#include "ui/diagram_view.h"

#include <algorithm>

#include "ui/widgets.h"

namespace diorama {
namespace {

using PixelLine = std::array<vec2, 2>;

/// Blue, bluish green and vermilion, after Okabe and Ito's palette for colour-blind readers.
ImU32 color_of_ink(Diagram::Ink ink, int alpha = 255) {
    constexpr std::array<std::array<int, 3>, 4> colors{
        {{30, 34, 42}, {0, 100, 170}, {0, 125, 90}, {200, 60, 0}}};
    const auto [red, green, blue] = colors[static_cast<std::size_t>(ink)];
    return IM_COL32(red, green, blue, alpha);
}

/// Andrew's monotone chain. The result is clockwise on screen, as ImGui's anti-aliasing needs.
std::vector<ImVec2> hull_of_pixels(std::vector<vec2> points) {
    std::ranges::sort(points, {}, [](vec2 point) { return std::pair(point.x, point.y); });
    std::vector<ImVec2> hull;
    for (int half = 0; half < 2 && !points.empty(); ++half) {
        const std::size_t start = hull.size();
        for (const vec2 point : points) {
            while (hull.size() >= start + 2) {
                const vec2 last = widget::from_im(hull.back());
                const vec2 before = last - widget::from_im(hull[hull.size() - 2]);
                if (before.x * (point.y - last.y) - before.y * (point.x - last.x) > 0) break;
                hull.pop_back();
            }
            hull.push_back(widget::im(point));
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

/// The part of a line that is inside an area.
std::optional<PixelLine> clip_to_area(const PixelLine& line, const Area& area) {
    const std::array planes{Plane{{1, 0, 0}, -area.min.x}, Plane{{-1, 0, 0}, area.max().x},
                            Plane{{0, 1, 0}, -area.min.y}, Plane{{0, -1, 0}, area.max().y}};
    const auto part = clip_segment({vec3(line[0], 0), vec3(line[1], 0)}, planes);
    if (!part) return std::nullopt;
    return PixelLine{vec2(part->front()), vec2(part->back())};
}

std::optional<PixelLine> line_of_stroke(const Diagram::Stroke& stroke, const DiagramView& view) {
    const auto from = view.pixel_of(stroke.from);
    const auto to = view.pixel_of(stroke.to);
    if (!from || !to) return std::nullopt;
    return clip_to_area({*from, *to}, view.area);
}

void draw_stroke(ImDrawList& list, const Diagram::Stroke& stroke, const PixelLine& line) {
    using Pen = Diagram::Pen;
    const float length = glm::distance(line[0], line[1]);
    if (length < 1) return;
    const float unit = ImGui::GetFontSize() / 16;
    const vec2 along = (line[1] - line[0]) / length;
    const ImU32 color = color_of_ink(stroke.ink);
    const auto draw_part = [&](float from, float to, float width) {
        list.AddLine(widget::im(line[0] + along * from), widget::im(line[0] + along * to), color,
                     width * unit);
    };
    if (stroke.pen == Pen::thin || stroke.pen == Pen::bold)
        return draw_part(0, length, stroke.pen == Pen::bold ? 3 : 1.6F);
    if (stroke.pen == Pen::dashed) {
        for (int dash = 0; static_cast<float>(dash) * 11 * unit < length; ++dash) {
            const float from = static_cast<float>(dash) * 11 * unit;
            draw_part(from, std::min(from + 6 * unit, length), 1.8F);
        }
        return;
    }
    const float head = std::min(15 * unit, length);
    const vec2 base = line[1] - along * head;
    const vec2 aside = vec2(-along.y, along.x) * head * 0.4F;
    draw_part(0, length - head, 3);
    list.AddTriangleFilled(widget::im(line[1]), widget::im(base + aside), widget::im(base - aside), color);
}

vec2 label_padding() {
    return {widget::em(0.3F), widget::em(0.15F)};
}

PixelLine leader_of(vec2 anchor, const Area& label) {
    return {anchor, glm::clamp(anchor, label.min, label.max())};
}

/// What a label has to keep clear of.
struct LabelObstacles {
    std::vector<PixelLine> lines;
    std::vector<vec2> points;
    std::vector<Area> areas;

    float cost_of(const Area& label, vec2 anchor) const {
        const Area padded{label.min - widget::em(0.2F), label.size + 2 * widget::em(0.2F)};
        float cost = 0;
        for (const Area& area : areas) {
            if (padded.overlaps(area)) cost += 1000;
            if (clip_to_area(leader_of(anchor, label), area)) cost += 20;
        }
        for (const vec2 point : points) cost += padded.contains(point) ? 30 : 0;
        const auto crosses = [&](const PixelLine& line) { return clip_to_area(line, padded).has_value(); };
        return cost + (std::ranges::any_of(lines, crosses) ? 12 : 0);
    }
};

/// Tries places around the anchor. Places near the anchor and on the preferred side cost least.
Area best_place(vec2 anchor, vec2 side, vec2 size, const Area& picture, const LabelObstacles& obstacles) {
    Area best;
    float least = std::numeric_limits<float>::max();
    for (const float distance : {0.9F, 1.8F, 3.0F, 4.5F, 6.5F}) {
        for (int turn = -5; turn <= 6; ++turn) {
            const float angle = std::atan2(-side.y, side.x) + glm::radians(30.0F) * static_cast<float>(turn);
            const vec2 way(std::cos(angle), std::sin(angle));
            const vec2 center =
                anchor + way * widget::em(distance) + glm::clamp(way * 1.5F, -1.0F, 1.0F) * size / 2.0F;
            const vec2 margin(widget::em(0.25F));
            const vec2 corner =
                glm::max(glm::min(center - size / 2.0F, picture.max() - size - margin), picture.min + margin);
            const Area area{glm::floor(corner), size};
            const float cost =
                obstacles.cost_of(area, anchor) + distance + 0.9F * static_cast<float>(std::abs(turn));
            if (cost >= least) continue;
            least = cost;
            best = area;
        }
    }
    return best;
}

}  // namespace

std::optional<vec2> DiagramView::pixel_of(vec3 point) const {
    const vec3 seen = camera.pose.local_point(point);
    if (seen.z >= 0 && !camera.lens.orthographic()) return std::nullopt;
    return area.center() + vec2(seen) / camera.lens.half_size_at(-seen.z) * area.size * vec2(0.5F, -0.5F);
}

std::vector<PlacedLabel> place_labels(const Diagram& diagram, const DiagramView& view) {
    LabelObstacles obstacles;
    if (view.inset.size.x > 0) obstacles.areas.push_back(view.inset);
    for (const Diagram::Stroke& stroke : diagram.strokes) {
        if (const auto line = line_of_stroke(stroke, view)) obstacles.lines.push_back(*line);
    }
    for (const Diagram::Dot& dot : diagram.dots)
        obstacles.points.push_back(view.pixel_of(dot.at).value_or(vec2(-1)));
    for (const Diagram::Label& label : diagram.labels)
        obstacles.points.push_back(view.pixel_of(label.at).value_or(vec2(-1)));

    std::vector<PlacedLabel> placed;
    for (const Diagram::Label& label : diagram.labels) {
        const auto anchor = view.pixel_of(label.at);
        if (!anchor || !view.area.contains(*anchor) || view.inset.contains(*anchor)) continue;
        const vec2 size = widget::size_of(label.text) + 2.0F * label_padding();
        const Area area = best_place(*anchor, label.side, size, view.area, obstacles);
        placed.push_back({label, *anchor, area});
        obstacles.areas.push_back(area);
        obstacles.lines.push_back(leader_of(*anchor, area));
    }
    return placed;
}

void draw_diagram(const Diagram& diagram, const DiagramView& view) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const float unit = ImGui::GetFontSize() / 16;
    const auto draw_shapes_within = [&](vec2 min, vec2 max) {
        list.PushClipRect(widget::im(min), widget::im(max));
        for (const Diagram::Region& region : diagram.regions) {
            std::vector<vec2> pixels;
            for (const vec3 point : region.points) {
                if (const auto pixel = view.pixel_of(point)) pixels.push_back(glm::round(*pixel));
            }
            const std::vector<ImVec2> hull = hull_of_pixels(std::move(pixels));
            list.AddConvexPolyFilled(hull.data(), static_cast<int>(hull.size()),
                                     color_of_ink(region.ink, region.ink == Diagram::Ink::frustum ? 30 : 85));
        }
        for (const Diagram::Stroke& stroke : diagram.strokes) {
            if (const auto line = line_of_stroke(stroke, view)) draw_stroke(list, stroke, *line);
        }
        for (const Diagram::Dot& dot : diagram.dots) {
            const auto pixel = view.pixel_of(dot.at);
            if (!pixel) continue;
            list.AddCircleFilled(widget::im(*pixel), 6 * unit, IM_COL32_WHITE);
            list.AddCircleFilled(widget::im(*pixel), 4.5F * unit, color_of_ink(dot.ink));
        }
        list.PopClipRect();
    };
    // The inset is in the top right corner, so two rectangles cover the rest.
    const float split = view.inset.size.x > 0 ? view.inset.min.x : view.area.max().x;
    draw_shapes_within(view.area.min, {split, view.area.max().y});
    if (view.inset.size.x > 0) draw_shapes_within({split, view.inset.max().y}, view.area.max());

    for (const auto& [label, anchor, area] : place_labels(diagram, view)) {
        const ImU32 color = color_of_ink(label.ink);
        const PixelLine leader = leader_of(anchor, area);
        list.AddLine(widget::im(leader[0]), widget::im(leader[1]), color, unit);
        list.AddRectFilled(widget::im(area.min), widget::im(area.max()), IM_COL32(255, 255, 255, 235),
                           4 * unit);
        widget::draw_text(list, area.min + label_padding(), label.text, color);
    }
}

}  // namespace diorama
