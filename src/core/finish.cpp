#include "core/finish.h"

namespace diorama {

bool Coat::operator==(const Coat& other) const {
    const auto fields = [](const Coat& coat) {
        return std::tie(coat.material, coat.face, coat.color, coat.image_file, coat.tile);
    };
    return fields(*this) == fields(other);
}

}  // namespace diorama
