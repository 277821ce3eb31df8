#include "techniques/room/detail/facets.h"

#include <algorithm>
#include <complex>
#include <numeric>

namespace diorama::surveying {
namespace {

/// Odd, so that it does not fall in step with the two triangles of a quad.
std::size_t stride_for(std::size_t count, std::size_t samples) {
    return (count / samples) | 1U;
}

/// Walls at right angles agree when their headings are multiplied by four.
class HeadingHistogram {
public:
    static constexpr int bins = 360;  ///< A quarter of a degree each.

    void add(vec3 normal, double weight) {
        std::complex<double> heading(normal.x, -normal.z);
        heading *= heading;
        heading *= heading / std::norm(heading);
        const auto bin = std::lround(std::arg(heading) / glm::two_pi<double>() * bins);
        sums_[static_cast<std::size_t>((bin + bins) % bins)] += heading * weight;
        total_ += weight;
    }
    /// The sum over the window of `2 * half_width + 1` bins that holds the most.
    std::complex<double> peak(int half_width) const {
        std::complex<double> best;
        for (int middle = 0; middle < bins; ++middle) {
            std::complex<double> sum;
            for (int bin = middle - half_width; bin <= middle + half_width; ++bin) {
                sum += sums_[static_cast<std::size_t>((bin + bins) % bins)];
            }
            if (std::norm(sum) > std::norm(best)) best = sum;
        }
        return best;
    }
    std::complex<double> sum() const {
        return std::accumulate(sums_.begin(), sums_.end(), std::complex<double>());
    }
    double total() const { return total_; }

private:
    std::array<std::complex<double>, bins> sums_{};
    double total_ = 0;
};

/// Facets that follow one another along an axis with no gap.
struct Cluster {
    Aabb box;
    double area = 0;
};

std::vector<Cluster> clusters_along(std::span<const Facet> facets, int axis) {
    std::vector<Cluster> singles;
    singles.reserve(facets.size());
    for (const Facet& facet : facets) singles.push_back({facet.triangle.bounds(), facet.area});
    std::ranges::sort(singles, {}, [axis](const Cluster& single) { return single.box.min[axis]; });
    std::vector<Cluster> clusters;
    for (const Cluster& single : singles) {
        if (clusters.empty() || single.box.min[axis] > clusters.back().box.max[axis]) clusters.emplace_back();
        clusters.back().box.add(single.box);
        clusters.back().area += single.area;
    }
    return clusters;
}

/// A forgotten object lies about as far from the greater part of the model as that part is long.
void drop_strays(std::vector<Facet>& facets, int axis) {
    const std::vector<Cluster> clusters = clusters_along(facets, axis);
    if (clusters.size() < 2) return;
    auto first = std::ranges::max_element(clusters, {}, &Cluster::area);
    auto last = first;
    Cluster body = *first;
    const auto joins = [&](const Cluster& other) {
        const float gap =
            std::max(other.box.min[axis] - body.box.max[axis], body.box.min[axis] - other.box.max[axis]);
        const double reach = std::clamp(2 * other.area / body.area, 0.4, 1.0);
        if (gap > reach * max_component(body.box.size())) return false;
        body.box.add(other.box);
        body.area += other.area;
        return true;
    };
    for (bool grew = true; grew;) {
        const bool before = first != clusters.begin() && joins(*std::prev(first));
        const bool after = std::next(last) != clusters.end() && joins(*std::next(last));
        first -= before;
        last += after;
        grew = before || after;
    }
    double total = 0;
    for (const Cluster& cluster : clusters) total += cluster.area;
    if (2 * body.area < total) return;
    std::erase_if(facets, [&](const Facet& facet) { return !facet.triangle.bounds().overlaps(body.box); });
}

}  // namespace

float quantile(std::vector<Weighted> values, float fraction) {
    std::ranges::sort(values, {}, &Weighted::value);
    double total = 0;
    for (const Weighted entry : values) total += entry.weight;
    double below = 0;
    for (const Weighted entry : values) {
        below += entry.weight;
        if (below >= total * fraction) return entry.value;
    }
    return 0;
}

Bulk bulk_of(MeshView mesh) {
    std::vector<vec3> points;
    const std::size_t stride = stride_for(mesh.triangle_count(), 512);
    for (std::size_t i = 0; i < mesh.triangle_count(); i += stride) {
        const Triangle triangle = mesh.triangle(i);
        for (const vec3 point : {triangle.a, triangle.b, triangle.c}) {
            if (std::isfinite(point.x + point.y + point.z)) points.push_back(point);
        }
    }
    Bulk bulk;
    std::vector<Weighted> values(points.size());
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < points.size(); ++i) values[i].value = points[i][axis];
        bulk.center[axis] = quantile(values, 0.5F);
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
        const float distance = max_component(glm::abs(points[i] - bulk.center));
        values[i] = {distance, distance > 0 ? 1.0F : 0.0F};
    }
    const double radius = quantile(values, 0.75F);
    if (radius > 0) bulk.radius = std::clamp(radius, 1e-30, 1e30);
    return bulk;
}

