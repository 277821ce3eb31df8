#include "physics/detail/continuous/fast_pairs.h"

#include <algorithm>

#include "techniques/portal/cut.h"

namespace diorama {
namespace {

constexpr int most_gates_in_a_substep = 8;
constexpr float never = 2;

// A body that moves less in a substep gets no deeper into another than its contacts can put right.
constexpr float harmless_travel = touching_gap;

float swing_of(const RigidBody& rigid, const Motion& motion) {
    return glm::length(motion.turn) * rigid.shape().swing_radius();
}

bool is_fast(const FastPairs::Traveller& traveller) {
    const Motion& motion = *traveller.motion;
    return glm::length(motion.displacement) + swing_of(*traveller.rigid, motion) > harmless_travel ||
           std::ranges::any_of(traveller.rigid->entered(), &Gate::moves);
}

/// Whether two spheres could touch. Either may halt on its way, which widens the search.
bool may_meet(vec3 center, float radius, const Motion& motion, vec3 other_center, const Motion& other) {
    const float together = std::min(motion.stop, other.stop);
    const vec3 apart = center - other_center;
    const vec3 relative = (motion.displacement - other.displacement) * together;
    const float alone = glm::length(motion.displacement) * (motion.stop - together) +
                        glm::length(other.displacement) * (other.stop - together);
    const float nearest =
        std::clamp(-glm::dot(apart, relative) / std::max(glm::dot(relative, relative), 1e-20F), 0.0F, 1.0F);
    return glm::length(apart + relative * nearest) < radius + alone + touching_gap;
}

}  // namespace

void FastPairs::add_images(const Traveller& traveller, const SpaceMap& map, const Gate* came_through,
                           int depth) {
    const RigidBody& rigid = *traveller.rigid;
    const Motion motion = motion_of(traveller, map);
    const vec3 step = motion.displacement * motion.stop;
    Image image{&traveller,
                map,
                {},
                Aabb::around(motion.start.position, vec3(rigid.shape().outer_radius() * map.scale)),
                is_fast(traveller)};
    image.bounds.add({image.bounds.min + step, image.bounds.max + step});
    if (came_through) image.slices.push_back(came_through->exit.plane());
    const GatePass pass{traveller.pass.scale * map.scale, traveller.pass.behind};
    const SpaceMap start(motion.start, map.scale);
    for (const Gate& gate : traveller.gates) {
        if (came_through && gate.entry_id == came_through->exit_id) continue;
        const vec3 relative = step - gate.entry.velocity_at(start.position) * seconds_;
        if (!rigid.reaches(gate.entry, start, relative, opening_thickness) || !pass.opens(gate)) continue;
        image.slices.push_back(gate.entry.plane());
        if (depth > 0) add_images(traveller, advanced(gate.map, -rigid.lag) * map, &gate, depth - 1);
    }
    images_.push_back(std::move(image));
}

float FastPairs::first_impact(const Image& first, const Image& second) {
    const RigidBody& rigid = *first.traveller->rigid;
    const RigidBody& other = *second.traveller->rigid;
    const Motion motion = motion_of(*first.traveller, first.map);
    const Motion other_motion = motion_of(*second.traveller, second.map);
    const float travel =
        glm::distance(motion.displacement * motion.stop, other_motion.displacement * other_motion.stop) +
        swing_of(rigid, motion) * first.map.scale + swing_of(other, other_motion) * second.map.scale;
    if (motion.stop == other_motion.stop && travel <= 2 * harmless_travel) return never;

    const std::array images{&first, &second};
    ImpactFilter is_present;
    if (!first.slices.empty() || !second.slices.empty()) {
        is_present = [this, &images](const Convex& shape, const Convex& other_shape) {
            contacts_.clear();
            add_contacts(shape, other_shape, contacts_);
            return std::ranges::any_of(contacts_, [&](const Contact& contact) {
                const auto in_front = [&](const Plane& slice) {
                    return slice.distance(contact.point) > -opening_thickness;
                };
                return is_touching(contact) && std::ranges::all_of(images[0]->slices, in_front) &&
                       std::ranges::all_of(images[1]->slices, in_front);
            });
        };
    }
    float earliest = never;
    for (const Convex& own_piece : rigid.shape().pieces()) {
        const Convex piece = own_piece.in(scaled(own_piece.box, first.map.scale));
        const MovingConvex moving{piece, motion};
        const vec3 center = motion.start.point(piece.box.pose.position);
        const float reach =
            piece.outer_radius() + glm::length(motion.turn) * glm::length(piece.box.pose.position);
        if (!may_meet(center, reach + other.shape().outer_radius() * second.map.scale, motion,
                      other_motion.start.position, other_motion))
            continue;
        for (const Convex& their_piece : other.shape().pieces()) {
            const Convex other_piece = their_piece.in(scaled(their_piece.box, second.map.scale));
            const vec3 offset = other_piece.box.pose.position;
            const float other_reach =
                other_piece.outer_radius() + glm::length(other_motion.turn) * glm::length(offset);
            if (!may_meet(center, reach + other_reach, motion, other_motion.start.point(offset),
                          other_motion))
                continue;
            earliest = std::min(
                earliest, time_of_impact(moving, {other_piece, other_motion}, is_present).value_or(never));
        }
    }
    return earliest;
}

/// Sweep and prune.
void FastPairs::find_candidates() {
    along_x_.clear();
    for (const Image& image : images_) along_x_.push_back(&image);
    std::ranges::sort(along_x_, {}, [](const Image* image) { return std::pair(image->bounds.min.x, image); });
    candidates_.clear();
    for (auto at = along_x_.begin(); at != along_x_.end(); ++at) {
        const Image& first = **at;
        for (auto next = at + 1; next != along_x_.end() && (*next)->bounds.min.x <= first.bounds.max.x;
             ++next) {
            const Image& second = **next;
            if (!(first.fast || second.fast) || !first.bounds.overlaps(second.bounds)) continue;
            if (first.traveller->rigid->collides_with(*second.traveller->rigid))
                candidates_.push_back({&first, &second, first_impact(first, second)});
        }
    }
}

void FastPairs::stop_at_impacts(std::span<const Traveller> travellers, bool clones, float seconds) {
    seconds_ = seconds;
    if (std::ranges::none_of(travellers, is_fast)) return;
    images_.clear();
    for (const Traveller& traveller : travellers)
        add_images(traveller, {}, nullptr, clones ? most_gates_in_a_substep : 0);
    find_candidates();

    // The earliest first, since a body that it stops may then be in another's way, or out of it.
    while (!candidates_.empty()) {
        const auto earliest = std::ranges::min_element(candidates_, {}, &Candidate::fraction);
        const Candidate impact = *earliest;
        if (impact.fraction >= 1) return;
        candidates_.erase(earliest);
        for (const Image* image : {impact.first, impact.second}) {
            float& stop = image->traveller->motion->stop;
            stop = std::min(stop, impact.fraction);
        }
        const auto was_stopped = [&](const Image* image) {
            return image->traveller == impact.first->traveller ||
                   image->traveller == impact.second->traveller;
        };
        for (Candidate& candidate : candidates_) {
            if (was_stopped(candidate.first) || was_stopped(candidate.second))
                candidate.fraction = first_impact(*candidate.first, *candidate.second);
        }
    }
}

}  // namespace diorama
