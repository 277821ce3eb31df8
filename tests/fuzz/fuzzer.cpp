// libFuzzer's way into the reader that DIORAMA_READER names. scripts/fuzz runs it.
#include <cstdlib>
#include <stdexcept>

#include "readers/readers.h"

namespace {

const diorama::test::Reader& chosen_reader() {
    const char* name = std::getenv("DIORAMA_READER");
    for (const auto& reader : diorama::test::readers) {
        if (name != nullptr && reader.name == name) return reader;
    }
    throw std::invalid_argument("DIORAMA_READER must name a folder of tests/readers/seeds");
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's.
extern "C" std::size_t LLVMFuzzerMutate(char* bytes, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* bytes, std::size_t size, std::size_t room,
                                               unsigned seed) {
    if (seed % 2 == 0) return LLVMFuzzerMutate(bytes, size, room);
    return diorama::test::with_an_odd_number({bytes, size}, seed).copy(bytes, room);
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const diorama::test::Reader& reader = chosen_reader();
    // By the input alone, so that one that fails does so again.
    const bool one_in_eight = std::hash<std::string_view>()({bytes, size}) % 8 == 0;
    using diorama::test::Effort;
    reader.feed({bytes, size}, one_in_eight ? Effort::read_and_use : Effort::read);
    return 0;
}
// NOLINTEND(readability-identifier-naming)
