// A model file or a piece of a library as furniture, for the catalogue and for scenes that name it.
#pragma once

#include "formats/model_file.h"

namespace diorama {

/// In the file's own unit, with +Y up, and with its origin moved to the middle of its underside.
Result<LoadedModel> read_item_model(const std::filesystem::path& file);
/// The model alone.
Result<ModelPtr> read_shared_item_model(const std::filesystem::path& file);

}  // namespace diorama
