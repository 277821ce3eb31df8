// Seeded random geometry, and comparisons that print what differs.
#pragma once

#include <random>

#include <gtest/gtest.h>

#include "techniques/geometry/pose.h"

namespace diorama::test {

class Random {
public:
    explicit Random(unsigned seed) : engine_(seed) {}

    /// The same on every standard library, which `uniform_real_distribution` is not.
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(engine_() >> 8U) / (1U << 24U);
    }
    vec3 between(vec3 low, vec3 high) {
        return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
    }
    vec3 point(float reach) { return between(vec3(-reach), vec3(reach)); }
    vec3 direction() {
        const float y = between(-1, 1);
        const float around = between(0, glm::two_pi<float>());
        const float radius = std::sqrt(1 - y * y);
        return {radius * std::cos(around), y, radius * std::sin(around)};
    }
    quat rotation() {
        const vec3 axis = direction();
        return glm::angleAxis(between(0, glm::two_pi<float>()), axis);
    }
    Pose pose(float reach) { return {point(reach), rotation()}; }

private:
    std::mt19937 engine_;
};

inline testing::AssertionResult close_to(vec3 actual, vec3 expected, float tolerance) {
    if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "(" << actual.x << ", " << actual.y << ", " << actual.z << ") is not within " << tolerance
           << " of (" << expected.x << ", " << expected.y << ", " << expected.z << ")";
}

}  // namespace diorama::test
