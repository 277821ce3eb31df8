#include "physics/detail/continuous/fast_pairs.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "techniques/portal/cut.h"

namespace diorama {
namespace {

constexpr int most_gates_in_a_substep = 8;
constexpr float never = 2;

// A body that moves less in a substep gets no deeper into another than its contacts can put right.
constexpr float harmless_travel = touching_gap;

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

bool is_fast(const RigidBody& rigid) {
    const Motion& motion = rigid.motion;
    return glm::length(motion.displacement) + glm::length(motion.turn) * rigid.swing_radius() >
               harmless_travel ||
           std::ranges::any_of(rigid.entered(), &Gate::moves);
}

/// Fills in the image at `place`, which names its body, and appends those beyond the gates that it reaches.
void FastPairs::add_images(std::size_t place, const SpaceMap& map, const Gate* came_through, int depth) {
    Image image = images_[place];
    const RigidBody& rigid = *image.rigid;
    image.motion = came_through ? mapped(map, rigid.motion, seconds_ + rigid.lag) : rigid.motion;
    image.scale = map.scale;
    image.swing = glm::length(image.motion.turn) * rigid.swing_radius() * map.scale;
    const SpaceMap start(image.motion.start, map.scale);
    const vec3 step = image.motion.displacement * image.motion.stop;
    Aabb bounds = Aabb::around(start.position, vec3(rigid.outer_radius() * map.scale + touching_gap));
    if (!came_through) {
        const Aabb turned = rigid.bounds().grown(image.swing);
        bounds = {glm::max(bounds.min, turned.min), glm::min(bounds.max, turned.max)};
    }
    bounds_[place] = {bounds.min + glm::min(step, 0.0F), bounds.max + glm::max(step, 0.0F)};

    image.first_slice = slices_.size();
    if (came_through) slices_.push_back(came_through->exit.plane());
    const GatePass pass{rigid.pass.scale * map.scale, rigid.pass.behind};
    SmallVector<const Gate*, 4> reached;
    for (const Gate& gate : rigid.passes_gates ? gates_ : std::span<const Gate>()) {
        if (came_through && gate.entry_id == came_through->exit_id) continue;
        const vec3 relative = step - gate.entry.velocity_at(start.position) * seconds_;
        if (!rigid.reaches(gate.entry, start, relative, opening_thickness) || !pass.opens(gate)) continue;
        slices_.push_back(gate.entry.plane());
        if (depth > 0) reached.push_back(&gate);
    }
    image.slice_count = slices_.size() - image.first_slice;
    images_[place] = image;
    for (const Gate* gate : reached) {
        images_.push_back(image);
        bounds_.emplace_back();
        add_images(images_.size() - 1, advanced(gate->map, -rigid.lag) * map, gate, depth - 1);
    }
}

bool FastPairs::touch_in_front(const Image& first, const Image& second, const Convex& shape,
                               const Convex& other) {
    contacts_.clear();
    add_contacts(shape, other, contacts_);
    return std::ranges::any_of(contacts_, [&](const Contact& contact) {
        const auto is_there = [&](const Image& image) {
            return std::ranges::all_of(
                std::span(slices_).subspan(image.first_slice, image.slice_count),
                [&](const Plane& slice) { return slice.distance(contact.point) > -opening_thickness; });
        };
        return is_touching(contact) && is_there(first) && is_there(second);
    });
}

float FastPairs::first_impact(const Image& first, const Image& second) {
    const RigidBody& rigid = *first.rigid;
    const RigidBody& other = *second.rigid;
    Motion motion = first.motion;
    Motion other_motion = second.motion;
    motion.stop = rigid.motion.stop;
    other_motion.stop = other.motion.stop;
    const float travel =
        glm::distance(motion.displacement * motion.stop, other_motion.displacement * other_motion.stop) +
        first.swing + second.swing;
    if (motion.stop == other_motion.stop && travel <= 2 * harmless_travel) return never;

    const std::array images{&first, &second};
    ImpactFilter is_present;
    if (first.slice_count + second.slice_count > 0) {
        is_present = [this, &images](const Convex& shape, const Convex& other_shape) {
            return touch_in_front(*images[0], *images[1], shape, other_shape);
        };
    }
    float earliest = never;
    for (const PlacedPiece& own_piece : rigid.pieces()) {
        const Convex piece = own_piece.local.in(scaled(own_piece.local.box, first.scale));
        const MovingConvex moving{piece, motion};
        const vec3 center = motion.start.point(piece.box.pose.position);
        const float reach =
            piece.outer_radius() + glm::length(motion.turn) * glm::length(piece.box.pose.position);
        if (!may_meet(center, reach + other.outer_radius() * second.scale, motion,
                      other_motion.start.position, other_motion))
            continue;
        for (const PlacedPiece& their_piece : other.pieces()) {
            const Convex other_piece = their_piece.local.in(scaled(their_piece.local.box, second.scale));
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

/// A counting sort.
void FastPairs::list_by_body(std::size_t body_count) {
    starts_.assign(body_count + 2, 0);
    for (const Candidate& candidate : candidates_) {
        for (const int image : {candidate.images.first, candidate.images.second})
            ++starts_[images_[image].rigid->index + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    by_body_.resize(2 * candidates_.size());
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
        for (const int image : {candidates_[i].images.first, candidates_[i].images.second})
            by_body_[starts_[images_[image].rigid->index + 1]++] = i;
    }
}

/// The earliest first, since a body that it stops may then be in another's way, or out of it. Ties go by the
/// images, so the order of the candidates does not matter.
void FastPairs::stop_in_order() {
    const auto is_later = [](const Impact& a, const Impact& b) {
        return std::tie(a.fraction, a.images.first, a.images.second) >
               std::tie(b.fraction, b.images.first, b.images.second);
    };
    std::ranges::make_heap(impacts_, is_later);
    while (!impacts_.empty()) {
        std::ranges::pop_heap(impacts_, is_later);
        const Impact impact = impacts_.back();
        impacts_.pop_back();
        Candidate& struck = candidates_[impact.candidate];
        if (struck.done || struck.fraction != impact.fraction) continue;
        struck.done = true;
        SmallVector<int, 2> stopped;
        for (const int image : {impact.images.first, impact.images.second}) {
            RigidBody& rigid = *images_[image].rigid;
            if (impact.fraction >= rigid.motion.stop) continue;
            rigid.motion.stop = impact.fraction;
            stopped.push_back(rigid.index);
        }
        for (const int body : stopped) {
            for (std::size_t i = starts_[body]; i < starts_[body + 1]; ++i) {
                Candidate& next = candidates_[by_body_[i]];
                if (next.done) continue;
                next.fraction = first_impact(images_[next.images.first], images_[next.images.second]);
                if (!(next.fraction < 1)) continue;
                impacts_.push_back({next.fraction, next.images, by_body_[i]});
                std::ranges::push_heap(impacts_, is_later);
            }
        }
    }
}

void FastPairs::stop_at_impacts(std::span<RigidBody> all, std::span<const Gate> gates, bool clones,
                                float seconds, Broadphase& broadphase) {
    seconds_ = seconds;
    gates_ = gates;
    slices_.clear();
    images_.resize(all.size());
    bounds_.resize(all.size());
    for (RigidBody& rigid : all) {
        images_[rigid.index] = {.rigid = &rigid, .fast = is_fast(rigid)};
        add_images(rigid.index, {}, nullptr, clones ? most_gates_in_a_substep : 0);
    }
    candidates_.clear();
    for (const Broadphase::Pair pair : broadphase.find_pairs(bounds_)) {
        const Image& first = images_[pair.first];
        const Image& second = images_[pair.second];
        if (!(first.fast || second.fast) || first.rigid == second.rigid ||
            !first.rigid->collides_with(*second.rigid))
            continue;
        const float fraction = first_impact(first, second);
        if (fraction < 1) impacts_.push_back({fraction, pair, candidates_.size()});
        candidates_.push_back({pair, fraction});
    }
    if (impacts_.empty()) return;
    list_by_body(all.size());
    stop_in_order();
}

}  // namespace diorama
