// Large arrays that are written once cost more in page faults than in writing. Linux can spare most of those.
#pragma once

#include <cstddef>

namespace diorama {

/// Only a hint, and none at all on other systems or for less than a few megabytes.
void prefer_huge_pages(void* start, std::size_t bytes);

/// `reserve`, for a vector or a string that may be large.
template <typename List>
void reserve_huge(List& list, std::size_t count) {
    list.reserve(count);
    prefer_huge_pages(list.data(), count * sizeof(typename List::value_type));
}

template <typename List>
void resize_huge(List& list, std::size_t count) {
    reserve_huge(list, count);
    list.resize(count);
}

}  // namespace diorama
