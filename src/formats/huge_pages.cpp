#include "formats/huge_pages.h"

#ifdef __linux__
#include <memory>

#include <sys/mman.h>
#endif

namespace diorama {

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t page = std::size_t{2} << 20U;
    if (std::align(page, page, start, bytes)) madvise(start, bytes - bytes % page, MADV_HUGEPAGE);
#endif
}

}  // namespace diorama
