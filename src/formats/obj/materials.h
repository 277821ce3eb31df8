// Gives a model its materials, with their images found and decoded.
#pragma once

#include "formats/obj/libraries.h"

namespace diorama::obj {

/// Whatever is missing or broken is a warning. False if it was cancelled.
bool load_materials(Model& model, const Grouping& grouping, MaterialContext& context, Progress& progress);

}  // namespace diorama::obj
