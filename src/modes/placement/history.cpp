#include "modes/placement/history.h"

#include <algorithm>
#include <map>
#include <set>

#include "modes/placement/item.h"
#include "modes/placement/obstacles.h"

namespace diorama {
namespace {

using Moment = History::Moment;
using Edit = History::Edit;
using Step = History::Step;
using Action = History::Edit::Action;

bool has_history(const World& world, const Object& object) {
    const bool is_room = world.room() && object.kind == Kind::group && object.name == "room";
    return object.kind != Kind::part && object.kind != Kind::character && !object.generated && !is_room;
}

std::string_view parent_name(const World& world, const Object& object) {
    return object.parent ? std::string_view(world[object.parent].name) : "";
}

Moment moment_of(const World& world, const Object& object) {
    const auto rank = std::ranges::find(world.objects(), &object) - world.objects().begin();
    return {object, std::string(parent_name(world, object)), static_cast<std::size_t>(rank)};
}

bool is_as(const World& world, const Object& object, const Moment& moment) {
    return object.pose == moment.object.pose && object.flags == moment.object.flags &&
           parent_name(world, object) == moment.parent;
}

bool differs_only_in_place(const World& world, const Object& object, const Moment& was) {
    return was.object.id == object.id && was.object.name == object.name && was.object.model == object.model &&
           was.object.boxes.size() == object.boxes.size() && was.object.flags == object.flags &&
           was.parent == parent_name(world, object);
}

/// Null if it has gone, even where another thing has its name by now.
const Object* subject_of(const World& world, const Moment& moment) {
    const Object* now = world.find(moment.object.name);
    return now && now->kind == moment.object.kind && now->item == moment.object.item ? now : nullptr;
}

/// For each edit, the fixed things outside the step that its object would be inside.
std::vector<std::vector<std::string>> overlaps_of(const World& world, const std::vector<Edit>& edits) {
    std::vector<ObjectId> ignored;
    for (const Edit& edit : edits) {
        if (const Object* now = world.find(edit.moment.object.name)) ignored.push_back(now->id);
    }
    ItemObstacles obstacles(world, ignored, true);
    std::vector<std::vector<std::string>> all;
    for (const Edit& edit : edits) {
        std::vector<std::string>& names = all.emplace_back();
        if (edit.action == Action::remove || !edit.moment.object.flags.solid) continue;
        for (const ObjectId id : obstacles.overlapping({&edit.moment.object, 1}))
            names.push_back(world[id].name);
    }
    return all;
}

void note_overlaps(const World& world, std::vector<Edit>& edits) {
    auto overlaps = overlaps_of(world, edits);
    for (std::size_t i = 0; i < edits.size(); ++i) edits[i].overlapped = std::move(overlaps[i]);
}

Status check_edits(const World& world, const std::vector<Edit>& edits) {
    const auto overlaps = overlaps_of(world, edits);
    for (std::size_t i = 0; i < edits.size(); ++i) {
        const std::string& name = edits[i].moment.object.name;
        if (Status free = world.check_name(name); !free && edits[i].action == Action::add) return free;
        for (const std::string& other : overlaps[i]) {
            if (std::ranges::find(edits[i].overlapped, other) == edits[i].overlapped.end())
                return fail("'{}' would overlap '{}'", name, other);
        }
    }
    return {};
}

/// The edits that lead from the world back to how it was seen.
std::vector<Edit> edits_back_to(const World& world, const std::vector<Moment>& seen) {
    std::vector<Edit> edits;
    std::map<ObjectId, const Moment*> kept;
    std::set<ObjectId> changed;
    for (const Moment& was : seen) {
        const Object* now = world.find(was.object.name);
        if (now) kept.emplace(now->id, &was);
        if (!now) edits.push_back({Action::add, was});
        if (!now || is_as(world, *now, was)) continue;
        // A move or a flag reaches all that is under an object, so all of that has to be put right.
        for (const ObjectId member : world.family(now->id)) changed.insert(member);
    }
    for (const Object* object : world.objects()) {
        if (!has_history(world, *object)) continue;
        if (!kept.contains(object->id)) {
            edits.push_back({Action::remove, moment_of(world, *object)});
        } else if (changed.contains(object->id)) {
            edits.push_back({Action::change, *kept.at(object->id)});
        }
    }
    return edits;
}

bool touches_furniture(const World& world, const Edit& edit) {
    const Object* now = world.find(edit.moment.object.name);
    return edit.moment.object.kind == Kind::model || (now && holds_furniture(world, *now));
}

void restore_tree(World& world, std::vector<Edit> edits) {
    std::ranges::sort(edits, {}, [](const Edit& edit) { return edit.moment.rank; });
    const auto now = [&](const Edit& edit) { return world.find(edit.moment.object.name); };
    for (const Edit& edit : edits) {
        if (edit.action != Action::remove) continue;
        const Object& object = *now(edit);
        for (const ObjectId child : std::vector(object.children))
            (void)world.set_parent(child, object.parent);
        world.remove(object.id);
    }
    std::erase_if(edits, [](const Edit& edit) { return edit.action == Action::remove; });
    for (const Edit& edit : edits) {
        if (edit.action == Action::add) {
            const auto added = world.add(static_cast<const ObjectSpec&>(edit.moment.object));
            if (added) world.set_rank(*added, edit.moment.rank);
        } else if (parent_name(world, *now(edit)) != edit.moment.parent) {
            (void)world.set_parent(now(edit)->id, {});
        }
    }
    for (const Edit& edit : edits) {
        const Object* parent = world.find(edit.moment.parent);
        if (parent && now(edit)->parent != parent->id) (void)world.set_parent(now(edit)->id, parent->id);
    }
}

int ancestors_of(const World& world, const Object& object) {
    return object.parent ? 1 + ancestors_of(world, world[object.parent]) : 0;
}

/// One by one and parents first, since a move and its inverse would not bring members back to the last bit.
void restore_states(World& world, std::vector<Edit> edits) {
    std::erase_if(edits, [](const Edit& edit) { return edit.action == Action::remove; });
    // What has been put under one of them since stays where it is, or it could be swung through a wall.
    std::set<ObjectId> known;
    for (const Edit& edit : edits) known.insert(world.find(edit.moment.object.name)->id);
    for (std::size_t i = 0; i < edits.size(); ++i) {
        for (const ObjectId child : world.find(edits[i].moment.object.name)->children) {
            if (known.insert(child).second) edits.push_back({Action::change, moment_of(world, world[child])});
        }
    }
    std::ranges::stable_sort(edits, {}, [&](const Edit& edit) {
        return ancestors_of(world, *world.find(edit.moment.object.name));
    });
    for (const Edit& edit : edits) {
        const Object& was = edit.moment.object;
        const Object& object = *world.find(was.name);
        for (const FlagName& flag : flag_names) {
            if (object.flags.*flag.member != was.flags.*flag.member)
                world.set_flag(object.id, flag.member, was.flags.*flag.member);
        }
        put_at_rest(world, object.id, was.pose);
    }
}

std::vector<Edit> reverse_of(const World& world, const std::vector<Edit>& edits) {
    std::vector<Edit> reverse;
    for (const Edit& edit : edits) {
        if (edit.action == Action::add) {
            reverse.push_back({Action::remove, edit.moment});
        } else {
            reverse.push_back({edit.action == Action::remove ? Action::add : Action::change,
                               moment_of(world, *subject_of(world, edit.moment))});
        }
    }
    note_overlaps(world, reverse);
    return reverse;
}

}  // namespace

bool History::has_same_objects(const World& world) const {
    auto was = seen_.begin();
    for (const Object* object : world.objects()) {
        if (!has_history(world, *object)) continue;
        if (was == seen_.end() || !differs_only_in_place(world, *object, *was)) return false;
        ++was;
    }
    return was == seen_.end();
}

void History::accept(const World& world) {
    seen_yaw_ = world.chosen_wall_yaw();
    // This runs on every tick, where as a rule nothing but poses has changed.
    const bool same = has_same_objects(world);
    if (!same) seen_.clear();
    std::size_t count = 0;
    for (std::size_t rank = 0; rank < world.objects().size(); ++rank) {
        const Object& object = *world.objects()[rank];
        if (!has_history(world, object)) continue;
        if (!same) seen_.push_back({object, std::string(parent_name(world, object))});
        Moment& moment = seen_[count++];
        moment.rank = rank;
        moment.object.pose = object.pose;
        moment.object.boxes = object.boxes;
    }
}

bool History::has_news(const World& world) const {
    if (seen_yaw_ != world.chosen_wall_yaw() || !has_same_objects(world)) return true;
    return std::ranges::any_of(
        seen_, [&](const Moment& was) { return world[was.object.id].pose != was.object.pose; });
}

void History::record(const World& world) {
    const std::optional<std::string> expected = std::exchange(expected_, std::nullopt);
    if (!has_news(world)) return accept(world);
    Step reverse{"", edits_back_to(world, seen_), seen_yaw_ != world.chosen_wall_yaw(), seen_yaw_};
    const auto furniture = std::ranges::find_if(
        reverse.edits, [&](const Edit& edit) { return expected || touches_furniture(world, edit); });
    if (furniture != reverse.edits.end() || reverse.turns_frame) {
        reverse.name = reverse.edits.empty() ? "room frame" : reverse.edits.front().moment.object.name;
        if (expected) reverse.name = *expected;
        note_overlaps(world, reverse.edits);
        push(std::move(reverse));
    }
    accept(world);
}

void History::push(Step reverse) {
    redo_.clear();
    if (!steps_before_gesture_ || undo_.size() <= *steps_before_gesture_) {
        undo_.push_back(std::move(reverse));
        return;
    }
    std::vector<Edit>& edits = undo_.back().edits;
    for (Edit& edit : reverse.edits) {
        const auto same = [&](const Edit& old) { return old.moment.object.name == edit.moment.object.name; };
        if (std::ranges::none_of(edits, same)) edits.push_back(std::move(edit));
    }
}

void History::begin_gesture() {
    steps_before_gesture_ = undo_.size();
}

void History::end_gesture(const World& world) {
    const auto before = std::exchange(steps_before_gesture_, std::nullopt);
    if (!before || undo_.size() <= *before) return;
    const auto is_void = [&](const Edit& edit) {
        const Object* now = subject_of(world, edit.moment);
        return edit.action == Action::change && now && is_as(world, *now, edit.moment);
    };
    if (std::ranges::all_of(undo_.back().edits, is_void)) undo_.pop_back();
}

void History::cancel_gesture(World& world) {
    const auto before = std::exchange(steps_before_gesture_, std::nullopt);
    if (before && undo_.size() > *before && undo(world)) redo_.pop_back();
}

Result<std::string> History::step(World& world, std::vector<Step>& from, std::vector<Step>& to,
                                  std::string_view verb) {
    const auto applies = [&](const Edit& edit) {
        return edit.action == Action::add || subject_of(world, edit.moment);
    };
    const auto found = std::find_if(from.rbegin(), from.rend(), [&](const Step& step) {
        return step.turns_frame || std::ranges::any_of(step.edits, applies);
    });
    if (found == from.rend()) return fail("there is nothing to {}", verb);
    Step step = *found;
    std::erase_if(step.edits, std::not_fn(applies));
    if (const Status legal = check_edits(world, step.edits); !legal)
        return fail("cannot {}: {}", verb, legal.error().message);

    from.erase(std::prev(found.base()), from.end());
    to.push_back({step.name, reverse_of(world, step.edits), step.turns_frame, world.chosen_wall_yaw()});
    if (step.turns_frame) world.choose_wall_yaw(step.frame_yaw);
    restore_tree(world, step.edits);
    restore_states(world, step.edits);
    accept(world);
    return step.name;
}

}  // namespace diorama
