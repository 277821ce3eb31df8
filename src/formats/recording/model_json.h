// A model as it was read, whole and exact, so that a recording needs none of its files.
#pragma once

#include "core/model.h"
#include "formats/json_file.h"

namespace diorama {

Json model_to_json(const Model& model);
/// Refuses one whose indices or runs lead outside it.
ModelPtr model_from_json(const JsonField& field);

}  // namespace diorama
