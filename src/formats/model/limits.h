// The limits that hold for a model of any format.
#pragma once

#include <cstddef>
#include <cstdint>

namespace diorama {

inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

inline constexpr std::uintmax_t max_model_bytes = std::uintmax_t{2} << 30U;
inline constexpr std::size_t max_triangles = 20'000'000;
inline constexpr std::size_t max_parts = 100'000;    ///< Also the limit on materials.
inline constexpr std::size_t max_nodes = 1'000'000;  ///< Each instance counts.
inline constexpr std::size_t max_keys = 20'000'000;  ///< Keyframes, over all clips.

}  // namespace diorama
