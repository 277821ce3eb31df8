// The soft shade that a moving thing throws on the fixed surfaces near it. Without it, anything that the
// sun does not reach would seem to float. The surfaces are drawn again, darkening, around each thing.
#pragma once

#include "render/draw_order.h"

namespace diorama {

/// One for each object that moves, the largest on screen first, and no more than a view can afford.
/// What is close before a gate has a second, beyond it.
std::vector<ContactShadow> find_contact_shadows(std::span<const SceneItem> items, std::span<const Gate> gates,
                                                const ViewSetup& view);

/// The solid surfaces of `order` have been drawn already.
void draw_contact_shadows(std::span<const ContactShadow> shadows, const DrawOrder& order,
                          const ViewSetup& view, SurfacePainter& painter);

}  // namespace diorama
