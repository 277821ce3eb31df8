// Describes a whole frame (portals, clones, fades and the cut-out) as a flat list of passes for any renderer.
// Matrices and triangles use OpenGL's clip space. The uniforms are those of shaders/cuts.glsl.
//
//     for (const DrawPass& pass : draw_list(state.camera(), gates, size, camera_cuts(state, gates))) {
//         set_state(pass);
//         draw_in_clip_space(pass.triangles);
//         for (const Thing& thing : things)
//             for (const ThingDraw& each : draws_in(pass, thing, state)) draw(thing.mesh, each);
//     }
#pragma once

#include "techniques/camera/third_person.h"
#include "techniques/drawing/opening_shape.h"
#include "techniques/drawing/passes.h"
#include "techniques/drawing/slices.h"

namespace diorama {

/// A pass that is ready to draw. Its `content` is never `openings`, `inner_view` or `transparent`.
struct DrawPass : Pass {
    View view;             ///< The camera and the clip plane.
    glm::ivec4 pixels{0};  ///< The scissor rectangle: x, y (lower left), width and height.
    mat4 clip_from_world{1};
    std::optional<HoleCone> cone;
    ViewCutUniforms cut_view{};
    std::span<const Gate> gates;
    int gate = -1;  ///< Index of the gate whose entry this pass draws, or -1.
    /// Clip-space geometry for a portal or the sky; empty in a pass that draws objects. For portals, see
    /// opening_shape.h. A `rim` pass has the whole face. For the sky, `data` is the world-space view
    /// direction.
    std::vector<StreamVertex> triangles;
};

/// Builds the passes. `gates` must outlive the result. Drawing needs an 8-bit stencil buffer. The list is
/// empty if the picture has no area.
std::vector<DrawPass> draw_list(const Camera& camera, std::span<const Gate> gates, glm::ivec2 picture_size,
                                const CameraCuts& cuts = {}, int view_depth = 6);

struct DrawnThing {
    mat4 world_from_model{1};  ///< May scale along the model's axes, but must not shear.
    Aabb bounds{};             ///< In model space.
    ObjectKey key = 0;         ///< The object's key in `Casts`. With 0, the object is never faded or cut.
    bool loose = false;        ///< The object can pass through gates, so it is sliced and cloned.
    bool character = false;    ///< The camera's target. Implies `loose`, and fades when the camera is close.
    GatePass pass{};
};

struct ThingDraw {
    mat4 world_from_model{1};
    ItemCutUniforms cut_item{};
};

/// The draw calls for an object and its clones in this pass. Usually there is none or one.
SmallVector<ThingDraw, 3> draws_in(const DrawPass& pass, const DrawnThing& thing,
                                   const CameraState& camera = {});

/// Splits a fading object that the character stands on into three parts. Fade only the last part, which is
/// above the feet and between the camera and the character.
std::array<Slices, 3> fading_floor_slices(const CameraState& camera);

}  // namespace diorama
