#include "techniques/geometry/detail/bvh.h"

#include <algorithm>
#include <bit>

namespace diorama {
namespace {

/// Far outside any room, yet a float can hold its square.
constexpr float beyond_all = 1e18F;

}  // namespace

class Bvh::Builder {
public:
    explicit Builder(Bvh& tree) : tree_(tree) {
        const std::size_t count = tree.mesh_.triangle_count();
        all_.reserve(count);
        for (std::uint32_t i = 0; i < count; ++i)
            all_.push_back({tree.mesh_.triangle(i).bounds().center(), i});
        tree.nodes_.reserve(count * 5 / 8);
        add_node(all_);
        tree.order_.reserve(count);
        for (const Centered& one : all_) tree.order_.push_back(one.triangle);
    }

private:
    struct Centered {
        vec3 center;
        std::uint32_t triangle;
    };

    /// Moves the upper side to the front, and gives its size. Neither side has less than a third.
    static std::size_t split_at_mean(std::span<Centered> all) {
        vec3 mean(0);
        for (const Centered& one : all) mean += one.center;
        mean *= 1 / static_cast<float>(all.size());
        vec3 spread(0);
        for (const Centered& one : all) spread += (one.center - mean) * (one.center - mean);
        spread *= 1 / (static_cast<float>(all.size()) - 1);
        const int axis = spread.x < spread.y ? (spread.y < spread.z ? 2 : 1) : (spread.x < spread.z ? 2 : 0);

        const float middle = mean[axis];
        std::size_t upper = 0;
        for (std::size_t i = 0; i < all.size(); ++i) {
            const bool above = all[i].center[axis] > middle;
            std::swap(all[i], all[above ? upper : i]);  // A branch here would be mispredicted half the time.
            upper += above;
        }
        const std::size_t third = all.size() / 3;
        return upper <= third || upper + third + 1 >= all.size() ? all.size() / 2 : upper;
    }

    /// Gives its bounds.
    Aabb add_node(std::span<Centered> held) {
        // The largest subset is split until there are four, but one that fits a node is left to fill it.
        std::array<std::span<Centered>, 4> subsets{held};
        const std::size_t most_left_whole = held.size() > subsets.size() ? subsets.size() : 1;
        for (auto end = subsets.begin() + 1; end != subsets.end(); ++end) {
            const auto largest =
                std::ranges::max_element(subsets.begin(), end, {}, &std::span<Centered>::size);
            if (largest->size() <= most_left_whole) break;
            const std::size_t upper = split_at_mean(*largest);
            std::copy_backward(largest + 1, end, end + 1);
            largest[1] = largest->subspan(upper);
            largest[0] = largest->first(upper);
        }

        const std::size_t index = tree_.nodes_.size();
        tree_.nodes_.emplace_back();
        std::array<std::uint32_t, 4> children{};
        std::array<Aabb, 4> boxes;
        Aabb whole;
        for (std::size_t i = 0; i < subsets.size(); ++i) {
            if (subsets[i].empty()) {
                boxes[i] = {vec3(beyond_all), vec3(beyond_all)};
                continue;
            }
            if (subsets[i].size() == 1) {
                children[i] = leaf | static_cast<std::uint32_t>(subsets[i].data() - all_.data());
                boxes[i] = tree_.mesh_.triangle(subsets[i].front().triangle).bounds();
            } else {
                children[i] = static_cast<std::uint32_t>(tree_.nodes_.size());
                boxes[i] = add_node(subsets[i]);
            }
            whole.add(boxes[i]);
        }
        tree_.nodes_[index] = {Vec3x4::of(boxes[0].min, boxes[1].min, boxes[2].min, boxes[3].min),
                               Vec3x4::of(boxes[0].max, boxes[1].max, boxes[2].max, boxes[3].max), children};
        return whole;
    }

    Bvh& tree_;
    std::vector<Centered> all_;
};

/// A moving capsule, as the box round its axis with rounded edges: the very same, where it is upright.
class Bvh::Approach {
public:
    explicit Approach(const Reach& reach)
        : min_(Vec3x4::all(glm::min(reach.shape.a, reach.shape.b))),
          max_(Vec3x4::all(glm::max(reach.shape.a, reach.shape.b))),
          displacement_(Vec3x4::all(reach.displacement)),
          radius_(reach.safe_radius()),
          reach_(reach) {}

    /// True only if the triangle is not met within `limit`. It tries one axis, from the triangle's middle to
    /// where the capsule ends up, which for the small triangles of a scan is nearly the best.
    bool misses(const Triangle& triangle, float limit) const {
        const vec3 middle = (triangle.a + triangle.b + triangle.c) * (1.0F / 3);
        const vec3 move = reach_.displacement * limit;
        const vec3 end = reach_.shape.a - middle + move;
        const vec3 along = reach_.shape.b - reach_.shape.a;
        const vec3 axis =
            end +
            along * std::clamp(-glm::dot(end, along) / std::max(glm::dot(along, along), 1e-20F), 0.0F, 1.0F);
        const float capsule = glm::dot(axis, end) + std::min(glm::dot(axis, along), 0.0F) -
                              std::max(glm::dot(axis, move), 0.0F);
        const float corner =
            std::max(glm::dot(axis, triangle.a - middle),
                     std::max(glm::dot(axis, triangle.b - middle), glm::dot(axis, triangle.c - middle)));
        // The second term is for the rounding of a triangle that is far larger than the capsule.
        return capsule - corner >
               glm::length(axis) * (radius_ + 4 * rounding_near(glm::abs(triangle.a - middle) +
                                                                glm::abs(triangle.b - middle)));
    }

