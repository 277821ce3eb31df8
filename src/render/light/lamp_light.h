// The light that comes straight from lamps, or from them through one gate.
#pragma once

#include "render/light/light_transport.h"

namespace diorama {

void add_lamps(const LightGrid& grid, std::span<const Lamp> lamps, const GateLinks& links, FaceLight& light);

}  // namespace diorama
