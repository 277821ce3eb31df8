// A whole picture with portals, clones, fades and the cut-out, as one flat list that any renderer can walk.
// Matrices and triangles are for OpenGL's clip space; the uniforms are those of shaders/cuts.glsl.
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

/// Never one of the passes that stand for another list.
struct DrawPass : Pass {
    View view;             ///< Its camera, and its clip plane.
    glm::ivec4 pixels{0};  ///< The scissor's lower left corner, and its size.
    mat4 clip_from_world{1};
    std::optional<HoleCone> cone;
    ViewCutUniforms cut_view{};
    std::span<const Gate> gates;
    int gate = -1;  ///< Whose entry it draws, if any.
    /// Empty in a pass that draws things. A portal's are as in opening_shape.h; a `rim` has the whole face.
    /// The sky's `data` is the direction of sight in the world.
    std::vector<StreamVertex> triangles;
};

/// `gates` must outlive the list. It needs 8 bits of stencil. A picture of no size has no passes.
std::vector<DrawPass> draw_list(const Camera& camera, std::span<const Gate> gates, glm::ivec2 picture_size,
                                const CameraCuts& cuts = {}, int view_depth = 6);

struct DrawnThing {
    mat4 world_from_model{1};  ///< It may scale along the model's axes, but not shear.
    Aabb bounds{};             ///< Of the model.
    ObjectKey key = 0;         ///< As the camera's casts know it. With 0 it is never faded or cut.
    bool loose = false;        ///< It passes through gates, and so is sliced and cloned.
    bool character = false;    ///< The camera's target. It is loose, and fades as the lens comes up to it.
    GatePass pass{};
};

struct ThingDraw {
    mat4 world_from_model{1};
    ItemCutUniforms cut_item{};
};

/// The draws of a thing, and of its clones, that belong in this pass. Mostly there is none or one.
SmallVector<ThingDraw, 3> draws_in(const DrawPass& pass, const DrawnThing& thing,
                                   const CameraState& camera = {});

/// An object that fades while the character stands on it is drawn in three parts. Only the last, which is
/// above the feet and before the character, is faded.
std::array<Slices, 3> fading_floor_slices(const CameraState& camera);

}  // namespace diorama
