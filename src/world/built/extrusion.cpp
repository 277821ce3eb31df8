#include "world/built/extrusion.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

using glm::dvec2;
using Footprint = std::vector<dvec2>;

/// In metres. A point this near a plane is on it.
constexpr double on_plane = 5e-5;

dvec3 at_height(dvec2 point, double y) {
    return {point.x, y, point.y};
}

Footprint footprint_of(const std::vector<vec2>& outline) {
    return {outline.begin(), outline.end()};
}

double twice_area(const Footprint& outline) {
    double sum = 0;
    for (std::size_t i = 2; i < outline.size(); ++i) {
        const dvec2 a = outline[i - 1] - outline[0];
        const dvec2 b = outline[i] - outline[0];
        sum += a.x * b.y - a.y * b.x;
    }
    return sum;
}

void add_sides(const Footprint& outline, double bottom, double top, std::vector<SkinFace>& faces) {
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const dvec2 a = outline[i];
        const dvec2 b = outline[(i + 1) % outline.size()];
        if (glm::distance(a, b) < on_plane) continue;
        faces.push_back({{at_height(a, bottom), at_height(b, bottom), at_height(b, top), at_height(a, top)},
                         glm::normalize(dvec3(b.y - a.y, 0, a.x - b.x))});
    }
}

void add_caps(const Footprint& outline, double bottom, double top, std::vector<SkinFace>& faces) {
    for (const double way : {-1.0, 1.0}) {
        SkinFace& cap = faces.emplace_back(SkinFace{{}, {0, way, 0}});
        for (const dvec2 corner : outline) cap.corners.push_back(at_height(corner, way < 0 ? bottom : top));
    }
}

std::vector<SkinFace> prism_faces(Footprint outline, double bottom, double top) {
    if (twice_area(outline) < 0) std::ranges::reverse(outline);
    std::vector<SkinFace> faces;
    add_sides(outline, bottom, top, faces);
    add_caps(outline, bottom, top, faces);
    return faces;
}

bool is_convex_outline(const Footprint& outline) {
    const std::size_t count = outline.size();
    for (std::size_t i = 0; i < count; ++i) {
        if (twice_area({outline[i], outline[(i + 1) % count], outline[(i + 2) % count]}) < -1e-9)
            return false;
    }
    return true;
}

/// Trapezoids between each two X at which there is a corner, by the even-odd rule.
std::vector<Footprint> convex_pieces(const std::vector<Footprint>& outlines) {
    if (outlines.size() == 1 && is_convex_outline(outlines[0])) return outlines;
    std::vector<double> stops;
    for (const Footprint& outline : outlines) {
        for (const dvec2 corner : outline) stops.push_back(corner.x);
    }
    std::ranges::sort(stops);
    std::vector<Footprint> pieces;
    for (std::size_t stop = 1; stop < stops.size(); ++stop) {
        const double left = stops[stop - 1];
        const double right = stops[stop];
        if (right - left < 1e-7) continue;
        std::vector<dvec2> crossings;  // The Z of an edge at the left and at the right.
        for (const Footprint& outline : outlines) {
            for (std::size_t i = 0; i < outline.size(); ++i) {
                const dvec2 a = outline[i];
                const dvec2 b = outline[(i + 1) % outline.size()];
                if (std::min(a.x, b.x) <= left && std::max(a.x, b.x) >= right)
                    crossings.push_back(a.y + (dvec2(left, right) - a.x) * (b.y - a.y) / (b.x - a.x));
            }
        }
        std::ranges::sort(crossings, {}, [](dvec2 z) { return z.x + z.y; });
        for (std::size_t i = 1; i < crossings.size(); i += 2) {
            const dvec2 low = crossings[i - 1];
            const dvec2 high = crossings[i];
            pieces.push_back({{left, low.x}, {right, low.y}, {right, high.y}, {left, high.x}});
        }
    }
    return pieces;
}

/// What of a face is behind a plane, and what is before it. A face that lies in the plane goes where the
/// solid behind it is, or behind if `level_is_behind`.
std::pair<SkinFace, SkinFace> split_face(const SkinFace& face, const SkinFace& plane, bool level_is_behind) {
    std::vector<double> heights;
    for (const dvec3 corner : face.corners) {
        const double height = glm::dot(corner - plane.corners[0], plane.normal);
        heights.push_back(std::abs(height) < on_plane ? 0 : height);
    }
    const auto [lowest, highest] = std::ranges::minmax(heights);
    const bool is_level = lowest == 0 && highest == 0;
    if (is_level ? level_is_behind || glm::dot(face.normal, plane.normal) > 0 : highest <= 0)
        return {face, {}};
    if (lowest >= 0) return {{}, face};
    SkinFace behind{{}, face.normal};
    SkinFace before = behind;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const std::size_t next = (i + 1) % heights.size();
        if (heights[i] <= 0) behind.corners.push_back(face.corners[i]);
        if (heights[i] >= 0) before.corners.push_back(face.corners[i]);
        if (heights[i] * heights[next] >= 0) continue;
        const dvec3 crossing = face.corners[i] + (face.corners[next] - face.corners[i]) *
                                                     (heights[i] / (heights[i] - heights[next]));
        behind.corners.push_back(crossing);
        before.corners.push_back(crossing);
    }
    return {behind, before};
}

