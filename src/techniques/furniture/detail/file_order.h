// Uses the order of a file to tell its objects apart, since exporters write one object after another.
//
//     const FileOrder order(room, contacts);
//     const bool may_be_one = order.model_of[first] == order.model_of[second];
#pragma once

#include "techniques/furniture/detail/contacts.h"

namespace diorama {

/// Both lists are indexed by shell, and give the first shell of the range of the file that it belongs to.
struct FileOrder {
    FileOrder(const RoomShells& room, std::span<const ShellContact> contacts);

    /// True for Sweet Home 3D, which numbers all groups in sequence and never repeats a name within a model.
    bool is_numbered = false;
    /// Shells in different ranges certainly belong to different objects.
    std::vector<std::uint32_t> model_of;
    std::vector<std::uint32_t> run_of;  ///< The shells of one run are connected.
};

}  // namespace diorama
