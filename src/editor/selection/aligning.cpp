#include "editor/selection/aligning.h"

#include <algorithm>

#include "editor/editor.h"
#include "editor/wording/in_words.h"

namespace diorama {
namespace {

/// One item of the selection, with what it carries.
struct Mover {
    MoveSet set;
    float shift = 0;
    RigidMove move;
};

std::vector<Mover> movers_of(const Editor& editor) {
    const std::vector<ObjectId>& ids = editor.state.selection.ids;
    std::vector<Mover> movers;
    for (const ObjectId id : ids) {
        std::vector<ObjectId> others = ids;
        std::erase(others, id);
        const std::vector<ObjectId> carried = editor.state.stacks.carried_by(editor.world, others);
        if (std::ranges::find(carried, id) == carried.end())
            movers.push_back({MoveSolver(editor.world, editor.state.stacks, editor.rules_of, {id}).set()});
    }
    return movers;
}

/// The others are about to move too, so they are left out here, and `collide` tests them afterwards.
MoveOutcome solve_alone(const Editor& editor, const Mover& mover, std::span<const Mover> all, int axis) {
    if (std::abs(mover.shift) < 1e-5F) return {RigidMove()};
    MoveSet set = mover.set;
    for (const Mover& other : all) {
        if (&other == &mover || other.set.is_rug || set.is_rug || std::abs(other.shift) < 1e-5F) continue;
        set.roots.insert(set.roots.end(), other.set.roots.begin(), other.set.roots.end());
    }
    const MoveSolver solver(editor.world, editor.state.stacks, std::move(set));
    MoveOutcome outcome = solver.shifted(vec3(0), mat3(1)[axis] * mover.shift, true);
    if (outcome.move && std::abs((outcome.move->shift * mover.set.frame)[axis] - mover.shift) > flush_gap)
        outcome.move.reset();
    return outcome;
}

bool collide(const Mover& one, const Mover& other) {
    if (one.set.is_rug != other.set.is_rug) return false;
    const Pose to_frame{vec3(0), glm::conjugate(one.set.frame)};
    std::vector<Solid> solids;
    for (const Piece& piece : pieces_of(other.set.moved(other.move), to_frame))
        solids.emplace_back(piece.box, 0, Obb::of(piece.bounds));
    return deepest_overlap(pieces_of(one.set.moved(one.move), to_frame), vec3(0), solids).has_value();
}

bool move_each(Editor& editor, std::vector<Mover>& movers, int axis, std::string label) {
    const World& world = editor.world;
    Selection& selection = editor.state.selection;
    end_drag(editor);
    const auto refuse = [&](const Mover& mover, const MoveOutcome& outcome) {
        const std::string subject = as_subject(in_words(world, mover.set.roots.front()));
        selection.blockers = whole_items(world, outcome.blockers);
        const std::string_view why = outcome.reason.empty() ? unheld_reason : outcome.reason;
        selection.refusal = outcome.reason.empty() && !outcome.blockers.empty()
                                ? overlap_reason(world, selection.blockers, subject)
                                : fmt::format("{}: {}", subject, why);
        return false;
    };
    for (Mover& mover : movers) {
        const MoveOutcome outcome = solve_alone(editor, mover, movers, axis);
        if (!outcome.move) return refuse(mover, outcome);
        mover.move = *outcome.move;
        for (const Mover& earlier : std::span(movers.data(), &mover)) {
            const bool both_move = mover.move.shift != vec3(0) && earlier.move.shift != vec3(0);
            if (both_move && collide(mover, earlier))
                return refuse(mover, {.blockers = {earlier.set.roots.front()}});
        }
    }
    selection.blockers.clear();
    selection.refusal.clear();
    editor.history.name_step(world[selection.ids.front()].name, std::move(label));
    for (const Mover& mover : movers) {
        if (mover.move.shift != vec3(0)) mover.set.put(editor.world, mover.move);
    }
    return true;
}

}  // namespace

Result<bool> align_selection(Editor& editor, int axis, float fraction) {
    std::vector<Mover> movers = movers_of(editor);
    if (movers.size() < 2) return fail("aligning needs two or more items that do not carry each other");
    Aabb all;
    for (const Mover& mover : movers) all.add(mover.set.bounds);
    const auto line_of = [&](const Aabb& bounds) {
        return glm::mix(bounds.min[axis], bounds.max[axis], fraction);
    };
    for (Mover& mover : movers) mover.shift = line_of(all) - line_of(mover.set.bounds);
    return move_each(editor, movers, axis, fmt::format("align {} items", movers.size()));
}

Result<bool> space_selection(Editor& editor, std::optional<int> axis) {
    std::vector<Mover> movers = movers_of(editor);
    if (movers.size() < 3) return fail("spacing needs three or more items that do not carry each other");
    Aabb centers;
    for (const Mover& mover : movers) centers.add(mover.set.bounds.center());
    const vec3 spread = centers.size();
    const int along = axis.value_or(spread.x == max_component(spread) ? 0 : spread.z >= spread.y ? 2 : 1);
    std::ranges::stable_sort(movers, {},
                             [&](const Mover& mover) { return mover.set.bounds.center()[along]; });
    float edge = movers.front().set.bounds.min[along];
    float gaps = movers.back().set.bounds.max[along] - edge;
    for (const Mover& mover : movers) gaps -= mover.set.bounds.size()[along];
    for (Mover& mover : movers) {
        mover.shift = edge - mover.set.bounds.min[along];
        edge += mover.set.bounds.size()[along] + gaps / static_cast<float>(movers.size() - 1);
    }
    return move_each(editor, movers, along, fmt::format("space {} items evenly", movers.size()));
}

}  // namespace diorama
