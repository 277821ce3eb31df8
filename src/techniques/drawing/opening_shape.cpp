#include "techniques/drawing/opening_shape.h"

#include <algorithm>

namespace diorama {
namespace {

class OpeningProjector {
public:
    OpeningProjector(const Opening& opening, vec2 half_size, const View& view)
        : view_(view),
          pose_(opening.pose),
          half_size_(half_size),
          opening_from_eye_(inverse(opening.pose) * view.camera.pose),
          projection_(projection_matrix(view.camera.lens)) {}

    /// From corners in the opening's frame, to what shows of them in the camera's.
    Polygon seen(const Polygon& local) const {
        Polygon world;
        for (const vec3 corner : local) world.add(pose_.point(corner));
        return clip_to_sight(view_.clip ? world.clipped(*view_.clip) : world, view_.camera, view_.scissor);
    }

    /// `pull` moves it toward the eye along the lines of sight, by that many metres of the opening's Z.
    void append(const Polygon& seen, float pull, std::vector<StreamVertex>& vertices) const {
        const Lens& lens = view_.camera.lens;
        float depth_scale = 1;
        float depth_shift = 0;
        if (pull > 0 && lens.orthographic()) {
            depth_shift = pull / std::max(-opening_from_eye_.forward().z, 0.01F);
        } else if (pull > 0) {
            depth_scale = std::max(1 - pull / opening_from_eye_.position.z, 1e-3F);
        }
        const auto vertex = [&](vec3 point) {
            vec4 position = projection_ * vec4(point, 1);
            const float depth = std::max(-point.z * depth_scale - depth_shift, lens.near_distance);
            const vec4 pulled = projection_ * vec4(0, 0, -depth, 1);
            position.z = pulled.z / pulled.w * position.w;
            // Next to the eye, rounding can throw a corner far off the picture.
            const vec2 inside = glm::clamp(vec2(position), -2 * position.w, 2 * position.w);
            return StreamVertex{{inside, position.z, position.w},
                                vec4(vec2(opening_from_eye_.point(point)), half_size_)};
        };
        // Depth is flat on the near side of the near plane, so each side needs triangles of its own.
        const Plane near_plane{{0, 0, -1}, -(lens.near_distance + depth_shift) / depth_scale};
        for (const Plane& side : {near_plane, near_plane.flipped()}) {
            seen.clipped(side).for_each_triangle([&](const Triangle& triangle) {
                vertices.insert(vertices.end(), {vertex(triangle.a), vertex(triangle.b), vertex(triangle.c)});
            });
        }
    }

private:
    const View& view_;
    Pose pose_;
    vec2 half_size_;
    Pose opening_from_eye_;
    mat4 projection_;
};

std::array<vec3, 4> rectangle(vec2 half, float z = 0) {
    return {vec3(-half.x, -half.y, z), vec3(half.x, -half.y, z), vec3(half.x, half.y, z),
            vec3(-half.x, half.y, z)};
}

}  // namespace

OpeningShape OpeningShape::of(const Opening& opening, const View& view, const OpeningLook& look) {
    OpeningShape shape{opening.half_size * std::clamp(look.growth, 0.0F, 1.0F)};
    const OpeningProjector projector(opening, shape.half_size, view);
    const auto edge = rectangle(shape.half_size);
    const auto append_band = [&](const std::array<vec3, 4>& other, float pull,
                                 std::vector<StreamVertex>& vertices) {
        for (std::size_t i = 0, j = 3; i < 4; j = i++) {
            projector.append(projector.seen({edge[j], edge[i], other[i], other[j]}), pull, vertices);
        }
    };
    if (look.growth <= 0) return shape;
    if (opening.lift > 0 && look.collar)
        append_band(rectangle(shape.half_size, -opening.lift), 0, shape.collar);
    if (!faces(opening, view.camera)) return shape;

    const Polygon face = projector.seen(Polygon(edge));
    shape.rect = screen_rect(face, view.camera.lens, view.scissor);
    if (shape.rect.empty()) return shape;
    const float pull = plane_margin(opening.pose.position);
    projector.append(face, pull, shape.face);
    if (look.rim_width > 0)
        append_band(rectangle(glm::max(shape.half_size - look.rim_width, 0.0F)), pull, shape.rim);
    return shape;
}

}  // namespace diorama
