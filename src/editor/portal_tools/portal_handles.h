// Picks, drags and draws a fixed portal, with its gizmo and resize knobs.
#pragma once

#include "editor/handles/handle_drawing.h"
#include "editor/portal_tools/portal_places.h"

namespace diorama {

struct PortalHandles {
    /// The portal's state when the drag began.
    struct Start {
        Pose pose;
        vec2 size{0};
        ObjectId parent;
        Pose parent_pose;
        bool on_surface = false;  ///< The portal is dragged by its face, and stays fitted to surfaces.
        std::optional<vec2> partner_size;  ///< Set if only this end is being resized.
        bool has_moved = false;
    };

    Handles<Gizmo, Start> gizmo;
    Handles<FaceHandles, Start> knobs;

    bool is_dragged() const { return gizmo.drag || knobs.drag; }
};

/// The nearest portal that the ray hits from either side, unless something hides it. Null if there is none.
const Object* portal_under(const World& world, const Ray& ray);

void hover_handles(PortalHandles& handles, const Object& portal, const Ray& ray);
/// Grabs a knob or the gizmo, if the ray is on one. With `alone`, a knob scales only this end.
bool grab_handle(PortalHandles& handles, const World& world, const Object& portal, const Ray& ray,
                 bool alone);
/// Grabs the portal by its face. The ray must hit the portal.
void grab_face(PortalHandles& handles, const World& world, const Object& portal, const Ray& ray);
/// Continues a drag. The error says why the portal did not move. `wish` is used to fit it to a surface.
Status drag_portal(PortalHandles& handles, World& world, const Object& portal, const Ray& ray,
                   PortalWish wish);

/// Draws an opening's outline, and an arrow out of its front.
void draw_outline(Frame& frame, const Opening& opening, vec3 color);
void draw_handles(Frame& frame, const PortalHandles& handles, const Object& portal);

}  // namespace diorama
