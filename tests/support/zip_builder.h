#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace diorama::test {

struct ZipMember {
    std::string name;
    std::string bytes;
    std::optional<std::uint32_t> stated_size;
};

/// Written by hand and not compressed, so that it can state what no zip tool would.
std::string zip_of(const std::vector<ZipMember>& members);

}  // namespace diorama::test
