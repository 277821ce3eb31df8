// Estimates of what a value holds on the heap, for keeping to a budget.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace diorama {

/// What the allocator adds to each block, with the counts of a shared pointer.
inline constexpr std::size_t block_overhead = 32;

/// The vector's own block, without what its elements hold.
template <typename Value>
std::size_t heap_bytes(const std::vector<Value>& values) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may be pointers.
    return values.capacity() == 0 ? 0 : values.capacity() * sizeof(Value) + block_overhead;
}

/// The same for a map's nodes.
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

/// A path may keep each of its components as a path too.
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
