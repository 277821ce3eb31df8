#include "techniques/placement/detail/turning.h"

#include <cmath>
#include <initializer_list>

namespace diorama {

dquat turned(dquat rotation, Turn turn, double step_degrees) {
    if (turn == Turn::reset) return yaw_turn(0);
    const double angle = glm::radians(turn == Turn::left || turn == Turn::up ? step_degrees : -step_degrees);
    const dvec3 axis = turn == Turn::left || turn == Turn::right ? dvec3(0, 1, 0) : dvec3(1, 0, 0);
    return canonical(glm::angleAxis(angle, axis) * rotation);
}

dquat yaw_turn(double yaw) {
    return glm::angleAxis(yaw, dvec3(0, 1, 0));
}

dquat canonical(dquat rotation) {
    double sign = 0;
    for (double* part : {&rotation.w, &rotation.x, &rotation.y, &rotation.z}) {
        if (std::abs(*part) < 1e-7) {
            *part = 0;
            continue;
        }
        if (sign == 0) sign = std::copysign(1.0, *part);
        *part *= sign;
    }
    return glm::normalize(rotation);
}

}  // namespace diorama
