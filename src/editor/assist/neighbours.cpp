#include "editor/assist/neighbours.h"

#include <algorithm>

#include "editor/assist/probes.h"
#include "editor/collision/obstacles.h"
#include "editor/wording/lexicon.h"

namespace diorama {
namespace {

/// Placed furniture, and the parts of the room whose names say that they are furniture or windows.
std::optional<Aabb> neighbour_bounds(const Object& object, quat frame) {
    const Pose to_frame{vec3(0), glm::conjugate(frame)};
    if (object.kind == Kind::model) return bounds_of(pieces_of({&object, 1}, to_frame));
    if (object.kind != Kind::part) return std::nullopt;
    constexpr std::size_t most_indices = 30'000;
    const MeshView mesh = object.model->mesh(object.model->parts[object.part]);
    const std::vector<const Term*> terms = terms_in(object.name);
    if (terms.empty() || mesh.indices.size() > most_indices ||
        (terms.front()->sort == Term::Sort::building && terms.front()->names.front() != "window"))
        return std::nullopt;
    const Pose map = to_frame * object.pose;
    Aabb bounds;
    for (const std::uint32_t index : mesh.indices) bounds.add(map.point(mesh.positions[index]));
    return bounds;
}

}  // namespace

Neighbours::Neighbours(const World& world, const Aabb& item, int normal_axis, float reach,
                       const std::vector<ObjectId>& ignored)
    : frame_(yaw_pitch_roll(world.wall_yaw())), item_(item), normal_axis_(normal_axis) {
    constexpr float furthest_neighbour = 1.5F;
    constexpr float table_center_reach = 0.3F;
    if (reach <= 0) return;
    const Probes probes(world, ignored);
    const vec3 center = frame_ * item.center();
    const float floor = probes.floor_under(center);
    const Aabb region = item.grown(furthest_neighbour);
    const Aabb around = (Pose{vec3(0), frame_} * Obb::of(region)).bounds();
    for (const Object* object : world.objects_near(around, filter_ignoring(world, ignored, true))) {
        const auto bounds = neighbour_bounds(*object, frame_);
        if (!bounds || bounds->empty() || !bounds->overlaps(region)) continue;
        // Not in the next room, or on the next storey.
        const vec3 nearest = glm::clamp(item.center(), bounds->min, bounds->max);
        const vec3 before_it = nearest + no_longer_than(item.center() - nearest, 0.02F);
        if (probes.in_sight(center, frame_ * before_it)) all_.push_back({*bounds, reach, reach});
    }
    const bool is_overhead = normal_axis == 1 && item.min.y > floor + 1.3F;
    if (const auto table = is_overhead ? probes.table_under(center) : std::nullopt)
        all_.insert(all_.begin(), {*table, std::max(reach, table_center_reach), 0});
}

std::array<Neighbours::Match, 5> Neighbours::matches(const Aabb& item, const Neighbour& other, int axis) {
    const Aabb& it = other.bounds;
    // Opposite edges count only where the two then stand side by side.
    Aabb lane = item;
    lane.min[axis] = it.min[axis];
    lane.max[axis] = it.max[axis];
    const float flush_reach = lane.overlaps(it.grown(-0.001F)) ? other.edge_reach : 0;
    const auto match = [axis](vec3 own, vec3 its, float reach) {
        return Match{its[axis] - own[axis], reach, its[axis]};
    };
    return {match(item.center(), it.center(), other.center_reach), match(item.min, it.min, other.edge_reach),
            match(item.max, it.max, other.edge_reach), match(item.min, it.max, flush_reach),
            match(item.max, it.min, flush_reach)};
}

std::optional<float> Neighbours::pull(int axis) const {
    std::optional<Match> best;
    for (const Neighbour& other : all_) {
        for (const Match& match : matches(item_, other, axis)) {
            if (std::abs(match.shift) >= match.reach) continue;
            // A table's centre, which reaches furthest, wins over the chairs around it.
            if (!best || std::pair(-match.reach, std::abs(match.shift)) <
                             std::pair(-best->reach, std::abs(best->shift)))
                best = match;
        }
    }
    return best ? std::optional(best->shift) : std::nullopt;
}

std::vector<Guide> Neighbours::guides(const Aabb& item) const {
    std::vector<Guide> guides;
    for (int axis = 0; axis < 3; ++axis) {
        if (axis == normal_axis_) continue;
        const int along = 3 - axis - normal_axis_;
        for (const Neighbour& other : all_) {
            const auto all = matches(item, other, axis);
            const auto match = std::ranges::find_if(
                all, [](const Match& each) { return each.reach > 0 && std::abs(each.shift) < flush_gap; });
            if (match == all.end()) continue;
            Aabb both = item;
            both.add(other.bounds);
            both = both.grown(0.1F);
            vec3 from = item.center();
            if (normal_axis_ == 1) from.y = other.edge_reach > 0 ? item.min.y : other.bounds.max.y;
            from[axis] = match->line;
            vec3 to = from;
            from[along] = both.min[along];
            to[along] = both.max[along];
            guides.push_back({frame_ * from, frame_ * to});
        }
    }
    return guides;
}

void draw_guide_lines(Frame& frame, std::span<const Guide> guides, vec3 color) {
    for (const Guide& guide : guides) frame.lines.push_back({guide.from, guide.to, vec4(color, 1), true});
}

}  // namespace diorama
