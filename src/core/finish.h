// Paint applied to one object. It never changes the model's materials, which other objects may share.
#pragma once

#include "core/model.h"

namespace diorama {

/// The flat, connected surface around a point of a model, such as one side of a wall.
struct Face {
    vec3 point{0};
    vec3 normal = world_up;  ///< Points toward the visible side.

    bool operator==(const Face&) const = default;
};

struct Coat {
    std::string material;      ///< The name of the material to paint. Empty paints all.
    std::optional<Face> face;  ///< If set, only this face is painted.
    vec3 color{1};             ///< sRGB. It multiplies the image.
    std::filesystem::path image_file;
    TexturePtr image;  ///< Null if there is no file, or the file is missing.
    float tile = 1;    ///< Size of one image repeat, in metres. 0 stretches it over the painted area.

    bool operator==(const Coat& other) const;
};

struct Finish {
    std::vector<Coat> coats;  ///< Later coats cover earlier ones.

    bool operator==(const Finish&) const = default;
};

using FinishPtr = std::shared_ptr<const Finish>;

inline std::span<const Coat> coats_of(const FinishPtr& finish) {
    return finish ? std::span(finish->coats) : std::span<const Coat>();
}

/// Returns a copy of `finish` with `change` applied to each coat.
template <typename Change>
FinishPtr with_each_coat(const FinishPtr& finish, Change&& change) {
    if (!finish) return nullptr;
    Finish changed = *finish;
    for (Coat& coat : changed.coats) change(coat);
    return std::make_shared<const Finish>(std::move(changed));
}

}  // namespace diorama