/// The part of a face in a convex solid. The rest is added to `outside`, if there is such a part.
SkinFace part_in_solid(SkinFace face, const std::vector<SkinFace>& solid, bool level_is_inside,
                       std::vector<SkinFace>& outside) {
    for (const SkinFace& plane : solid) {
        auto [behind, before] = split_face(face, plane, level_is_inside);
        if (behind.corners.empty()) return {};
        if (!before.corners.empty()) outside.push_back(std::move(before));
        face = std::move(behind);
    }
    return face;
}

void subtract_solid(std::vector<SkinFace>& faces, const std::vector<SkinFace>& solid, bool level_is_inside) {
    for (SkinFace& face : std::exchange(faces, {})) {
        std::vector<SkinFace> rest;
        if (part_in_solid(face, solid, level_is_inside, rest).corners.empty()) rest = {std::move(face)};
        faces.insert(faces.end(), rest.begin(), rest.end());
    }
}

/// Makes near corners one, and puts each corner into every edge that it lies on.
void stitch_faces(std::vector<SkinFace>& faces) {
    std::vector<dvec3> all;
    for (const SkinFace& face : faces) all.insert(all.end(), face.corners.begin(), face.corners.end());
    std::ranges::stable_sort(all, {}, [](dvec3 point) { return point.x; });
    std::vector<dvec3> points;
    const auto between = [&](double low, double high) {
        const auto x_of = [](dvec3 point) { return point.x; };
        return std::span(std::ranges::lower_bound(points, low - on_plane, {}, x_of),
                         std::ranges::upper_bound(points, high + on_plane, {}, x_of));
    };
    const auto welded = [&](dvec3 corner) -> std::optional<dvec3> {
        for (const dvec3 point : between(corner.x, corner.x)) {
            if (glm::distance(point, corner) < on_plane) return point;
        }
        return std::nullopt;
    };
    for (const dvec3 corner : all) {
        if (!welded(corner)) points.push_back(corner);
    }
    for (SkinFace& face : faces) {
        std::vector<dvec3> old = std::exchange(face.corners, {});
        for (dvec3& corner : old) corner = welded(corner).value_or(corner);
        for (std::size_t i = 0; i < old.size(); ++i) {
            const dvec3 a = old[i];
            const dvec3 b = old[(i + 1) % old.size()];
            if (a == b) continue;
            const auto along = [&](dvec3 point) {
                return glm::dot(point - a, b - a) / glm::dot(b - a, b - a);
            };
            const auto first = std::ssize(face.corners);
            for (const dvec3 point : between(std::min(a.x, b.x), std::max(a.x, b.x))) {
                const double fraction = along(point);
                if (point != b && fraction >= 0 && fraction < 1 &&
                    glm::distance(point, a + (b - a) * fraction) < on_plane)
                    face.corners.push_back(point);
            }
            std::ranges::sort(face.corners.begin() + first, face.corners.end(), {}, along);
        }
    }
    std::erase_if(faces, [](const SkinFace& face) { return face.corners.size() < 3; });
}

}  // namespace

std::vector<SkinFace> extrusion_skin(std::span<const std::vector<vec2>> outlines, float bottom, float top,
                                     std::span<const Prism> cuts) {
    std::vector<Footprint> footprints;
    std::vector<SkinFace> faces;
    for (const std::vector<vec2>& outline : outlines)
        add_sides(footprints.emplace_back(footprint_of(outline)), bottom, top, faces);
    std::vector<std::vector<SkinFace>> pieces;
    for (const Footprint& piece : convex_pieces(footprints)) {
        add_caps(piece, bottom, top, faces);
        pieces.push_back(prism_faces(piece, bottom, top));
    }
    std::vector<std::vector<SkinFace>> holes;
    for (const Prism& cut : cuts)
        subtract_solid(faces, holes.emplace_back(prism_faces(footprint_of(cut.outline), cut.bottom, cut.top)),
                       false);

    for (std::size_t hole = 0; hole < holes.size(); ++hole) {
        std::vector<SkinFace> lining;
        for (SkinFace face : holes[hole]) {
            face.normal = -face.normal;
            for (const std::vector<SkinFace>& piece : pieces) {
                std::vector<SkinFace> unused;
                if (SkinFace part = part_in_solid(face, piece, false, unused); !part.corners.empty())
                    lining.push_back(std::move(part));
            }
        }
        // Where two holes have a face in common, the earlier one lines it.
        for (std::size_t other = 0; other < holes.size(); ++other) {
            if (other != hole) subtract_solid(lining, holes[other], other < hole);
        }
        faces.insert(faces.end(), lining.begin(), lining.end());
    }
    stitch_faces(faces);
    return faces;
}

}  // namespace diorama
