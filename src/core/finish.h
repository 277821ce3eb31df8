// Paint on one object. The model's own materials stay as they are, for its other users.
#pragma once

#include "core/model.h"

namespace diorama {

/// The flat, connected surface around a point of a model, such as one side of a wall.
struct Face {
    vec3 point{0};
    vec3 normal = world_up;  ///< Toward where it is seen from.

    bool operator==(const Face&) const = default;
};

struct Coat {
    std::string material;      ///< The one that it covers, by name. Empty: all.
    std::optional<Face> face;  ///< If set, it covers only that.
    vec3 color{1};             ///< sRGB. It multiplies the image.
    std::filesystem::path image_file;
    TexturePtr image;  ///< Null with no file, or where that is missing.
    float tile = 1;  ///< Metres across one repeat of the image. At 0 it is stretched over all that it covers.

    bool operator==(const Coat& other) const;
};

struct Finish {
    std::vector<Coat> coats;  ///< A later one covers an earlier one.

    bool operator==(const Finish&) const = default;
};

using FinishPtr = std::shared_ptr<const Finish>;

inline std::span<const Coat> coats_of(const FinishPtr& finish) {
    return finish ? std::span(finish->coats) : std::span<const Coat>();
}

/// A copy, with `change` made to each coat.
template <typename Change>
FinishPtr with_each_coat(const FinishPtr& finish, Change&& change) {
    if (!finish) return nullptr;
    Finish changed = *finish;
    for (Coat& coat : changed.coats) change(coat);
    return std::make_shared<const Finish>(std::move(changed));
}

}  // namespace diorama
