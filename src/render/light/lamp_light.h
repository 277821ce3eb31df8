// Adds direct light from lamps, including light that passes through one portal.
#pragma once

#include "render/light/light_transport.h"

namespace diorama {

void add_lamps(const LightGrid& grid, std::span<const Lamp> lamps, const GateLinks& links, FaceLight& light);

}  // namespace diorama
