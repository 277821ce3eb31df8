// Loads a model file or a library piece as furniture, for the catalogue and for scenes.
#pragma once

#include "formats/model_file.h"

namespace diorama {

/// The result is in the file's own unit, with +Y up and the origin at the centre of its underside.
Result<LoadedModel> read_item_model(const std::filesystem::path& file);
/// Like `read_item_model`, but returns only the model.
Result<ModelPtr> read_shared_item_model(const std::filesystem::path& file);

}  // namespace diorama
