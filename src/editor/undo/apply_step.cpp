#include "editor/undo/apply_step.h"

#include <algorithm>

#include "editor/carving/carved_room.h"
#include "editor/undo/change_log.h"

namespace diorama {
namespace {

int ancestors_of(const World& world, const Object& object) {
    return object.parent ? 1 + ancestors_of(world, world[object.parent]) : 0;
}

class StepApplier {
public:
    StepApplier(const Step& step, const std::map<std::string, PlayedState>& played, const Level& level,
                World& world)
        : step_(step), level_(level), world_(world) {
        for (const auto& [name, edit] : step.edits) {
            const Object* now = world.find(name);
            if (edit.before && !now) continue;
            if (!edit.after) {
                removed_.push_back(name);
                continue;
            }
            const auto state = played.find(name);
            targets_.push_back(target_for(edit, state == played.end() ? nullptr : &state->second));
        }
    }

    void apply() {
        for (const std::string& name : removed_) {
            const Object& object = *world_.find(name);
            for (const ObjectId child : std::vector(object.children)) (void)world_.set_parent(child, {});
            world_.remove(object.id);
        }
        std::ranges::stable_sort(targets_, {}, [](const Target& target) {
            return std::pair(target.state.rank.value_or(SIZE_MAX), target.edit->after->order);
        });
        std::erase_if(targets_, [&](const Target& target) { return target.is_new && !add(target); });
        restore_tree();
        // Parents first, since a move reaches all that is under an object.
        std::ranges::stable_sort(
            targets_, {}, [&](const Target& target) { return ancestors_of(world_, object_of(target)); });
        for (const Target& target : targets_) restore_state(target);
        const auto is_part = [](const Target& target) {
            return target.edit->after->object.spec.kind == Kind::part;
        };
        if (std::ranges::any_of(targets_, is_part)) recut_room(world_);
    }

private:
    struct Target {
        const ObjectEdit* edit = nullptr;
        PlayedState state;
        bool is_new = false;
        bool moves = false;
    };

    const Object& object_of(const Target& target) const {
        return *world_.find(target.edit->after->object.spec.name);
    }

    /// How play has moved the nearest ancestor that the step does not place; unset if it has not.
    std::optional<Pose> displacement_above(std::string parent) const {
        for (int depth = 0; depth < deepest_nesting && !parent.empty(); ++depth) {
            const auto edit = step_.edits.find(parent);
            if (edit == step_.edits.end() || !edit->second.after) break;
            const auto& [before, after, played] = edit->second;
            if (before && before->object.spec.pose == after->object.spec.pose) break;
            parent = after->object.parent;
        }
        const Level::Entry* start = level_.find(parent);
        const Object* now = world_.find(parent);
        if (!start || !now || start->object.spec.pose == now->pose) return std::nullopt;
        return now->pose * inverse(start->object.spec.pose);
    }

    Target target_for(const ObjectEdit& edit, const PlayedState* played) const {
        const ObjectSpec& spec = edit.after->object.spec;
        const ObjectSpec* was = edit.before ? &edit.before->object.spec : nullptr;
        Target target{&edit, played ? *played : PlayedState{spec.pose, spec.velocity, spec.spin, spec.scale},
                      !was};
        target.moves = !was || was->pose != spec.pose || was->flags.loose != spec.flags.loose;
        if (const auto displacement = displacement_above(edit.after->object.parent);
            displacement && !spec.flags.loose)
            target.state.pose = *displacement * spec.pose;
        return target;
    }

    /// The level keeps only what has been changed on a part of the room.
    std::optional<ObjectSpec> substance_of(const Target& target) {
        const ObjectSpec& saved = target.edit->after->object.spec;
        if (saved.kind != Kind::part) {
            ObjectSpec spec = saved;
            find_carved_model(world_, spec);
            return spec;
        }
        if (!bare_room_) bare_room_.emplace(physics_, world_.shared_room());
        const Object* part = bare_room_->find(saved.name);
        if (!part) return std::nullopt;
        ObjectSpec spec = static_cast<const ObjectSpec&>(*part);
        spec.finish = saved.finish;
        spec.carving = saved.carving;
        spec.path = saved.path;
        spec.path_seconds = saved.path_seconds;
        scale_by(spec, saved.scale);
        return spec;
    }

