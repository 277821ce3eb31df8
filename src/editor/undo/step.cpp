#include "editor/undo/step.h"

#include <algorithm>

#include "core/platform_path.h"
#include "core/structure.h"
#include "editor/undo/mode_data.h"

namespace diorama {
namespace {

/// What is done to one object, as a verb, with how much that says about the whole step.
std::pair<int, std::string> verb_for(const ObjectEdit& edit, bool has_others) {
    const auto is_group = [](const Level::Entry& entry) {
        return entry.object.spec.kind == Kind::group && !entry.object.spec.structure;
    };
    if (!edit.before) return {5, is_group(*edit.after) && has_others ? "group" : "add"};
    if (!edit.after) return {5, is_group(*edit.before) && has_others ? "ungroup" : "remove"};
    const ObjectSpec& was = edit.before->object.spec;
    const ObjectSpec& now = edit.after->object.spec;
    if (!same_value(was.structure, now.structure)) return {2, "reshape"};
    if (was.linked != now.linked) return {4, now.linked.empty() ? "unlink" : "link"};
    if (!same_value(was.path, now.path)) return {4, "change the path of"};
    if (!same_substance(was, now)) return {4, was.size == now.size ? "change" : "resize"};
    if (was.flags.loose != now.flags.loose) return {4, now.flags.loose ? "loosen" : "fix"};
    if (was.flags.shown != now.flags.shown) return {4, now.flags.shown ? "show" : "hide"};
    for (const FlagName& flag : flag_names) {
        const bool on = now.flags.*flag.member;
        if (was.flags.*flag.member != on)
            return {4, fmt::format("set {} {} for", flag.name, on ? "on" : "off")};
    }
    if (was.pose != now.pose) return {3, was.pose.rotation != now.pose.rotation ? "turn" : "move"};
    if (was.boxes != now.boxes) return {2, "change the boxes of"};
    return {1, edit.before->object.parent != edit.after->object.parent ? "regroup" : "change the motion of"};
}

const Level::Entry& entry_of(const ObjectEdit& edit) {
    return edit.after ? *edit.after : *edit.before;
}

void name_by_objects(Step& step) {
    const auto is_change = [](const auto& named) { return named.second.before && named.second.after; };
    const bool changes_some = std::ranges::any_of(step.edits, is_change);
    // An object that is only carried along by its parent is not counted.
    std::vector<std::tuple<int, std::uint64_t, std::string, std::string>> subjects;
    for (const auto& [name, edit] : step.edits) {
        const auto parent = step.edits.find(entry_of(edit).object.parent);
        const bool regroups =
            edit.before && edit.after && edit.before->object.parent != edit.after->object.parent;
        const bool is_carried =
            parent != step.edits.end() && !regroups && ((edit.before && edit.after) || !is_change(*parent));
        if (is_carried && name != step.name) continue;
        auto [weight, verb] = verb_for(edit, changes_some && entry_of(edit).object.spec.item.empty());
        subjects.emplace_back(name == step.name ? -6 : -weight, entry_of(edit).order, std::move(verb), name);
    }
    std::ranges::sort(subjects);
    const std::string& verb = std::get<2>(subjects.front());
    const auto alike =
        std::ranges::count_if(subjects, [&](const auto& each) { return std::get<2>(each) == verb; });
    if (step.name.empty()) step.name = std::get<3>(subjects.front());
    step.label = fmt::format("{} {}{}", verb, std::get<3>(subjects.front()),
                             alike > 1 ? fmt::format(" and {} more", alike - 1) : "");
}

std::vector<SceneObject> side_of(const Step& step, std::optional<Level::Entry> ObjectEdit::*side) {
    std::multimap<std::uint64_t, const SceneObject*> by_order;
    for (const auto& [name, edit] : step.edits) {
        if (const auto& entry = edit.*side) by_order.emplace(entry->order, &entry->object);
    }
    std::vector<SceneObject> objects;
    for (const auto& [order, object] : by_order) objects.push_back(*object);
    return objects;
}

}  // namespace

void Step::set_settings(LevelSettings before, LevelSettings after) {
    const auto keep_if_changed = [&](auto member) {
        if (before.*member == after.*member) before.*member = after.*member = LevelSettings().*member;
    };
    keep_if_changed(&LevelSettings::room_units);
    keep_if_changed(&LevelSettings::spawn);
    keep_if_changed(&LevelSettings::camera);
    keep_if_changed(&LevelSettings::character);
    std::erase_if(before.modes, [&](const auto& mode) {
        const auto same = after.modes.find(mode.first);
        if (same == after.modes.end() || same->second != mode.second) return false;
        after.modes.erase(same);
        return true;
    });
    settings_before = std::move(before);
    settings_after = std::move(after);
}

std::vector<std::string> Step::changed_modes() const {
    auto either = settings_before.modes;
    either.insert(settings_after.modes.begin(), settings_after.modes.end());
    std::vector<std::string> names;
    names.reserve(either.size());
    for (const auto& [mode, saved] : either) names.push_back(mode);
    return names;
}

void Step::tidy() {
    std::erase_if(edits, [](const auto& named) {
        const auto& [before, after, played] = named.second;
        return before && after ? same_record(before->object, after->object) : !before && !after;
    });
    if (!label.empty() || empty()) return;
    if (!edits.empty()) return name_by_objects(*this);
    std::pair<std::string, std::string> words{"move", "the start"};
    if (settings_before.character != settings_after.character) words = {"change", "the character"};
    if (const auto modes = changed_modes(); !modes.empty())
        words = describe_change(mode_data(settings_before, modes.front()),
                                mode_data(settings_after, modes.front()));
    if (name.empty()) name = words.second;
    label = fmt::format("{} {}", words.first, name);
}

Step reversed(Step step) {
    for (auto& [name, edit] : step.edits) edit = {std::move(edit.after), std::move(edit.before)};
    std::swap(step.settings_before, step.settings_after);
    return step;
}

Step difference(const Level& before, const Level& after) {
    Step step;
    for (const auto& [name, entry] : before.objects()) step.edits[name].before = entry;
    for (const auto& [name, entry] : after.objects()) {
        ObjectEdit& edit = step.edits[name];
        edit.after = Level::Entry{entry.object, edit.before ? edit.before->order : entry.order};
    }
    step.set_settings(before.settings, after.settings);
    return step;
}

void apply_to_level(const Step& step, Level& level) {
    for (const auto& [name, edit] : step.edits) edit.after ? level.put(*edit.after) : level.erase(name);
    const auto take_if_changed = [&](auto member) {
        if (step.settings_before.*member != step.settings_after.*member)
            level.settings.*member = step.settings_after.*member;
    };
    take_if_changed(&LevelSettings::room_units);
    take_if_changed(&LevelSettings::spawn);
    take_if_changed(&LevelSettings::camera);
    take_if_changed(&LevelSettings::character);
    for (const std::string& mode : step.changed_modes()) level.settings.modes.erase(mode);
    level.settings.modes.insert(step.settings_after.modes.begin(), step.settings_after.modes.end());
}

void rename_in(Step& step, const std::string& name, const std::string& new_name) {
    for (auto& [key, edit] : step.edits) {
        for (std::optional<Level::Entry>* entry : {&edit.before, &edit.after}) {
            if (*entry && key == name) (*entry)->object.spec.name = new_name;
            if (*entry && (*entry)->object.parent == name) (*entry)->object.parent = new_name;
        }
    }
    if (auto edit = step.edits.extract(name)) step.edits.emplace(new_name, std::move(edit.mapped()));
    if (step.name != name) return;
    if (const std::size_t at = step.label.find(' ' + name); at != std::string::npos)
        step.label.replace(at + 1, name.size(), new_name);
    step.name = new_name;
}

recorded::LaterEdits::Edit recorded_form(const Step& step) {
    const auto scene_of = [](const LevelSettings& settings, std::vector<SceneObject> objects) {
        return SceneFile{.room_units = settings.room_units,
                         .spawn = settings.spawn,
                         .objects = std::move(objects),
                         .camera = settings.camera,
                         .modes = join_modes(settings.modes),
                         .character = settings.character};
    };
    return {step.name, step.label, scene_of(step.settings_before, side_of(step, &ObjectEdit::before)),
            scene_of(step.settings_after, side_of(step, &ObjectEdit::after))};
}

Step step_from(const recorded::LaterEdits::Edit& edit) {
    Step step{edit.name, edit.label};
    const auto read_side = [&](const SceneFile& scene, std::optional<Level::Entry> ObjectEdit::*side) {
        std::uint64_t order = 0;
        for (const SceneObject& object : scene.objects)
            step.edits[object.spec.name].*side = Level::Entry{object, order++};
        return LevelSettings{scene.room_units, scene.spawn, scene.camera, split_modes(scene.modes),
                             scene.character};
    };
    step.settings_before = read_side(edit.before, &ObjectEdit::before);
    step.settings_after = read_side(edit.after, &ObjectEdit::after);
    return step;
}

}  // namespace diorama
