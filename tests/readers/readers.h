// Each reader of ours behind one signature, for the fuzzer and the tests alike.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace diorama::test {

/// Using what was read takes a hundred times as long as reading it.
enum class Effort { read, read_and_use };

struct Reader {
    /// Also that of its folder in `seeds`.
    std::string_view name;
    /// Reads the bytes as a file. Gives why they were refused, or nothing. Throws
    /// where a promise is broken: a refusal names its file and changes nothing, all that is taken is finite,
    /// and what is saved opens again.
    std::string (*feed)(std::string_view bytes, Effort effort);
};

extern const std::array<Reader, 7> readers;

/// With one of its numbers replaced by one from the edges, which changes of single bytes seldom reach.
std::string with_an_odd_number(std::string text, unsigned seed);

}  // namespace diorama::test