    bool add(const Target& target) {
        auto substance = substance_of(target);
        if (!substance) return false;
        ObjectSpec& spec = *substance;
        scale_by(spec, target.state.scale / spec.scale);
        spec.pose = target.state.pose;
        spec.velocity = target.state.velocity;
        spec.spin = target.state.spin;
        spec.flags = target.edit->after->object.spec.flags;
        // A prop that play has made gives way.
        if (const Object* prop = world_.find(spec.name))
            world_.rename(prop->id, world_.unused_name(spec.name));
        const auto added = world_.add(std::move(spec));
        if (added && target.state.rank) world_.set_rank(*added, *target.state.rank);
        return static_cast<bool>(added);
    }

    void restore_tree() {
        for (const Target& target : targets_) {
            const auto& [before, after, played] = *target.edit;
            if (!target.is_new && before->object.parent == after->object.parent) continue;
            // All are taken off first, or a change of places could look like a loop.
            if (object_of(target).parent) (void)world_.set_parent(object_of(target).id, {});
            adopted_.emplace_back(after->object.spec.name, after->object.parent);
        }
        for (const auto& [child_name, parent_name] : adopted_) {
            const Object* child = world_.find(child_name);
            const Object* parent = world_.find(parent_name);
            if (child && parent) (void)world_.set_parent(child->id, parent->id);
        }
    }

    void restore_state(const Target& target) {
        const Object& object = object_of(target);
        const ObjectSpec& spec = target.edit->after->object.spec;
        const ObjectSpec& was = target.is_new ? spec : target.edit->before->object.spec;
        // Its scale goes with its place.
        const float scale = target.moves || was.scale != spec.scale ? target.state.scale : object.scale;
        const bool is_as_it_was = same_substance(was, spec) && scale == object.scale;
        if (auto substance = is_as_it_was ? std::nullopt : substance_of(target)) {
            scale_by(*substance, scale / spec.scale);
            world_.remake(object.id, std::move(*substance));
        }
        Flags flags = object.flags;
        for (const FlagName& flag : flag_names) {
            if (was.flags.*flag.member != spec.flags.*flag.member)
                flags.*flag.member = spec.flags.*flag.member;
        }
        world_.set_own_flags(object.id, flags);
        if (was.boxes != spec.boxes) {
            std::vector<Obb> boxes = spec.boxes;
            for (Obb& box : boxes) box = scaled(box, object.scale / spec.scale);
            world_.set_boxes(object.id, std::move(boxes));
        }
        // Where play had it on its path is no longer known, so it starts again.
        if (spec.path && target.moves) {
            world_.place(object.id, spec.pose);
            return world_.set_path(object.id, spec.path, spec.path_seconds);
        }
        const PlayedState& state = target.state;
        if (target.moves && (!target.is_new || object.pose != state.pose))
            world_.place(object.id, state.pose);
        const bool drives = target.moves || was.velocity != spec.velocity || was.spin != spec.spin;
        if (drives && (!object.body || object.body == object.id))
            world_.set_velocity(object.id, state.velocity, state.spin);
    }

    const Step& step_;
    const Level& level_;
    World& world_;
    std::vector<std::string> removed_;
    std::vector<Target> targets_;
    std::vector<std::pair<std::string, std::string>> adopted_;  ///< Each child's name, and its parent's.
    PhysicsSettings physics_;
    std::optional<World> bare_room_;
};

}  // namespace

void apply_to_world(const Step& step, const std::map<std::string, PlayedState>& played, const Level& level,
                    World& world) {
    StepApplier(step, played, level, world).apply();
    if (step.settings_before.spawn != step.settings_after.spawn)
        world.set_spawn(
            step.settings_after.spawn.value_or(world.room() ? world.room()->survey.spawn : Spawn()));
}

}  // namespace diorama
