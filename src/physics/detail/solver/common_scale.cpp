#include "physics/detail/solver/common_scale.h"

#include <algorithm>
#include <tuple>

namespace diorama {
namespace {

/// How many times as large as its body a side is, where the contact lies.
float scale_of(const SolverContact::Side& side) {
    return side.map ? side.map->scale : 1;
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

}  // namespace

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

void CommonScale::rescale(std::span<SolverBody> bodies, std::span<SolverContact> contacts, bool back) const {
    const auto way = [back](float by) { return back ? 1 / by : by; };
    for (int i = 0; i < std::ssize(bodies); ++i) bodies[i] = scaled(bodies[i], way(factor(i)));
    for (SolverContact& contact : contacts)
        contact = scaled(contact, way(factor(contact.first.body) / scale_of(contact.first)));
}

void CommonScale::apply(std::span<SolverBody> bodies, std::span<SolverContact> contacts) {
    links_.clear();
    const auto is_scaled = [](const SolverContact& contact) {
        return scale_of(contact.first) != 1 || scale_of(contact.second) != 1;
    };
    if (std::ranges::none_of(contacts, is_scaled)) return;
    for (int i = 0; i < std::ssize(bodies); ++i) links_.push_back({i, 1, 1});
    for (const SolverContact& contact : contacts) {
        if (contact.second.body < 0) continue;
        // The first keeps its scale, so a body that meets a clone is solved as it is.
        const auto& [first, second] = contact.first.map ? std::tie(contact.second, contact.first)
                                                        : std::tie(contact.first, contact.second);
        join(first.body, second.body, scale_of(first) / scale_of(second));
    }
    rescale(bodies, contacts, false);
}

void CommonScale::undo(std::span<SolverBody> bodies, std::span<SolverContact> contacts) const {
    if (!links_.empty()) rescale(bodies, contacts, true);
}

}  // namespace diorama
