// Stores a loaded model losslessly as JSON, so that a recording does not need the model's files.
#pragma once

#include "core/model.h"
#include "formats/json_file.h"

namespace diorama {

Json model_to_json(const Model& model);
/// Rejects a model whose indices or ranges are out of bounds.
ModelPtr model_from_json(const JsonField& field);

}  // namespace diorama
