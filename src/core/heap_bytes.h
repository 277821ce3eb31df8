// Estimates of a value's heap memory, used to keep within memory budgets.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace diorama {

/// The overhead of one allocation, including a shared pointer's reference counts.
inline constexpr std::size_t block_overhead = 32;

/// The vector's buffer, excluding any heap memory that its elements own.
template <typename Value>
std::size_t heap_bytes(const std::vector<Value>& values) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may be pointers.
    return values.capacity() == 0 ? 0 : values.capacity() * sizeof(Value) + block_overhead;
}

/// The map's nodes, excluding any heap memory that its elements own.
template <typename Key, typename Value, typename Less>
std::size_t heap_bytes(const std::map<Key, Value, Less>& map) {
    return map.size() * (sizeof(std::pair<Key, Value>) + 2 * block_overhead);
}

template <typename Key, typename Less>
std::size_t heap_bytes(const std::set<Key, Less>& set) {
    return set.size() * (sizeof(Key) + 2 * block_overhead);
}

inline std::size_t heap_bytes(const std::string& text) {
    return text.capacity() < sizeof(std::string) / 2 ? 0 : text.capacity() + block_overhead;
}

/// Allows for implementations that also store each component of a path as a path.
inline std::size_t heap_bytes(const std::filesystem::path& path) {
    if (path.empty()) return 0;
    const auto components = static_cast<std::size_t>(std::distance(path.begin(), path.end()));
    return 2 * (path.native().size() + block_overhead) + (components + 1) * (sizeof(path) + sizeof(void*));
}

template <typename... Values>
std::size_t heap_bytes_of_all(const Values&... values) {
    return (heap_bytes(values) + ...);
}

}  // namespace diorama
