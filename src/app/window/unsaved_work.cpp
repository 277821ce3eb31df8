#include "app/window/unsaved_work.h"

#include <algorithm>

#include "core/json.h"
#include "ui/window_state.h"

namespace diorama {
namespace {

/// Shooting portals, throwing balls and choosing what to keep on screen.
bool is_for_play(const Section& section) {
    if (section.mode == nullptr) return false;
    const std::string_view name = section.mode->info().name;
    return name == "portals" || name == "visibility";
}

bool can_do_work(const Simulation& simulation, std::string_view verb) {
    for (const Section& section : simulation.sections()) {
        if (const Command* command = find_verb(section.commands, verb))
            return !command->query && !is_for_play(section);
    }
    return true;
}

void add_object_to(WorkMark& mark, const World& world, const Object& object) {
    Hasher rest;
    rest.add(std::string_view(object.name));
    Hasher set_up = rest;
    for (const FlagName& flag : flag_names) {
        const bool takes_away = flag.member == &Flags::shown || flag.member == &Flags::solid;
        (object.kind == Kind::part && takes_away ? set_up : rest).add(object.flags.*flag.member);
    }
    rest.add(object.pose, object.size, object.mass, object.bounce, object.friction,
             object.color.value_or(vec3(-1)));
    if (object.parent) rest.add(std::string_view(world[object.parent].name));
    for (const Obb& box : object.boxes) rest.add(box.pose, box.half_size);
    mark.rest += rest.value();
    if (object.kind == Kind::part) mark.set_up += set_up.value();
}

WorkMark work_mark_of(const Simulation& simulation) {
    const World& world = simulation.stage().world;
    Hasher start;
    start.add(world.spawn().feet, world.spawn().yaw);
    WorkMark mark{.set_up = start.value()};
    for (const Object* object : world.objects()) {
        if (!object->generated) add_object_to(mark, world, *object);
    }
    for (const Section& section : simulation.sections()) {
        if (section.mode == nullptr || is_for_play(section)) continue;
        Json saved = Json::object();
        section.mode->save(saved);
        mark.rest += std::hash<std::string>()(to_line(saved));
    }
    return mark;
}

bool replaces_the_world(std::string_view verb) {
    return verb == "load" || verb == "reset" || verb == "clear";
}

}  // namespace

Reply UnsavedWork::watch(const Simulation& simulation, std::string_view verb,
                         const std::function<Reply()>& run) {
    if (verb == "save" || verb == "restart" || replaces_the_world(verb)) {
        Reply reply = run();
        if (reply) changes_ = {.set_up = verb == "restart" ? changes_.set_up : 0};
        return reply;
    }
    if (verb == "replay" || !can_do_work(simulation, verb)) return run();

    const std::int64_t tick = simulation.stage().tick;
    const WorkMark before = work_mark_of(simulation);
    Reply reply = run();
    if (simulation.stage().tick != tick) return reply;
    const WorkMark after = work_mark_of(simulation);
    changes_.set_up += after.set_up - before.set_up;
    changes_.rest += after.rest - before.rest;
    return reply;
}

bool UnsavedWork::is_dropped_by(std::string_view verb) const {
    if (verb == "restart") return changes_.rest != 0;
    return any() && (verb == "quit" || verb == "open" || verb == "recover" || verb == "tour" ||
                     verb == "replay" || replaces_the_world(verb));
}

}  // namespace diorama
