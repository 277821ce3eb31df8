#include "app/window/unsaved_work.h"

#include <algorithm>
#include <cassert>

#include "core/json.h"

namespace diorama {
namespace {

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
    // What a mode with no editing command saves, such as its portals, is play.
    for (const Section& section : simulation.sections()) {
        if (section.mode == nullptr ||
            std::ranges::find(section.commands, Effect::edits, &Command::effect) == section.commands.end())
            continue;
        Json saved = Json::object();
        section.mode->save(saved);
        mark.rest += std::hash<std::string>()(to_line(saved));
    }
    return mark;
}

}  // namespace

Reply UnsavedWork::track(const std::function<Reply()>& edit) {
    const WorkMark before = work_mark_of(session_.simulation());
    Reply reply = edit();
    const WorkMark after = work_mark_of(session_.simulation());
    changes_.set_up += after.set_up - before.set_up;
    changes_.rest += after.rest - before.rest;
    if (after != before) last_edit_tick_ = session_.timeline().now();
    return reply;
}

bool UnsavedWork::lies_ahead() const {
    const Timeline& timeline = session_.timeline();
    return any() && timeline.seeking().value_or(timeline.now()) < last_edit_tick_;
}

void UnsavedWork::update(double now) {
    constexpr double seconds_between_autosaves = 3;
    if (!autosave_is_stale() || (any() && now < next_autosave_)) return;
    next_autosave_ = now + seconds_between_autosaves;
    autosave();
}

void UnsavedWork::autosave() {
    // The past does not hold all of the work.
    if (any() && (lies_ahead() || session_.timeline().seeking())) return;
    autosaved_ = changes_;
    if (!any() && autosave_) autosave_->remove();
    if (!any() || folder_.empty()) return;
    if (!autosave_) autosave_ = std::make_unique<Autosave>(folder_);
    const Simulation& simulation = session_.simulation();
    const Status written =
        autosave_->write(simulation.capture(), simulation.scene().file, simulation.stage().asset_folder);
    if (!written) messages_.say("There is no autosave: " + written.error().message, Report::Severity::bad);
}

const Autosave* UnsavedWork::find_left_behind() {
    if (!left_behind_) left_behind_ = Autosave::left_behind(folder_);
    return left_behind_.get();
}

void UnsavedWork::adopt_left_behind() {
    assert(left_behind_);
    if (autosave_) autosave_->remove();
    autosave_ = std::move(left_behind_);
    autosaved_ = changes_ = {.set_up = 1};
    last_edit_tick_ = session_.timeline().now();
}

void UnsavedWork::dismiss_left_behind(bool remove) {
    if (remove && left_behind_) left_behind_->remove();
    left_behind_.reset();
}

}  // namespace diorama
