#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

/// Collects warnings of the form `FILE:LINE: cause`. Warnings with the same cause are merged, and the total
/// is capped.
class Warnings {
public:
    /// A `line` of 0 means that no line applies.
    void add(std::string_view file, std::uint32_t line, std::string_view cause, std::size_t times = 1);
    void add(const Warnings& later);
    std::vector<std::string> lines() const;

private:
    struct Entry {
        std::string file;
        std::uint32_t line = 0;
        std::string cause;
        std::size_t times = 0;
    };

    std::vector<Entry> entries_;
    std::map<std::string, std::size_t, std::less<>> entry_of_cause_;
    std::size_t left_out_ = 0;
};

}  // namespace diorama