std::vector<Facet> sample_facets(MeshView mesh, const Basis& basis) {
    constexpr std::size_t wanted = 16384;
    // Triangles below this area are pooled until they reach it.
    float quantum = 0;
    if (mesh.triangle_count() > wanted) {
        std::vector<Weighted> areas;
        const std::size_t stride = stride_for(mesh.triangle_count(), 1024);
        for (std::size_t i = 0; i < mesh.triangle_count(); i += stride) {
            for_each_triangle({mesh.positions, mesh.indices.subspan(3 * i, 3)}, basis,
                              [&](std::size_t, const Triangle& triangle) {
                                  areas.push_back({glm::length(triangle.area_normal()) / 2});
                              });
        }
        quantum = quantile(areas, 0.75F) * static_cast<float>(mesh.triangle_count()) / wanted;
    }
    std::vector<Facet> facets;
    float pool = 0;
    float threshold = 0.5F;
    for_each_triangle(mesh, basis, [&](std::size_t, const Triangle& triangle) {
        const vec3 normal = triangle.area_normal();
        const float area = glm::length(normal) / 2;
        if (area < 1e-18F) return;
        if (area < quantum) {
            pool += area;
            if (pool < quantum * threshold) return;
            pool -= quantum;
            // Steps of the golden ratio keep the picks from following a pattern in the mesh.
            threshold = glm::fract(threshold + glm::golden_ratio<float>());
        }
        const float whole = std::max(area, quantum);
        facets.push_back({triangle, normal / (2 * area), whole, whole / std::sqrt(area)});
    });
    for (int axis = 0; axis < 3; ++axis) drop_strays(facets, axis);
    return facets;
}

void transform(std::vector<Facet>& facets, const mat3& rotation) {
    for (Facet& facet : facets) {
        const Triangle& old = facet.triangle;
        facet.triangle = {rotation * old.a, rotation * old.b, rotation * old.c};
        facet.normal = rotation * facet.normal;
    }
}

float dominant_yaw(std::span<const Facet> facets) {
    HeadingHistogram headings;
    for (const Facet& facet : facets) {
        if (facet.is_upright()) headings.add(facet.normal, facet.area);
    }
    // A drawn room has a sharp peak, which furniture at an angle must not pull aside. A scan has only a
    // broad one, and a round room none.
    std::complex<double> heading = headings.peak(1);
    if (std::abs(heading) < 0.15 * headings.total()) {
        if (std::abs(headings.sum()) < 0.02 * headings.total()) return 0;
        heading = headings.peak(20);
        if (std::abs(heading) < 0.6 * headings.total()) heading = headings.sum();
    }
    const auto yaw = static_cast<float>(std::arg(heading) / 4);
    return std::abs(yaw) < glm::radians(0.02F) ? 0 : yaw;
}

mat3 undo_yaw(float yaw) {
    const float cosine = std::cos(yaw);
    const float sine = std::sin(yaw);
    return {vec3(cosine, 0, sine), world_up, vec3(-sine, 0, cosine)};
}

float intricacy(std::span<const Facet> facets) {
    double detail = 0;
    double area = 0;
    for (const Facet& facet : facets) {
        detail += facet.detail;
        area += facet.area;
    }
    return area > 0 ? static_cast<float>(detail * detail / area) : 0;
}

Aabb bounds_of(std::span<const Facet> facets) {
    Aabb bounds;
    for (const Facet& facet : facets) bounds.add(facet.triangle.bounds());
    return bounds.empty() ? Aabb{vec3(0), vec3(0)} : bounds;
}

Aabb wall_bounds(std::span<const Facet> facets) {
    std::vector<std::pair<Aabb, float>> walls;
    for (const Facet& facet : facets) {
        if (!facet.is_upright()) continue;
        const Aabb box = facet.triangle.bounds();
        // The edge of a ground plate is long and low: count no more length than a few times the height.
        const float length = std::max({box.size().x, box.size().z, 2 * box.size().y});
        walls.emplace_back(box, facet.area * 2 * box.size().y / length);
    }
    if (walls.empty()) return bounds_of(facets);
    constexpr float trimmed_fraction = 0.02F;
    Aabb bounds;
    std::vector<Weighted> lows(walls.size());
    std::vector<Weighted> highs(walls.size());
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < walls.size(); ++i) {
            lows[i] = {walls[i].first.min[axis], walls[i].second};
            highs[i] = {walls[i].first.max[axis], walls[i].second};
        }
        bounds.min[axis] = quantile(lows, trimmed_fraction);
        bounds.max[axis] = quantile(highs, 1 - trimmed_fraction);
    }
    return bounds;
}

}  // namespace diorama::surveying
