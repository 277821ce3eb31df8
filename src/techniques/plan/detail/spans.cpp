#include "techniques/plan/detail/spans.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace diorama::planning {

dvec2 Span::nearest(dvec2 point) const {
    const double square = glm::dot(to - from, to - from);
    return square > 0 ? glm::mix(from, to, std::clamp(glm::dot(point - from, to - from) / square, 0.0, 1.0))
                      : from;
}

std::uint64_t SpanGrid::key_of(glm::ivec2 cell) {
    return std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U | static_cast<std::uint32_t>(cell.y);
}

SpanGrid::SpanGrid(const std::vector<Span>& spans) : spans_(spans) {
    constexpr double most_entries = 200'000;
    double total = 0;
    for (const Span& span : spans) total += span.length();
    cell_ = std::max(cell_, total / most_entries);
    for (std::size_t index = 0; index < spans.size(); ++index) {
        const Span& span = spans[index];
        const int steps = static_cast<int>(2 * span.length() / cell_) + 1;
        for (int step = 0; step <= steps; ++step) {
            const dvec2 at = glm::mix(span.from, span.to, static_cast<double>(step) / steps);
            std::vector<std::size_t>& cell = cells_[key_of(glm::floor(at / cell_))];
            if (cell.empty() || cell.back() != index) cell.push_back(index);
        }
    }
}

std::vector<std::size_t> SpanGrid::around(dvec2 point, double radius) const {
    std::vector<std::size_t> found;
    const double reach = radius + cell_ / 4;  // Spans are entered at steps of half a cell.
    const glm::ivec2 low = glm::floor((point - reach) / cell_);
    const glm::ivec2 high = glm::floor((point + reach) / cell_);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const auto cell = cells_.find(key_of({x, y}));
            if (cell == cells_.end()) continue;
            for (const std::size_t index : cell->second) {
                if (glm::distance(spans_[index].nearest(point), point) <= radius) found.push_back(index);
            }
        }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

double SpanGrid::cast(dvec2 from, dvec2 direction, double reach) const {
    constexpr double graze = 0.002;
    double first = reach;
    const auto meet = [&](dvec2 point) {
        const double along = glm::dot(point - from, direction);
        if (along > graze) first = std::min(first, along);
    };
    for (const std::size_t index : around(from + direction * (reach / 2), reach / 2)) {
        const Span& span = spans_[index];
        const double start = cross(direction, span.from - from);
        const double end = cross(direction, span.to - from);
        if (std::abs(start) < graze) meet(span.from);
        if (std::abs(end) < graze) meet(span.to);
        if (start * end < 0 && std::abs(start - end) > graze)
            meet(glm::mix(span.from, span.to, start / (start - end)));
    }
    return first;
}

std::vector<Collinear> group_by_line(const std::vector<Span>& spans) {
    constexpr double tolerance = 0.0006;
    constexpr double bucket_angle = 0.01;
    constexpr dvec2 forward(0.9211, 0.3894);  // No wall is likely to lie just across it.
    std::vector<std::size_t> order(spans.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    // The longest set the lines, since their directions are the most exact.
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return -spans[index].length(); });
    std::vector<Collinear> lines;
    std::multimap<std::pair<int, double>, std::size_t> by_place;
    for (const std::size_t index : order) {
        const Span& span = spans[index];
        if (!(span.length() > 0)) break;
        const dvec2 direction = glm::dot(span.direction(), forward) < 0 ? -span.direction() : span.direction();
        const auto bucket = static_cast<int>(
            std::lround(std::atan2(cross(forward, direction), glm::dot(forward, direction)) / bucket_angle));
        const dvec2 place = span.from - spans[order.front()].from;
        const double offset = cross(direction, place);
        const double slack = 0.01 + glm::length(place) * std::min(2e-4 / span.length(), bucket_angle);
        std::size_t found = lines.size();
        for (int each = bucket - 1; each <= bucket + 1; ++each) {
            const auto end = by_place.upper_bound({each, offset + slack});
            for (auto entry = by_place.lower_bound({each, offset - slack}); entry != end; ++entry) {
                const Collinear& line = lines[entry->second];
                if (std::abs(cross(line.direction, span.from - line.origin)) < tolerance &&
                    std::abs(cross(line.direction, span.to - line.origin)) < tolerance)
                    found = std::min(found, entry->second);
            }
        }
        if (found == lines.size()) {
            by_place.emplace(std::pair(bucket, offset), found);
            lines.push_back({span.from, direction});
        }
        Collinear& line = lines[found];
        const double from = glm::dot(span.from - line.origin, line.direction);
        const double to = glm::dot(span.to - line.origin, line.direction);
        line.members.push_back({std::min(from, to), std::max(from, to), index});
    }
    for (Collinear& line : lines) std::ranges::stable_sort(line.members, {}, &Collinear::Member::from);
    return lines;
}

}  // namespace diorama::planning
