#include "editor/undo/history.h"

#include <algorithm>
#include <set>

#include "editor/collision/obstacles.h"
#include "editor/edits.h"

namespace diorama {
namespace {

using Action = ObjectEdit::Action;

/// Null if it has gone, even where another thing has its name by now.
const Object* subject_of(const World& world, const ObjectRecord& record) {
    const Object* now = world.find(record.object.name);
    return now && now->kind == record.object.kind && now->item == record.object.item ? now : nullptr;
}

/// For each edit, the fixed things outside the step that its object would be inside.
std::vector<std::vector<std::string>> overlaps_of(const World& world, const std::vector<ObjectEdit>& edits) {
    std::vector<ObjectId> ignored;
    for (const ObjectEdit& edit : edits) {
        if (const Object* now = world.find(edit.record.object.name)) ignored.push_back(now->id);
    }
    ItemObstacles obstacles(world, ignored, true);
    std::vector<std::vector<std::string>> all;
    for (const ObjectEdit& edit : edits) {
        std::vector<std::string>& names = all.emplace_back();
        if (edit.action == Action::remove || !edit.record.object.flags.solid) continue;
        for (const ObjectId id : obstacles.overlapping({&edit.record.object, 1}))
            names.push_back(world[id].name);
    }
    return all;
}

void note_overlaps(const World& world, std::vector<ObjectEdit>& edits) {
    auto overlaps = overlaps_of(world, edits);
    for (std::size_t i = 0; i < edits.size(); ++i) edits[i].overlapped = std::move(overlaps[i]);
}

Status check_edits(const World& world, const std::vector<ObjectEdit>& edits) {
    const auto overlaps = overlaps_of(world, edits);
    for (std::size_t i = 0; i < edits.size(); ++i) {
        const std::string& name = edits[i].record.object.name;
        if (Status free = world.check_name(name); !free && edits[i].action == Action::add) return free;
        for (const std::string& other : overlaps[i]) {
            if (std::ranges::find(edits[i].overlapped, other) == edits[i].overlapped.end())
                return fail("'{}' would overlap '{}'", name, other);
        }
    }
    return {};
}

bool touches_furniture(const World& world, const ObjectEdit& edit) {
    const Object* now = world.find(edit.record.object.name);
    return edit.record.object.kind == Kind::model || (now && holds_furniture(world, *now));
}

void restore_tree(World& world, std::vector<ObjectEdit> edits) {
    std::ranges::sort(edits, {}, [](const ObjectEdit& edit) { return edit.record.rank; });
    const auto now = [&](const ObjectEdit& edit) { return world.find(edit.record.object.name); };
    for (const ObjectEdit& edit : edits) {
        if (edit.action != Action::remove) continue;
        release_children(world, now(edit)->id);
        world.remove(now(edit)->id);
    }
    std::erase_if(edits, [](const ObjectEdit& edit) { return edit.action == Action::remove; });
    for (const ObjectEdit& edit : edits) {
        if (edit.action == Action::add) {
            const auto added = world.add(static_cast<const ObjectSpec&>(edit.record.object));
            if (added) world.set_rank(*added, edit.record.rank);
        } else if (const ObjectId parent = now(edit)->parent;
                   (parent ? world[parent].name : "") != edit.record.parent) {
            (void)world.set_parent(now(edit)->id, {});
        }
    }
    for (const ObjectEdit& edit : edits) {
        const Object* parent = world.find(edit.record.parent);
        if (parent && now(edit)->parent != parent->id) (void)world.set_parent(now(edit)->id, parent->id);
    }
}

int ancestors_of(const World& world, const Object& object) {
    return object.parent ? 1 + ancestors_of(world, world[object.parent]) : 0;
}

/// One by one and parents first, since a move and its inverse would not bring members back to the last bit.
void restore_states(World& world, std::vector<ObjectEdit> edits) {
    std::erase_if(edits, [](const ObjectEdit& edit) { return edit.action == Action::remove; });
    // What has been put under one of them since stays where it is, or it could be swung through a wall.
    std::set<ObjectId> known;
    for (const ObjectEdit& edit : edits) known.insert(world.find(edit.record.object.name)->id);
    for (std::size_t i = 0; i < edits.size(); ++i) {
        for (const ObjectId child : world.find(edits[i].record.object.name)->children) {
            if (known.insert(child).second)
                edits.push_back({Action::change, ObjectRecord::of(world, world[child])});
        }
    }
    std::ranges::stable_sort(edits, {}, [&](const ObjectEdit& edit) {
        return ancestors_of(world, *world.find(edit.record.object.name));
    });
    for (const ObjectEdit& edit : edits) {
        const Object& was = edit.record.object;
        const Object& object = *world.find(was.name);
        for (const FlagName& flag : flag_names) {
            if (object.flags.*flag.member != was.flags.*flag.member)
                world.set_flag(object.id, flag.member, was.flags.*flag.member);
        }
        put_at_rest(world, object.id, was.pose);
    }
}

std::vector<ObjectEdit> reverse_of(const World& world, const std::vector<ObjectEdit>& edits) {
    std::vector<ObjectEdit> reverse;
    for (const ObjectEdit& edit : edits) {
        if (edit.action == Action::add) {
            reverse.push_back({Action::remove, edit.record});
        } else {
            reverse.push_back({edit.action == Action::remove ? Action::add : Action::change,
                               ObjectRecord::of(world, *subject_of(world, edit.record))});
        }
    }
    note_overlaps(world, reverse);
    return reverse;
}

}  // namespace

void History::record(const World& world) {
    const std::optional<std::string> name = std::exchange(step_name_, std::nullopt);
    UndoStep reverse = changes.reverse(world);
    changes.restart(world);
    const auto counts = [&](const ObjectEdit& edit) { return name || touches_furniture(world, edit); };
    if (!reverse.settings && std::ranges::none_of(reverse.edits, counts)) return;
    reverse.name =
        name.value_or(reverse.edits.empty() ? "room frame" : reverse.edits.front().record.object.name);
    note_overlaps(world, reverse.edits);
    push(std::move(reverse));
}

void History::push(UndoStep reverse) {
    redo_.clear();
    if (!steps_before_gesture_ || undo_.size() <= *steps_before_gesture_) {
        undo_.push_back(std::move(reverse));
        return;
    }
    std::vector<ObjectEdit>& edits = undo_.back().edits;
    for (ObjectEdit& edit : reverse.edits) {
        const auto same = [&](const ObjectEdit& old) {
            return old.record.object.name == edit.record.object.name;
        };
        if (std::ranges::none_of(edits, same)) edits.push_back(std::move(edit));
    }
}

void History::end_gesture(const World& world) {
    const auto before = std::exchange(steps_before_gesture_, std::nullopt);
    if (!before || undo_.size() <= *before) return;
    const auto is_void = [&](const ObjectEdit& edit) {
        const Object* now = subject_of(world, edit.record);
        return edit.action == Action::change && now && edit.record.matches(world, *now);
    };
    if (std::ranges::all_of(undo_.back().edits, is_void)) undo_.pop_back();
}

void History::cancel_gesture(World& world) {
    const auto before = std::exchange(steps_before_gesture_, std::nullopt);
    if (before && undo_.size() > *before && undo(world)) redo_.pop_back();
}

Result<std::string> History::step(World& world, std::vector<UndoStep>& from, std::vector<UndoStep>& to,
                                  std::string_view verb) {
    const auto applies = [&](const ObjectEdit& edit) {
        return edit.action == Action::add || subject_of(world, edit.record);
    };
    const auto found = std::find_if(from.rbegin(), from.rend(), [&](const UndoStep& step) {
        return step.settings || std::ranges::any_of(step.edits, applies);
    });
    if (found == from.rend()) return fail("there is nothing to {}", verb);
    UndoStep step = *found;
    std::erase_if(step.edits, std::not_fn(applies));
    if (const Status legal = check_edits(world, step.edits); !legal)
        return fail("cannot {}: {}", verb, legal.error().message);

    from.erase(std::prev(found.base()), from.end());
    to.push_back({step.name, reverse_of(world, step.edits),
                  step.settings ? std::optional(LevelSettings::of(world)) : std::nullopt});
    changes.pause();
    if (step.settings) step.settings->apply(world);
    restore_tree(world, step.edits);
    restore_states(world, step.edits);
    changes.restart(world);
    return step.name;
}

}  // namespace diorama
