#include "techniques/geometry/detail/triangulate.h"

#include <algorithm>
#include <array>
#include <functional>
#include <queue>
#include <tuple>

namespace diorama {
namespace {

using glm::dvec2;

double left_turn(dvec2 a, dvec2 b, dvec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Anticlockwise, in the axis plane where the polygon is largest. Dropping an axis adds no rounding.
std::vector<dvec2> flattened_outline(std::span<const dvec3> corners) {
    dvec3 normal{0};
    for (std::size_t i = 2; i < corners.size(); ++i) {
        normal += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    }
    const dvec3 weight = glm::abs(normal);
    const int dropped = weight.x > weight.y && weight.x > weight.z ? 0 : weight.y > weight.z ? 1 : 2;
    const int across = (dropped + (normal[dropped] < 0 ? 2 : 1)) % 3;
    const int along = 3 - dropped - across;

    std::vector<dvec2> outline;
    outline.reserve(corners.size());
    for (const dvec3& corner : corners) {
        outline.emplace_back(corner[across] - corners[0][across], corner[along] - corners[0][along]);
    }
    return outline;
}

/// An anticlockwise triangle with a margin around it.
class EarRegion {
public:
    EarRegion(dvec2 a, dvec2 b, dvec2 c, double margin)
        : corners_{a, b, c},
          slack_{margin * glm::distance(a, b), margin * glm::distance(b, c), margin * glm::distance(c, a)},
          low_(glm::min(a, glm::min(b, c)) - margin),
          high_(glm::max(a, glm::max(b, c)) + margin) {}

    bool touches(dvec2 low, dvec2 high) const {
        if (low.x > high_.x || low.y > high_.y || high.x < low_.x || high.y < low_.y) return false;
        for (std::size_t i = 0; i < 3; ++i) {
            const dvec2 from = corners_[i];
            const dvec2 to = corners_[(i + 1) % 3];
            const dvec2 leftmost(to.y > from.y ? low.x : high.x, to.x > from.x ? high.y : low.y);
            if (left_turn(from, to, leftmost) < -slack_[i]) return false;
        }
        return true;
    }

    /// A second visit to one of its own corners, as at each end of a keyhole, is not in the way.
    bool is_blocked_by(dvec2 point) const {
        return touches(point, point) && std::ranges::find(corners_, point) == corners_.end();
    }

private:
    std::array<dvec2, 3> corners_;
    std::array<double, 3> slack_;
    dvec2 low_;
    dvec2 high_;
};

/// Points that can be switched off. The node of a range of slots is its middle slot.
class BlockerTree {
public:
    explicit BlockerTree(std::span<const dvec2> points) : nodes_(points.size()), slot_of_(points.size()) {
        for (std::uint32_t i = 0; i < points.size(); ++i) nodes_[i] = {.point = points[i], .corner = i};
        build(0, nodes_.size());
    }

    void set_active(std::uint32_t corner, bool active) {
        const std::size_t slot = slot_of_[corner];
        if (nodes_[slot].active == active) return;
        nodes_[slot].active = active;
        for (std::size_t begin = 0, end = nodes_.size();;) {
            const std::size_t middle = (begin + end) / 2;
            nodes_[middle].active_below += active ? 1 : -1;
            if (middle == slot) return;
            if (slot < middle) end = middle;
            if (slot > middle) begin = middle + 1;
        }
    }

    bool blocks(const EarRegion& ear) { return search(ear, 0, nodes_.size()); }
    std::size_t steps_taken() const { return steps_; }

private:
    struct Node {
        dvec2 point{0};
        dvec2 low{0};
        dvec2 high{0};
        std::uint32_t corner = 0;
        int active_below = 0;  ///< Itself included.
        bool active = false;
    };

    void build(std::size_t begin, std::size_t end) {
        if (begin == end) return;
        dvec2 low = nodes_[begin].point;
        dvec2 high = low;
        for (std::size_t i = begin; i < end; ++i) {
            low = glm::min(low, nodes_[i].point);
            high = glm::max(high, nodes_[i].point);
        }
        const int axis = high.x - low.x > high.y - low.y ? 0 : 1;
        const std::size_t middle = (begin + end) / 2;
        std::nth_element(nodes_.data() + begin, nodes_.data() + middle, nodes_.data() + end,
                         [axis](const Node& a, const Node& b) { return a.point[axis] < b.point[axis]; });
        nodes_[middle].low = low;
        nodes_[middle].high = high;
        slot_of_[nodes_[middle].corner] = static_cast<std::uint32_t>(middle);
        build(begin, middle);
        build(middle + 1, end);
    }

    bool search(const EarRegion& ear, std::size_t begin, std::size_t end) {
        if (begin == end) return false;
        ++steps_;
        const std::size_t middle = (begin + end) / 2;
        const Node& node = nodes_[middle];
        if (node.active_below == 0 || !ear.touches(node.low, node.high)) return false;
        return (node.active && ear.is_blocked_by(node.point)) || search(ear, begin, middle) ||
               search(ear, middle + 1, end);
    }

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> slot_of_;
    std::size_t steps_ = 0;
};

class EarClipper {
public:
    EarClipper(std::vector<dvec2> outline, std::vector<std::uint32_t>& indices)
        : points_(std::move(outline)),
          blockers_(points_),
          ring_(points_.size()),
          remaining_(static_cast<std::uint32_t>(points_.size())),
          indices_(indices) {
        for (std::uint32_t i = 0; i < remaining_; ++i) {
            ring_[i] = {.before = (i + remaining_ - 1) % remaining_, .after = (i + 1) % remaining_};
            // Files round their numbers, so a hole that touches the outline may poke through it.
            margin_ = std::max(margin_, 1e-6 * glm::length(points_[i]));
        }
        for (std::uint32_t i = 0; i < remaining_; ++i) blockers_.set_active(i, turn_at(i) <= 0);
    }

    void clip_all() {
        while (remaining_ > 2) {
            const std::uint32_t at_start = remaining_;
            for (std::uint32_t i = 0, corner = any_corner_; i < at_start; ++i, corner = ring_[corner].after) {
                offer(corner);
            }
            while (!offers_.empty() && remaining_ > 2) {
                const Offer best = offers_.top();
                offers_.pop();
                if (best.version == ring_[best.corner].version && is_ear(best.corner)) clip(best.corner);
            }
            rescan_steps_ += at_start;
            if (remaining_ < at_start) continue;
            forced_ = margin_ == 0;
            margin_ = 0;
        }
    }

private:
    struct Link {
        std::uint32_t before = 0;
        std::uint32_t after = 0;
        std::uint32_t version = 0;  ///< Older offers of this corner are void.
    };

    struct Offer {
        int rank = 0;
        double cut_squared = 0;
        std::uint32_t corner = 0;
        std::uint32_t version = 0;

        bool operator>(const Offer& other) const {
            return std::tie(rank, cut_squared, corner) >
                   std::tie(other.rank, other.cut_squared, other.corner);
        }
    };

    double turn_at(std::uint32_t corner) const {
        return left_turn(points_[ring_[corner].before], points_[corner], points_[ring_[corner].after]);
    }

    /// It repeats a neighbour, or the outline doubles back at it. Clipping it changes no area.
    bool is_spike(std::uint32_t corner) const {
        const dvec2 point = points_[corner];
        return turn_at(corner) == 0 &&
               glm::dot(points_[ring_[corner].before] - point, points_[ring_[corner].after] - point) >= 0;
    }

    void offer(std::uint32_t corner) {
        Link& link = ring_[corner];
        const dvec2 cut = points_[link.after] - points_[link.before];
        const int rank = is_spike(corner) ? 0 : turn_at(corner) > 0 ? 1 : 2;
        ++link.version;
        if (rank < 2 || forced_) offers_.push({rank, glm::dot(cut, cut), corner, link.version});
    }

    bool is_ear(std::uint32_t corner) {
        // Far more than a true polygon needs; one that crosses itself everywhere would take quadratic time.
        constexpr std::size_t steps_per_corner = 4000;
        forced_ = forced_ || blockers_.steps_taken() + rescan_steps_ > steps_per_corner * points_.size();
        if (forced_ || is_spike(corner)) return true;
        const Link& link = ring_[corner];
        return !blockers_.blocks({points_[link.before], points_[corner], points_[link.after], margin_});
    }

    void clip(std::uint32_t corner) {
        const Link link = ring_[corner];
        indices_.insert(indices_.end(), {link.before, corner, link.after});
        ring_[link.before].after = link.after;
        ring_[link.after].before = link.before;
        blockers_.set_active(corner, false);
        any_corner_ = link.after;
        --remaining_;
        for (const std::uint32_t neighbour : {link.before, link.after}) {
            blockers_.set_active(neighbour, turn_at(neighbour) <= 0);
            offer(neighbour);
        }
    }

    std::vector<dvec2> points_;
    BlockerTree blockers_;  ///< The corners that are not convex: if any corner is in an ear, one of these is.
    std::vector<Link> ring_;
    std::uint32_t remaining_;
    std::vector<std::uint32_t>& indices_;
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers_;
    std::uint32_t any_corner_ = 0;
    std::size_t rescan_steps_ = 0;
    double margin_ = 0;
    bool forced_ = false;  ///< No true ear is left, so any corner will do.
};

}  // namespace

void triangulate(std::span<const dvec3> corners, std::vector<std::uint32_t>& indices) {
    if (corners.size() == 3) {
        indices.insert(indices.end(), {0, 1, 2});
    } else if (corners.size() == 4) {
        // How well the two halves face the same way, for the cut from corner `i` to the one opposite.
        const auto agreement = [&](std::size_t i) {
            const dvec3 cut = corners[i + 2] - corners[i];
            return glm::dot(glm::cross(corners[i + 1] - corners[i], cut),
                            glm::cross(cut, corners[(i + 3) % 4] - corners[i]));
        };
        const std::uint32_t i = agreement(0) > 0 || agreement(0) >= agreement(1) ? 0 : 1;
        indices.insert(indices.end(), {i, i + 1, i + 2, i, i + 2, (i + 3) % 4});
    } else if (corners.size() > 4) {
        EarClipper(flattened_outline(corners), indices).clip_all();
    }
}

}  // namespace diorama
