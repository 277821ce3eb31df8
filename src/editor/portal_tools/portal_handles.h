// A fixed portal under the pointer: picking one, dragging it, its gizmo and its knobs, and how all are drawn.
#pragma once

#include "editor/handles/handle_drawing.h"
#include "editor/portal_tools/portal_places.h"

namespace diorama {

struct PortalHandles {
    /// How the portal was when the drag began.
    struct Start {
        Pose pose;
        vec2 size{0};
        ObjectId parent;
        Pose parent_pose;
        bool on_surface = false;           ///< Dragged by its face, it stays fitted to surfaces.
        std::optional<vec2> partner_size;  ///< Set where only this end is sized.
        bool has_moved = false;
    };

    Handles<Gizmo, Start> gizmo;
    Handles<FaceHandles, Start> knobs;

    bool is_dragged() const { return gizmo.drag || knobs.drag; }
};

/// The nearest that the ray meets, from either side, before anything hides it. Null if there is none.
const Object* portal_under(const World& world, const Ray& ray);

void hover_handles(PortalHandles& handles, const Object& portal, const Ray& ray);
/// Takes hold of a knob or of the gizmo, if the ray is on one. With `alone`, a knob scales only this end.
bool grab_handle(PortalHandles& handles, const World& world, const Object& portal, const Ray& ray,
                 bool alone);
/// Takes hold of the portal itself, which the ray meets.
void grab_face(PortalHandles& handles, const World& world, const Object& portal, const Ray& ray);
/// The error says why the portal has stayed where it is. `wish` is for fitting it to a surface.
Status drag_portal(PortalHandles& handles, World& world, const Object& portal, const Ray& ray,
                   PortalWish wish);

/// Its outline, and an arrow out of its front.
void draw_outline(Frame& frame, const Opening& opening, vec3 color);
void draw_handles(Frame& frame, const PortalHandles& handles, const Object& portal);

}  // namespace diorama
