#include "physics/detail/solver/common_scale.h"

namespace diorama {

void CommonScale::reset(std::size_t bodies) {
    links_.clear();
    for (std::size_t i = 0; i < bodies; ++i) links_.push_back({static_cast<int>(i), 1, 1});
}

std::pair<int, float> CommonScale::root_of(int body) const {
    float factor = 1;
    for (; links_[body].parent != body; body = links_[body].parent) factor *= links_[body].ratio;
    return {body, factor};
}

void CommonScale::join(int first, int second, float ratio) {
    const auto [root, factor] = root_of(first);
    const auto [other_root, other_factor] = root_of(second);
    if (root == other_root) return;
    const float between_roots = ratio * other_factor / factor;
    const int size = links_[root].size + links_[other_root].size;
    if (links_[root].size < links_[other_root].size) {
        links_[root] = {other_root, between_roots, 0};
        links_[other_root].size = size;
    } else {
        links_[other_root] = {root, 1 / between_roots, 0};
        links_[root].size = size;
    }
}

SolverBody scaled(SolverBody body, float factor) {
    const float cube = factor * factor * factor;
    for (vec3* length : {&body.velocity, &body.fall, &body.shift}) *length *= factor;
    body.inverse_mass /= cube;
    body.inverse_inertia /= cube * factor * factor;
    return body;
}

SolverContact scaled(SolverContact contact, float factor) {
    const float fourth = factor * factor * factor * factor;
    for (vec3* length : {&contact.first.arm, &contact.second.arm, &contact.surface_velocity})
        *length *= factor;
    contact.gap *= factor;
    contact.load *= fourth;
    contact.drag *= fourth;
    return contact;
}

}  // namespace diorama
