// What the order of a file says of its objects. Exporters write one object after another.
//
//     const FileOrder order(room, contacts);
//     const bool may_be_one = order.model_of[first] == order.model_of[second];
#pragma once

#include "techniques/furniture/detail/contacts.h"

namespace diorama {

/// Both lists are by shell, and give the first shell of a stretch of the file.
struct FileOrder {
    FileOrder(const RoomShells& room, std::span<const ShellContact> contacts);

    /// Sweet Home 3D numbers all groups in turn, and uses no name twice in one model.
    bool is_numbered = false;
    std::vector<std::uint32_t>
        model_of;                       ///< Shells of different stretches are certainly of different objects.
    std::vector<std::uint32_t> run_of;  ///< The shells of a run hang together.
};

}  // namespace diorama
