#include "techniques/plan/detail/openings.h"

#include <algorithm>

namespace diorama::planning {
namespace {

constexpr double touching = 0.0009;

/// An opening has wall, or another opening, at both ends. The underside of a wall cupboard does not.
void drop_loose_openings(std::vector<Span>& spans) {
    const std::vector<Span> all = spans;
    const SpanGrid grid(all);
    std::erase_if(spans, [&](const Span& span) {
        const auto is_held = [&](dvec2 end) {
            return std::ranges::any_of(grid.around(end, 0.03), [&](std::size_t index) {
                const Span& other = all[index];
                return other.type == Span::Type::wall ||
                       (other.type == Span::Type::window && other.middle() != span.middle());
            });
        };
        return span.is_opening() && !(is_held(span.from) && is_held(span.to));
    });
}

struct SpanEnd {
    dvec2 at{0};
    dvec2 onward{0};
    std::size_t span = 0;
};

std::vector<SpanEnd> ends_of(const std::vector<Span>& spans) {
    std::vector<SpanEnd> ends;
    for (std::size_t index = 0; index < spans.size(); ++index) {
        ends.push_back({spans[index].from, -spans[index].direction(), index});
        ends.push_back({spans[index].to, spans[index].direction(), index});
    }
    return ends;
}

/// Prolongs each wall that stops a door's width short of another.
void add_bare_doorways(std::vector<Span>& spans) {
    constexpr double narrowest_door = 0.55;
    const SpanGrid grid(spans);
    struct Gap {
        Span span;
        double wall_length = 0;
        bool is_loose = false;
    };
    std::vector<Gap> gaps;
    for (const SpanEnd& end : ends_of(spans)) {
        if (spans[end.span].is_opening() || spans[end.span].length() < 0.04) continue;
        const std::vector<std::size_t> met = grid.around(end.at, 0.02);
        if (std::ranges::any_of(met, [&](std::size_t index) { return spans[index].is_opening(); })) continue;
        const double width = grid.cast(end.at, end.onward, widest_door);
        if (width < narrowest_door || width >= widest_door) continue;
        gaps.push_back(
            {{end.at, end.at + end.onward * width, Span::Type::doorway}, spans[end.span].length(), met.size() == 1});
    }
    std::vector<Span> doorways;
    for (const Gap& gap : gaps) {
        const Span& span = gap.span;
        // The other skin of the same wall's end. The corner of a room, or a pillar, has none.
        const auto is_twin = [&](const Gap& other) {
            const dvec2 across = other.span.from - span.from;
            const double thickness = glm::length(across);
            if (thickness < 0.02 || thickness > 0.45 || std::abs(glm::dot(across, span.direction())) > 0.03 ||
                glm::dot(other.span.direction(), span.direction()) < 0.999)
                return false;
            const dvec2 aside = across * (0.03 / thickness);
            const bool faces_jamb = grid.around(span.to - aside, 0.01).empty();
            return std::abs(other.span.length() - span.length()) < 0.1 &&
                   (faces_jamb || std::min(gap.wall_length, other.wall_length) > 1.5 * thickness) &&
                   grid.around(span.from - aside, 0.01).empty() && grid.around(other.span.from + aside, 0.01).empty();
        };
        const auto is_same = [&](const Span& other) { return glm::distance(other.middle(), span.middle()) < 0.01; };
        if (((gap.is_loose && gap.wall_length > 0.25) || std::ranges::any_of(gaps, is_twin)) &&
            std::ranges::none_of(doorways, is_same))
            doorways.push_back(span);
    }
    spans.insert(spans.end(), doorways.begin(), doorways.end());
}

/// Gathers the faces that lie behind each other into openings, and adds a jamb at either side.
void pair_faces(WallSection& section) {
    constexpr double thickest_wall = 0.7;
    std::vector<Span>& spans = section.spans;
    const SpanGrid grid(spans);
    std::vector<Span> jambs;
    for (const Span& first : spans) {
        if (!first.is_opening() || first.opening >= 0) continue;
        const auto offset_of = [&](const Span& span) { return glm::dot(span.middle() - first.from, first.normal()); };
        std::vector<Span> faces;
        for (const std::size_t index : grid.around(first.middle(), thickest_wall)) {
            Span& span = spans[index];
            const double aside = std::abs(glm::dot(span.middle() - first.middle(), first.direction()));
            const auto [shorter, longer] = std::minmax({span.length(), first.length()});
            if (!span.is_opening() || span.opening >= 0 || std::abs(cross(span.direction(), first.direction())) > 0.02 ||
                aside > 0.3 * shorter || longer > 2 * shorter)
                continue;
            span.opening = static_cast<int>(section.openings.size());
            faces.push_back(span);
            if (glm::dot(span.direction(), first.direction()) < 0) std::swap(faces.back().from, faces.back().to);
        }
        std::ranges::sort(faces, {}, offset_of);
        for (std::size_t i = 1; i < faces.size(); ++i) {
            jambs.push_back({faces[i - 1].from, faces[i].from});
            jambs.push_back({faces[i - 1].to, faces[i].to});
        }
        const Span& narrowest = *std::ranges::min_element(faces, {}, &Span::length);
        const double low = offset_of(faces.front());
        const double high = offset_of(faces.back());
        const dvec2 shift = first.normal() * ((low + high) / 2 - offset_of(narrowest));
        section.openings.push_back(
            {{narrowest.from + shift, narrowest.to + shift},
             static_cast<float>(high - low),
             std::ranges::find(faces, Span::Type::window, &Span::type) != faces.end()});
    }
    const auto is_new = [&](const Span& jamb) {
        return jamb.length() > touching && grid.around(jamb.middle(), touching).empty();
    };
    std::erase_if(jambs, [&](const Span& jamb) { return !is_new(jamb); });
    spans.insert(spans.end(), jambs.begin(), jambs.end());
}

/// Joins each loose end to another, or to the wall ahead: careless joints, and the holes of a scan.
void bridge_gaps(std::vector<Span>& spans) {
    constexpr double widest_crack = 0.45;
    const SpanGrid grid(spans);
    std::vector<SpanEnd> loose = ends_of(spans);
    std::erase_if(loose, [&](const SpanEnd& end) { return grid.around(end.at, touching).size() > 1; });
    std::vector<Span> points;
    points.reserve(loose.size());
    for (const SpanEnd& end : loose) points.push_back({end.at, end.at});
    const SpanGrid loose_grid(points);

    std::vector<Span> bridges;
    for (const SpanEnd& end : loose) {
        Span best{end.at, end.at + end.onward * widest_door};
        bool found = false;
        const auto offer = [&](dvec2 to) {
            const double distance = glm::distance(to, end.at);
            if (distance < touching || distance >= best.length() || glm::dot(to - end.at, end.onward) < -0.1 * distance)
                return;
            best.to = to;
            found = true;
        };
        for (const std::size_t other : loose_grid.around(end.at, widest_door)) offer(loose[other].at);
        for (const std::size_t other : grid.around(end.at, 0.15)) offer(spans[other].nearest(end.at));
        if (best.length() > widest_crack) best.type = Span::Type::floor_edge;
        if (found) bridges.push_back(best);
    }
    spans.insert(spans.end(), bridges.begin(), bridges.end());
}

}  // namespace

void close_openings(WallSection& section) {
    drop_loose_openings(section.spans);
    add_bare_doorways(section.spans);
    pair_faces(section);
    bridge_gaps(section.spans);
}

}  // namespace diorama::planning