    /// For each box, a fraction of the move before which it is not touched. The gap is a convex function of
    /// the fraction, so Newton's method stays short of the contact however soon it is stopped.
    Float4 earliest(const Node& node, float limit) const {
        const Vec3x4 ahead = node.min - max_;
        const Vec3x4 behind = node.max - min_;
        Float4 fraction = 0;
        for (int round = 0; round < 3; ++round) {
            const Vec3x4 moved = displacement_ * fraction;
            const Vec3x4 way{max(ahead.x - moved.x, 0) + min(behind.x - moved.x, 0),
                             max(ahead.y - moved.y, 0) + min(behind.y - moved.y, 0),
                             max(ahead.z - moved.z, 0) + min(behind.z - moved.z, 0)};
            const Float4 distance = sqrt(dot(way, way));
            const Float4 gap = max(distance - radius_, 0);
            fraction = min(fraction + gap * distance / max(dot(way, displacement_), 1e-20F), 2);
            if ((at_most(fraction, limit) & ~at_most(gap, 0)) == 0) break;
        }
        return fraction;
    }

private:
    Vec3x4 min_;
    Vec3x4 max_;
    Vec3x4 displacement_;
    float radius_;
    const Reach& reach_;
};

struct Bvh::FirstHit {
    float fraction = 1;
    std::optional<std::uint32_t> child;
};

Bvh::Bvh(MeshView mesh) : mesh_(mesh) {
    const Builder builder(*this);
}

/// `meets` gives a bit for each box of a node.
template <typename Meets>
void Bvh::collect(const Node& node, const Meets& meets, std::vector<Triangle>& out) const {
    for (unsigned met = meets(node); met != 0; met &= met - 1) {
        const std::uint32_t child = node.children[std::countr_zero(met)];
        if (child >= leaf) {
            out.push_back(triangle_at(child));
        } else if (child != 0) {
            collect(nodes_[child], meets, out);
        }
    }
}

void Bvh::find(const Aabb& box, std::vector<Triangle>& out) const {
    const Vec3x4 low = Vec3x4::all(box.min);
    const Vec3x4 high = Vec3x4::all(box.max);
    collect(
        nodes_.front(), [&](const Node& node) { return at_most(node.min, high) & at_most(low, node.max); },
        out);
}

void Bvh::find_along(vec3 from, vec3 to, std::vector<Triangle>& out) const {
    // Without padding a ray could slip between the flat bounds of two triangles.
    const float padding = 1e-3F + rounding_near(glm::abs(from) + glm::abs(to));
    const Vec3x4 low = Vec3x4::all(from - padding);
    const Vec3x4 high = Vec3x4::all(from + padding);
    const Vec3x4 pace = Vec3x4::all(glm::clamp(1.0F / (to - from), -beyond_all, beyond_all));
    const auto meets = [&](const Node& node) {
        const Vec3x4 a = node.min - high;
        const Vec3x4 b = node.max - low;
        const Vec3x4 one{a.x * pace.x, a.y * pace.y, a.z * pace.z};
        const Vec3x4 other{b.x * pace.x, b.y * pace.y, b.z * pace.z};
        const Float4 enter = max(max(min(one.x, other.x), min(one.y, other.y)), max(min(one.z, other.z), 0));
        const Float4 leave = min(min(max(one.x, other.x), max(one.y, other.y)), min(max(one.z, other.z), 1));
        return at_most(enter, leave);
    };
    collect(nodes_.front(), meets, out);
}

void Bvh::find(const Reach& reach, std::vector<Triangle>& out) const {
    const Approach approach(reach);
    if (reach.first_only) {
        FirstHit first;
        find_first(nodes_.front(), reach, approach, first);
        if (first.child) out.push_back(triangle_at(*first.child));
        return;
    }
    const auto known = std::ssize(out);
    collect(
        nodes_.front(), [&](const Node& node) { return at_most(approach.earliest(node, 1), 1); }, out);
    const auto missed = [&](const Triangle& triangle) { return approach.misses(triangle, 1); };
    out.erase(std::remove_if(out.begin() + known, out.end(), missed), out.end());
}

/// Nearest first, so that an early hit rules out most of the rest.
void Bvh::find_first(const Node& node, const Reach& reach, const Approach& approach, FirstHit& first) const {
    const Float4 lanes = approach.earliest(node, first.fraction);
    const std::array<float, 4> earliest = lanes.values();
    for (unsigned left = at_most(lanes, first.fraction); left != 0; left &= at_most(lanes, first.fraction)) {
        int nearest = std::countr_zero(left);
        for (unsigned others = left & (left - 1); others != 0; others &= others - 1) {
            if (earliest[std::countr_zero(others)] < earliest[nearest]) nearest = std::countr_zero(others);
        }
        left &= ~(1U << nearest);
        const std::uint32_t child = node.children[nearest];
        if (child >= leaf) {
            const Triangle triangle = triangle_at(child);
            if (approach.misses(triangle, first.fraction)) continue;
            const auto hit = sweep(reach.shape, reach.displacement, triangle, first.fraction);
            if (hit && (!first.child || hit->fraction < first.fraction || child < *first.child))
                first = {hit->fraction, child};
        } else if (child != 0) {
            find_first(nodes_[child], reach, approach, first);
        }
    }
}

}  // namespace diorama
