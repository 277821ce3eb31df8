// Contact shadows: the soft shade that a moving object casts on nearby fixed surfaces. Without them, objects
// out of the sun would seem to float. The surfaces around each object are drawn again to darken them.
#pragma once

#include "render/draw_order.h"

namespace diorama {

/// One shadow for each moving object, largest on screen first, up to a limit per view. An object just in
/// front of a gate gets a second shadow beyond it.
std::vector<ContactShadow> find_contact_shadows(std::span<const SceneItem> items, std::span<const Gate> gates,
                                                const ViewSetup& view);

/// Call after the solid surfaces of `order` have been drawn.
void draw_contact_shadows(std::span<const ContactShadow> shadows, const DrawOrder& order,
                          const ViewSetup& view, SurfacePainter& painter);

}  // namespace diorama
