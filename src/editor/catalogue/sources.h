// All that the catalogue and the character take from files comes through here, so that a replay can hand it
// the same again.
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
    /// A file is read once for as long as it stays the same. In a replay, one that has gone is null.
    virtual Result<std::shared_ptr<const CharacterModel>> character_model(
        const std::filesystem::path& file) = 0;
    /// The same for the image of some paint.
    virtual Result<TexturePtr> image(const std::filesystem::path& file) = 0;
    /// Runs `update`, which may read and write the user's catalogue. A replay gives what it gave then.
    virtual Result<OwnItems> own_items(const std::function<Result<OwnItems>()>& update) = 0;
};

}  // namespace diorama
