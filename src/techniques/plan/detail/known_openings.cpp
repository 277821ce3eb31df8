#include "techniques/plan/detail/known_openings.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace diorama::planning {
namespace {

/// Leaves what lies outside the opening. A segment that only passes through it stays whole.
void clear_opening(std::vector<PlanSegment>& segments, const PlanOpening& opening) {
    constexpr float margin = 0.002F;
    const PlanSegment middle{opening.line.from, opening.line.to};
    const double width = middle.length();
    const dvec2 direction = middle.direction();
    const auto along = [&](dvec2 point) { return glm::dot(point - middle.from, direction); };
    const auto is_in_wall = [&](dvec2 point) {
        return std::abs(cross(direction, point - middle.from)) <= opening.thickness / 2 + margin;
    };
    for (PlanSegment segment : std::exchange(segments, {})) {
        const double first = std::min(along(segment.from), along(segment.to));
        const double last = std::max(along(segment.from), along(segment.to));
        if (!is_in_wall(segment.from) || !is_in_wall(segment.to) || last < -margin ||
            first > width + margin) {
            segments.push_back(segment);
            continue;
        }
        if (along(segment.from) > along(segment.to)) std::swap(segment.from, segment.to);
        const auto at = [&](double distance) {
            return glm::mix(segment.from, segment.to,
                            std::clamp((distance - first) / (last - first), 0.0, 1.0));
        };
        if (first < -margin && last > first) segments.push_back({segment.from, at(0), segment.type});
        if (last > width + margin && last > first) segments.push_back({at(width), segment.to, segment.type});
    }
}

}  // namespace

void add_known_openings(WallSection& section, std::span<const PlanOpening> known) {
    assert(section.openings.empty());
    for (std::size_t index = 0; index < known.size(); ++index) {
        const PlanOpening& opening = known[index];
        assert(opening.line.length() > 0 && opening.thickness > 0);
        clear_opening(section.segments, opening);
        std::vector<PlanSegment> parts{{opening.line.from, opening.line.to}};
        for (const PlanOpening& earlier : known.first(index)) clear_opening(parts, earlier);
        for (const PlanSegment& part : parts)
            section.openings.push_back({{part.from, part.to}, opening.thickness, opening.is_window});
    }
    section.known_count = section.openings.size();
    for (int index = 0; index < std::ssize(section.openings); ++index) {
        const PlanOpening& opening = section.openings[index];
        const PlanSegment middle{opening.line.from, opening.line.to};
        const dvec2 aside = middle.normal() * (opening.thickness / 2.0);
        const auto type = opening.is_window ? PlanSegment::Type::window : PlanSegment::Type::doorway;
        section.segments.insert(section.segments.end(),
                                {{middle.from - aside, middle.to - aside, type, index},
                                 {middle.from + aside, middle.to + aside, type, index},
                                 {middle.from - aside, middle.from + aside},
                                 {middle.to - aside, middle.to + aside}});
    }
}

}  // namespace diorama::planning
