// The interface through which the catalogue and the character read files, so that a replay can supply the
// same data again.
#pragma once

#include <functional>

#include "formats/recording/recording.h"

namespace diorama {

struct CharacterModel;

class Sources {
public:
    using OwnItems = recorded::OwnItems;

    virtual ~Sources() = default;

    /// As `read_item_model` reads it.
    virtual Result<ModelPtr> item_model(const std::filesystem::path& file) = 0;
    /// Cached until the file changes. In a replay, a missing file is no error, and may give null.
    virtual Result<std::shared_ptr<const CharacterModel>> character_model(
        const std::filesystem::path& file) = 0;
    /// Loads a paint image, with the same caching and replay rules as `character_model`.
    virtual Result<TexturePtr> image(const std::filesystem::path& file) = 0;
    /// Runs `update`, which may read and write the user's catalogue. A replay returns the recorded result
    /// instead.
    virtual Result<OwnItems> own_items(const std::function<Result<OwnItems>()>& update) = 0;
};

}  // namespace diorama
