#include "physics/detail/free_rotation.h"

#include <algorithm>
#include <cmath>

namespace diorama {

quat rotated(quat rotation, vec3 turn) {
    const float angle = glm::length(turn);
    return angle > 0 ? glm::normalize(glm::angleAxis(angle, turn / angle) * rotation) : rotation;
}

// The implicit midpoint rule keeps all quadratic invariants of Euler's equations, and those are the energy
// and the size of the momentum. An implicit Euler step, which most engines take, drains both.
std::pair<quat, vec3> rotate_freely(quat rotation, vec3 spin, vec3 inertia, float seconds) {
    constexpr float longest_turn = 0.04F;  // radians; the error of phase goes with its square
    constexpr float most_steps = 4000;
    const vec3 coupling = vec3(inertia.y - inertia.z, inertia.z - inertia.x, inertia.x - inertia.y) / inertia;
    // No real body's is over 1. One far over that has had axes locked, and Euler's equations would blow up.
    const bool is_locked = max_component(glm::abs(coupling)) > 100;
    if (coupling == vec3(0) || spin == vec3(0) || is_locked) return {rotated(rotation, spin * seconds), spin};

    // In double, since a thin rod's momentum about its own axis is lost in the rounding of the rest.
    glm::dquat turned(rotation);
    dvec3 local = glm::conjugate(turned) * dvec3(spin);
    const dvec3 momentum = glm::normalize(turned * (dvec3(inertia) * local));
    const float turn = glm::length(spin) * seconds;
    const int steps = 1 + static_cast<int>(std::fmin(turn / longest_turn, most_steps));
    const double step = static_cast<double>(seconds) / steps;
    for (int i = 0; i < steps; ++i) {
        dvec3 middle = local;
        for (int pass = 0; pass < 5; ++pass) {
            const dvec3 products(middle.y * middle.z, middle.z * middle.x, middle.x * middle.y);
            middle = local + dvec3(coupling) * products * (step / 2);
        }
        const double rate = glm::length(middle);
        turned *= glm::angleAxis(rate * step, middle / rate);
        local = 2.0 * middle - local;
    }
    // The least turn that gives the momentum its direction back.
    const dvec3 drifted = glm::normalize(turned * (dvec3(inertia) * local));
    turned =
        glm::normalize(glm::dquat(1 + glm::dot(drifted, momentum), glm::cross(drifted, momentum)) * turned);
    return {quat(turned), vec3(turned * local)};
}

}  // namespace diorama
