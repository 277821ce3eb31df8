#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "techniques/geometry/pose.h"

namespace diorama {

/// 64-bit FNV-1a over simulation state.
class Hasher {
public:
    template <typename... Values>
    void add(const Values&... values) {
        (mix(values), ...);
    }
    std::uint64_t value() const { return state_; }

private:
    template <std::integral Integer>
    void mix(Integer value) {
        auto bits = static_cast<std::uint64_t>(value);
        for (std::size_t i = 0; i < sizeof(Integer); ++i, bits >>= 8U) {
            state_ = (state_ ^ (bits & 0xFFU)) * 0x100000001B3U;
        }
    }
    void mix(float value) { mix(std::bit_cast<std::uint32_t>(value + 0.0F)); }  // -0 counts as 0
    void mix(vec2 value) { add(value.x, value.y); }
    void mix(vec3 value) { add(value.x, value.y, value.z); }
    void mix(quat value) { add(value.x, value.y, value.z, value.w); }
    void mix(const Pose& pose) { add(pose.position, pose.rotation); }
    void mix(std::string_view text) {
        mix(static_cast<std::uint64_t>(text.size()));
        for (const char letter : text) mix(static_cast<unsigned char>(letter));
    }

    std::uint64_t state_ = 0xCBF29CE484222325U;
};

}  // namespace diorama
