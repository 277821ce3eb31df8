#include "techniques/plan/detail/segments.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace diorama::planning {

dvec2 PlanSegment::nearest(dvec2 point) const {
    const double square = glm::dot(to - from, to - from);
    return square > 0 ? glm::mix(from, to, std::clamp(glm::dot(point - from, to - from) / square, 0.0, 1.0))
                      : from;
}

std::uint64_t SegmentGrid::key_of(glm::ivec2 cell) {
    return std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U | static_cast<std::uint32_t>(cell.y);
}

SegmentGrid::SegmentGrid(const std::vector<PlanSegment>& segments) : segments_(segments) {
    constexpr double most_entries = 200'000;
    double total = 0;
    for (const PlanSegment& segment : segments) total += segment.length();
    cell_ = std::max(cell_, total / most_entries);
    for (std::size_t index = 0; index < segments.size(); ++index) {
        const PlanSegment& segment = segments[index];
        const int steps = static_cast<int>(2 * segment.length() / cell_) + 1;
        for (int step = 0; step <= steps; ++step) {
            const dvec2 at = glm::mix(segment.from, segment.to, static_cast<double>(step) / steps);
            std::vector<std::size_t>& cell = cells_[key_of(glm::floor(at / cell_))];
            if (cell.empty() || cell.back() != index) cell.push_back(index);
        }
    }
}

std::vector<std::size_t> SegmentGrid::around(dvec2 point, double radius) const {
    std::vector<std::size_t> found;
    const double reach = radius + cell_ / 4;  // Segments are entered at steps of half a cell.
    const glm::ivec2 low = glm::floor((point - reach) / cell_);
    const glm::ivec2 high = glm::floor((point + reach) / cell_);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const auto cell = cells_.find(key_of({x, y}));
            if (cell == cells_.end()) continue;
            for (const std::size_t index : cell->second) {
                if (glm::distance(segments_[index].nearest(point), point) <= radius) found.push_back(index);
            }
        }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

double SegmentGrid::cast(dvec2 from, dvec2 direction, double reach) const {
    constexpr double graze = 0.002;
    double first = reach;
    const auto meet = [&](dvec2 point) {
        const double along = glm::dot(point - from, direction);
        if (along > graze) first = std::min(first, along);
    };
    for (const std::size_t index : around(from + direction * (reach / 2), reach / 2)) {
        const PlanSegment& segment = segments_[index];
        const double start = cross(direction, segment.from - from);
        const double end = cross(direction, segment.to - from);
        if (std::abs(start) < graze) meet(segment.from);
        if (std::abs(end) < graze) meet(segment.to);
        if (start * end < 0 && std::abs(start - end) > graze)
            meet(glm::mix(segment.from, segment.to, start / (start - end)));
    }
    return first;
}

std::vector<Collinear> group_by_line(const std::vector<PlanSegment>& segments) {
    constexpr double tolerance = 0.0006;
    constexpr double bucket_angle = 0.01;
    constexpr dvec2 forward(0.9211, 0.3894);  // No wall is likely to lie just across it.
    std::vector<std::size_t> order(segments.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    // The longest set the lines, since their directions are the most exact.
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return -segments[index].length(); });
    std::vector<Collinear> lines;
    std::multimap<std::pair<int, double>, std::size_t> by_place;
    for (const std::size_t index : order) {
        const PlanSegment& segment = segments[index];
        if (!(segment.length() > 0)) break;
        const dvec2 direction =
            glm::dot(segment.direction(), forward) < 0 ? -segment.direction() : segment.direction();
        const auto bucket = static_cast<int>(
            std::lround(std::atan2(cross(forward, direction), glm::dot(forward, direction)) / bucket_angle));
        const dvec2 place = segment.from - segments[order.front()].from;
        const double offset = cross(direction, place);
        const double slack = 0.01 + glm::length(place) * std::min(2e-4 / segment.length(), bucket_angle);
        std::size_t found = lines.size();
        for (int each = bucket - 1; each <= bucket + 1; ++each) {
            const auto end = by_place.upper_bound({each, offset + slack});
            for (auto entry = by_place.lower_bound({each, offset - slack}); entry != end; ++entry) {
                const Collinear& line = lines[entry->second];
                if (std::abs(cross(line.direction, segment.from - line.origin)) < tolerance &&
                    std::abs(cross(line.direction, segment.to - line.origin)) < tolerance)
                    found = std::min(found, entry->second);
            }
        }
        if (found == lines.size()) {
            by_place.emplace(std::pair(bucket, offset), found);
            lines.push_back({segment.from, direction});
        }
        Collinear& line = lines[found];
        const double from = glm::dot(segment.from - line.origin, line.direction);
        const double to = glm::dot(segment.to - line.origin, line.direction);
        line.members.push_back({std::min(from, to), std::max(from, to), index});
    }
    for (Collinear& line : lines) std::ranges::stable_sort(line.members, {}, &Collinear::Member::from);
    return lines;
}

}  // namespace diorama::planning
