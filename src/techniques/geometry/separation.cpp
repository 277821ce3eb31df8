#include "techniques/geometry/separation.h"

#include <algorithm>
#include <bit>

#include "techniques/geometry/detail/float4.h"

namespace diorama {
namespace {

/// How far a shape reaches along each of four axes.
struct Spans {
    Float4 least;
    Float4 greatest;
};

/// The test in the first box's own frame, three axes at a time. `spans_along` measures the other shape.
template <typename SpansAlong>
Separation widest_gap(const Obb& box, const Vec3x4& faces, int face_count, const Vec3x4& edges, float enough,
                      const SpansAlong& spans_along) {
    using Feature = Separation::Feature;
    Separation best{std::numeric_limits<float>::lowest()};
    const Vec3x4 half_size = Vec3x4::all(box.half_size);
    const auto test = [&](const Vec3x4& axes, unsigned lanes, Feature feature, int own_edge) {
        const Spans spans = spans_along(axes);
        const Float4 gaps = max(spans.least, -spans.greatest) - dot(abs(axes), half_size);
        const float lead = feature == Feature::edges ? 1e-5F : 0;
        for (lanes &= ~at_most(gaps, best.gap + lead); lanes != 0; lanes &= lanes - 1) {
            const int i = std::countr_zero(lanes);
            if (!(gaps[i] > best.gap + lead)) continue;
            const bool own = feature == Feature::own_face;
            best = {gaps[i], spans.least[i] > -spans.greatest[i] ? -axes[i] : axes[i], feature,
                    own ? i : own_edge, own ? 0 : i};
        }
    };
    const mat3 own_axes(1);
    test(Vec3x4::of(own_axes), 0b111, Feature::own_face, 0);
    if (best.gap <= enough) test(faces, (1U << face_count) - 1, Feature::other_face, 0);
    for (int own = 0; own < 3 && best.gap <= enough; ++own) {
        const Vec3x4 across = cross(Vec3x4::all(own_axes[own]), edges);
        const Float4 length_squared = dot(across, across);
        const unsigned parallel = at_most(length_squared, dot(edges, edges) * 1e-8F);
        test(across / sqrt(length_squared), 0b111 & ~parallel, Feature::edges, own);
    }
    best.axis = box.pose.direction(best.axis);
    return best;
}

}  // namespace

Separation separation(const Obb& box, const Obb& other, float enough) {
    const Vec3x4 center = Vec3x4::all(box.pose.local_point(other.pose.position));
    const mat3 own = glm::mat3_cast(glm::conjugate(box.pose.rotation) * other.pose.rotation);
    return widest_gap(box, Vec3x4::of(own), 3, Vec3x4::of(own), enough, [&](const Vec3x4& axes) {
        const auto reach = [&](int i) { return abs(dot(axes, Vec3x4::all(own[i]))) * other.half_size[i]; };
        const Float4 extent = reach(0) + reach(1) + reach(2);
        const Float4 middle = dot(axes, center);
        return Spans{middle - extent, middle + extent};
    });
}

Separation separation(const Obb& box, const Triangle& triangle, float enough) {
    const Triangle local{box.pose.local_point(triangle.a), box.pose.local_point(triangle.b),
                         box.pose.local_point(triangle.c)};
    const vec3 area_normal = local.area_normal();
    const vec3 face = glm::dot(area_normal, area_normal) > 1e-24F ? glm::normalize(area_normal) : world_up;
    const Vec3x4 edges = Vec3x4::of(mat3(local.b - local.a, local.c - local.b, local.a - local.c));
    return widest_gap(box, Vec3x4::all(face), 1, edges, enough, [&](const Vec3x4& axes) {
        const Float4 a = dot(axes, Vec3x4::all(local.a));
        const Float4 b = dot(axes, Vec3x4::all(local.b));
        const Float4 c = dot(axes, Vec3x4::all(local.c));
        return Spans{min(min(a, b), c), max(max(a, b), c)};
    });
}

}  // namespace diorama
