// Paint on one object. The model's own materials stay as they are, for its other users.
#pragma once

#include "core/model.h"

namespace diorama {

struct Coat {
    std::string material;       ///< The one that it covers, by name. Empty: all.
    std::optional<Plane> face;  ///< If set, it covers only what lies in this plane of the model.
    vec3 color{1};              ///< sRGB. It multiplies the image.
    std::filesystem::path image_file;
    TexturePtr image;  ///< Null with no file, or where that is missing.
    float tile = 1;    ///< Metres across one repeat of the image. At 0 it is stretched over the object once.

    bool operator==(const Coat& other) const;
};

struct Finish {
    std::vector<Coat> coats;  ///< A later one covers an earlier one.

    bool operator==(const Finish&) const = default;
};

}  // namespace diorama
