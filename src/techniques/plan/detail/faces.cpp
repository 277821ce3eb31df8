#include "techniques/plan/detail/faces.h"

#include <algorithm>
#include <cmath>

#include "techniques/geometry/detail/disjoint_sets.h"

namespace diorama::planning {
namespace {

// The sweep runs askew, so that no wall lies straight across it.
const dvec2 sweep_axis(std::cos(0.4137), std::sin(0.4137));
/// Segments are made this much longer, so that those that meet cross whatever the rounding.
constexpr double overshoot = 0.001;
constexpr double narrowest_leak = 0.0003;
constexpr std::size_t bucket_count = 512;
constexpr auto no_trapezoid = std::numeric_limits<std::size_t>::max();

dvec2 to_sweep(dvec2 point) {
    return {glm::dot(point, sweep_axis), cross(sweep_axis, point)};
}

}  // namespace

Arrangement::Arrangement(const std::vector<PlanSegment>& segments) : faces(1) {
    if (segments.empty()) return;
    dvec2 low = to_sweep(segments.front().from);
    dvec2 high = low;
    for (const PlanSegment& segment : segments) {
        const dvec2 more = segment.direction() * overshoot;
        Slope slope{to_sweep(segment.from - more), to_sweep(segment.to + more)};
        if (slope.from.x > slope.to.x) std::swap(slope.from, slope.to);
        slope.to.x = std::max(slope.to.x, slope.from.x + 1e-7);
        low = glm::min(low, glm::min(slope.from, slope.to) - 1.0);
        high = glm::max(high, glm::max(slope.from, slope.to) + 1.0);
        slopes_.push_back(slope);
    }
    slopes_.push_back({low, {high.x, low.y}});
    slopes_.push_back({{low.x, high.y}, high});
    sweep();
    gather_faces(segments);
}

/// Where a segment begins, ends or crosses another.
std::vector<double> Arrangement::events() const {
    constexpr std::size_t most_events = 400'000;
    std::vector<Slope> sorted = slopes_;
    std::ranges::sort(sorted, {}, [](const Slope& slope) { return slope.from.x; });
    std::vector<double> xs;
    for (auto one = sorted.begin(); one != sorted.end(); ++one) {
        xs.insert(xs.end(), {one->from.x, one->to.x});
        for (auto other = one + 1;
             other != sorted.end() && other->from.x < one->to.x && xs.size() < most_events; ++other) {
            const double right = std::min(one->to.x, other->to.x);
            const double before = one->y_at(other->from.x) - other->from.y;
            const double after = one->y_at(right) - other->y_at(right);
            if (before * after < 0) xs.push_back(glm::mix(other->from.x, right, before / (before - after)));
        }
    }
    std::ranges::sort(xs);
    xs.erase(std::unique(xs.begin(), xs.end(), [](double a, double b) { return b - a < 1e-9; }), xs.end());
    return xs;
}

void Arrangement::sweep() {
    std::vector<std::size_t> waiting(slopes_.size());
    std::iota(waiting.begin(), waiting.end(), std::size_t{0});
    std::ranges::stable_sort(waiting, {}, [&](std::size_t index) { return -slopes_[index].from.x; });
    std::vector<std::pair<double, std::size_t>> active;
    std::vector<std::size_t> over(slopes_.size(), no_trapezoid);  // The latest on top of each segment.
    std::vector<std::size_t> before;
    std::vector<std::size_t> now;
    std::vector<std::pair<std::size_t, std::size_t>> joined;
    const std::vector<double> xs = events();
    for (std::size_t slab = 1; slab < xs.size(); ++slab) {
        const double left = xs[slab - 1];
        const double middle = (left + xs[slab]) / 2;
        for (; !waiting.empty() && slopes_[waiting.back()].from.x < middle; waiting.pop_back())
            active.emplace_back(0, waiting.back());
        std::erase_if(active, [&](const auto& entry) { return slopes_[entry.second].to.x < middle; });
        // They are nearly in order already.
        for (std::size_t i = 0; i < active.size(); ++i) {
            active[i].first = slopes_[active[i].second].y_at(middle);
            for (std::size_t j = i; j > 0 && active[j].first < active[j - 1].first - 1e-10; --j)
                std::swap(active[j], active[j - 1]);
        }
        const std::size_t first_new = trapezoids_.size();
        now.clear();
        for (std::size_t i = 1; i < active.size(); ++i) {
            std::size_t& open = over[active[i - 1].second];
            if (open == no_trapezoid || trapezoids_[open].above != active[i].second ||
                trapezoids_[open].right != left) {
                open = trapezoids_.size();
                trapezoids_.push_back({active[i - 1].second, active[i].second, left});
            }
            trapezoids_[open].right = xs[slab];
            now.push_back(open);
        }
        for (const std::size_t ended : before) {
            const Trapezoid& old = trapezoids_[ended];
            for (std::size_t begun = first_new; old.right == left && begun < trapezoids_.size(); ++begun) {
                const Trapezoid& next = trapezoids_[begun];
                const double top = std::min(slopes_[old.above].y_at(left), slopes_[next.above].y_at(left));
                const double bottom = std::max(slopes_[old.below].y_at(left), slopes_[next.below].y_at(left));
                if (top - bottom > narrowest_leak) joined.emplace_back(begun, ended);
            }
        }
        before.swap(now);
    }
    DisjointSets sets(trapezoids_.size());
    for (const auto& [one, other] : joined) sets.join(one, other);
    std::vector<std::size_t> face_of(trapezoids_.size(), no_trapezoid);
    face_of[sets.root(0)] = 0;
    for (std::size_t index = 0; index < trapezoids_.size(); ++index) {
        std::size_t& face = face_of[sets.root(index)];
        if (face == no_trapezoid) {
            face = faces.size();
            faces.emplace_back();
        }
        trapezoids_[index].face = face;
    }
}

void Arrangement::gather_faces(const std::vector<PlanSegment>& segments) {
    // From left to right, as they were made.
    std::vector<std::vector<const Trapezoid*>> over(slopes_.size());
    std::vector<std::vector<const Trapezoid*>> under(slopes_.size());
    buckets_.resize(bucket_count);
    for (std::size_t index = 0; index < trapezoids_.size(); ++index) {
        const Trapezoid& each = trapezoids_[index];
        over[each.below].push_back(&each);
        under[each.above].push_back(&each);
        const double middle = (each.left + each.right) / 2;
        const double area =
            (each.right - each.left) * (slopes_[each.above].y_at(middle) - slopes_[each.below].y_at(middle));
        if (each.face == 0 || area < 1e-9) continue;
        faces[each.face].area += area;
        faces[each.face].quads.push_back({point_on(each.below, each.left), point_on(each.below, each.right),
                                          point_on(each.above, each.right), point_on(each.above, each.left)});
        for (std::size_t bucket = bucket_of(each.left); bucket <= bucket_of(each.right); ++bucket)
            buckets_[bucket].push_back(index);
    }
    for (std::size_t index = 0; index < segments.size(); ++index) {
        const auto [start, end] =
            std::minmax({to_sweep(segments[index].from).x, to_sweep(segments[index].to).x});
        for (std::size_t i = 0, j = 0; i < over[index].size() && j < under[index].size();) {
            const Trapezoid& top = *over[index][i];
            const Trapezoid& bottom = *under[index][j];
            ++(top.right < bottom.right ? i : j);
            // An overshoot that sticks out into a face is no border of it.
            const bool is_within = top.face == bottom.face;
            const double left = std::max({top.left, bottom.left, is_within ? start : top.left});
            const double right = std::min({top.right, bottom.right, is_within ? end : top.right});
            if (right - left < 1e-7) continue;
            PlanSegment segment{point_on(index, left), point_on(index, right), segments[index].type,
                                segments[index].opening};
            faces[top.face].borders.push_back({segment, bottom.face});
            std::swap(segment.from, segment.to);
            faces[bottom.face].borders.push_back({segment, top.face});
        }
    }
}

dvec2 Arrangement::point_on(std::size_t slope, double x) const {
    return sweep_axis * x + dvec2(-sweep_axis.y, sweep_axis.x) * slopes_[slope].y_at(x);
}

std::size_t Arrangement::bucket_of(double x) const {
    const Slope& all = slopes_.back();
    return static_cast<std::size_t>(std::clamp((x - all.from.x) / (all.to.x - all.from.x), 0.0, 1.0) *
                                    (bucket_count - 1));
}

std::size_t Arrangement::face_at(dvec2 point) const {
    if (buckets_.empty()) return 0;
    const dvec2 at = to_sweep(point);
    for (const std::size_t index : buckets_[bucket_of(at.x)]) {
        const Trapezoid& each = trapezoids_[index];
        if (at.x >= each.left && at.x <= each.right && at.y >= slopes_[each.below].y_at(at.x) &&
            at.y <= slopes_[each.above].y_at(at.x))
            return each.face;
    }
    return 0;
}

}  // namespace diorama::planning
