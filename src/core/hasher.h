#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "techniques/geometry/space_map.h"

namespace diorama {

/// A 64-bit hash of simulation state. It is FNV-1a a word at a time, for speed, since every tick is hashed.
/// Recordings store these hashes, so the algorithm must not change.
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
        state_ = (state_ ^ static_cast<std::uint64_t>(value)) * 0x100000001B3U;
        state_ ^= state_ >> 32U;  // otherwise high bits would never affect the low ones
    }
    void mix(float value) { mix(std::bit_cast<std::uint32_t>(value + 0.0F)); }  // -0 counts as 0
    void mix(vec2 value) { add(value.x, value.y); }
    void mix(vec3 value) { add(value.x, value.y, value.z); }
    void mix(quat value) { add(value.x, value.y, value.z, value.w); }
    void mix(const Pose& pose) { add(pose.position, pose.rotation); }
    void mix(const SpaceMap& map) {
        add(map.pose());
        if (map.scale != 1) add(map.scale);
    }
    void mix(std::string_view text) {
        mix(static_cast<std::uint64_t>(text.size()));
        for (const char letter : text) mix(static_cast<unsigned char>(letter));
    }

    std::uint64_t state_ = 0xCBF29CE484222325U;
};

}  // namespace diorama
