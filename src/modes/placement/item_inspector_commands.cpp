// The inspector's commands, keys and parameters.
#include <algorithm>

#include "core/json.h"
#include "modes/command_parts.h"
#include "modes/placement/item_boxes.h"
#include "modes/placement/item_inspector.h"
#include "modes/placement/target.h"

namespace diorama {
namespace {

Result<std::bitset<6>> parse_sides(std::string_view text) {
    std::bitset<6> sides;
    if (text == "all") return sides.set();
    while (!text.empty()) {
        const std::string_view name = text.substr(0, text.find(','));
        const auto found = std::ranges::find(side_names, name);
        if (found == side_names.end())
            return fail("'{}' is not a side{}", name, suggestion(name, side_names));
        sides.set(static_cast<std::size_t>(found - side_names.begin()));
        text.remove_prefix(std::min(name.size() + 1, text.size()));
    }
    if (sides.none()) return fail("at least one side must be able to touch");
    return sides;
}

Error no_boxes_of_its_own() {
    return fail("a group has no boxes or size of its own; inspect one of its members");
}

}  // namespace

void ItemInspector::declare(Controls& controls) {
    controls.parameters.number("place.handle_size", style_.size, 0.005, 0.3, "m",
                               "Of the knobs that drag the faces of a box in the inspector.");
    controls.parameters.color("place.color_knob", style_.color, "For those knobs, and for their box.");
    controls.parameters.color("place.color_box", style_.box_color, "For the inspector's other boxes.");
    for (Command& command : commands()) controls.commands.push_back(std::move(command));

    const auto opened = [this] { return is_open(); };
    const auto has_boxes = [this] { return subject_ && !subject_->boxes.empty(); };
    controls.keys.insert(
        controls.keys.begin(),
        {{"Pointer", "Find a handle", "handle move {ray}", has_boxes},
         {"Left click", "Choose a box, drag a handle", "handle take {ray}", has_boxes, "handle drop"},
         {"Delete", "Remove the box", "boxes remove", opened},
         {"Ctrl+Z", "Undo the edit", "inspector undo", opened},
         {"Ctrl+Y", "Redo the edit", "inspector redo", opened},
         {"Escape", "Close the inspector", "inspector close", opened}});
    controls.keys.push_back({"Ctrl+E", "Inspect", "inspect {ray}", [this] { return !is_open(); }});
}

std::vector<Command> ItemInspector::commands() {
    using Handler = std::function<Reply(const Arguments&)>;
    const auto while_open = [this](Handler handler) -> Handler {
        return [this, handler = std::move(handler)](const Arguments& args) -> Reply {
            if (!subject_) return fail("the inspector is closed: inspect an item first");
            return handler(args);
        };
    };
    const Argument from = maybe(arg::vector("from"));
    const Argument dir = maybe(arg::direction("dir"));
    const Argument box = maybe(arg::integer("box", 1, largest_number));
    return {
        {"inspect",
         {maybe(arg::text("NAME")), from, dir},
         "Opens the inspector on the named item, the one in hand, the one along a ray, or the selected one.",
         [this](const Arguments& args) { return open(args); }},
        {"inspected",
         {},
         "The boxes and rules of the item in the inspector.",
         [this](const Arguments&) -> Reply { return describe(); },
         Effect::asks},
        {"inspector",
         {arg::choice("ACTION", {"close", "undo", "redo", "reset"})},
         "Closes the inspector, takes an edit back, makes it again, or drops all of the item's edits.",
         while_open([this](const Arguments& args) {
             const std::string action = args.text("ACTION");
             if (action == "close") return finish();
             return action == "reset" ? commit(std::nullopt) : step_history(action == "undo");
         })},
        {"fit",
         {arg::choice("WAY", {"mesh", "world", "shape"})},
         "Fits its boxes anew: one a mesh in its own axes, the same in the world's, or split to its shape.",
         while_open([this](const Arguments& args) -> Reply {
             const Object& root = subject_->item.objects.front();
             if (!root.model) return no_boxes_of_its_own();
             const auto boxes =
                 fitted_boxes(*root.model, static_cast<BoxFit>(args.choice("WAY")), pose().rotation);
             return commit_boxes(scaled_boxes(boxes, root.size.x * subject_->size_ratio), 0);
         })},
        {"boxes",
         {arg::choice("ACTION", {"choose", "add", "set", "remove", "reset"}), box,
          maybe(arg::vector("at", -largest_item, largest_item)), maybe(arg::vector("size", 0, largest_item))},
         "Chooses, adds, sets or removes a box, or brings back the item's own. Left out, box is the chosen "
         "one.",
         while_open([this](const Arguments& args) { return edit_boxes(args); })},
        {"face",
         {arg::choice("SIDE", {side_names.begin(), side_names.end()}),
          arg::number("by", -largest_item, largest_item), box},
         "Moves one face of a box outward, in metres.",
         while_open([this](const Arguments& args) -> Reply {
             const auto index = box_named(args);
             if (!index) return index.error();
             std::vector<Obb> boxes = subject_->boxes;
             boxes[*index] =
                 with_face_moved(boxes[*index], static_cast<Side>(args.choice("SIDE")), args.number("by"));
             return commit_boxes(std::move(boxes), *index);
         })},
        {"handle",
         {arg::choice("ACTION", {"take", "move", "drop"}), from, dir},
         "Drags a face of the chosen box by its handle. A ray that misses the handles chooses a box.",
         while_open([this](const Arguments& args) { return use_handle(args); })},
        {"rules",
         {maybe(arg::text("sides")), maybe(arg::number("turn_step", 0, 180)), maybe(arg::toggle("upright")),
          maybe(arg::toggle("faces_outward"))},
         "Sets the sides that may touch (all, or names between commas), the turn step and the tilt lock.",
         while_open([this](const Arguments& args) { return edit_rules(args); })},
        {"resize",
         {arg::number("FACTOR", 1 / largest_item_scale, largest_item_scale)},
         "Scales the inspected item, with its boxes. Placed copies keep their size.",
         while_open([this](const Arguments& args) { return resize(args.number("FACTOR")); })}};
}

Reply ItemInspector::open(const Arguments& args) {
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    Subject subject;
    const auto held = args.has("NAME") ? std::nullopt : host_.held();
    const auto hit = *ray ? pointed_at(world_, **ray, PointerFilter::all, {}) : std::nullopt;
    if (held && (held->placed || held->pose)) {
        subject = {held->id, held->placed, held->pose.value_or(Pose{})};
    } else if (hit && world_[hit->object].kind == Kind::model && !args.has("NAME")) {
        // Not the whole item, or a chair of a set could not be reached.
        subject = {world_[hit->object].item, hit->object};
    } else if (!args.has("NAME")) {
        const Object* selected = world_.find(host_.selected());
        if (held) return fail("aim the item at a surface first");
        if (selected == nullptr)
            return fail("there is no placed item there, and none is in hand or selected");
        subject = {selected->item, selected->id};
    } else {
        const auto id = target_of(world_, args);
        if (!id) return id.error();
        subject = {world_[*id].item, *id};
    }
    if (subject.id.empty()) return fail("it is not from the catalogue; import its model, and place that");
    if (const Status fresh = refresh(subject); !fresh) return fresh.error();
    host_.hold(std::nullopt);
    subject_ = std::move(subject);
    return describe();
}

Reply ItemInspector::finish() {
    if (!subject_->placed) host_.hold(std::move(subject_->item));
    close();
    return Json();
}

Result<std::size_t> ItemInspector::box_named(const Arguments& args) const {
    if (subject_->boxes.empty()) return no_boxes_of_its_own();
    const std::size_t index = args.has("box") ? args.integer("box") - 1 : subject_->chosen;
    if (index >= subject_->boxes.size()) return fail("its last box is number {}", subject_->boxes.size());
    return index;
}

Reply ItemInspector::edit_boxes(const Arguments& args) {
    const auto named = box_named(args);
    if (!named) return named.error();
    std::size_t index = *named;
    std::vector<Obb> boxes = subject_->boxes;
    const std::string action = args.text("ACTION");
    if (action == "choose") {
        if (const auto drag = std::exchange(subject_->drag, std::nullopt))
            subject_->boxes[subject_->chosen] = drag->box;
        subject_->chosen = index;
        return describe();
    }
    if (action == "reset") return commit_boxes({}, 0);
    if (action == "remove") {
        if (boxes.size() == 1) return fail("an item needs at least one box");
        boxes.erase(boxes.begin() + static_cast<std::ptrdiff_t>(index));
        return commit_boxes(std::move(boxes), index);
    }
    if (action == "add") {
        if (boxes.size() >= most_item_boxes) return fail("an item has at most {} boxes", most_item_boxes);
        Aabb all;
        for (const Obb& box : boxes) all.add(box.bounds());
        index = boxes.size();
        boxes.push_back({{all.center()}, all.size() / 4.0F});
    }
    if (const Status fit = check_box_size(args.vector("size", vec3(1)), 0); !fit) return fit.error();
    Obb& box = boxes[index];
    box.pose.position = args.vector("at", box.pose.position);
    box.half_size = args.vector("size", box.half_size * 2.0F) / 2.0F;
    return commit_boxes(std::move(boxes), index);
}

Reply ItemInspector::edit_rules(const Arguments& args) {
    ItemEdit edit = present_edit();
    PlacementRules& rules = edit.rules;
    if (args.has("sides")) {
        const auto sides = parse_sides(args.text("sides"));
        if (!sides) return sides.error();
        rules.sides = *sides;
    }
    rules.turn_step_degrees = args.number("turn_step", rules.turn_step_degrees);
    rules.upright = args.toggle("upright", rules.upright);
    rules.faces_outward = args.toggle("faces_outward", rules.faces_outward);
    return commit(edit);
}

Reply ItemInspector::resize(float factor) {
    const Object& root = subject_->item.objects.front();
    if (!root.model) return no_boxes_of_its_own();
    ItemEdit edit = present_edit();
    edit.scale *= factor;
    edit.boxes = scaled_boxes(edit.boxes, factor);
    const float across = glm::length(root.model->bounds.size()) * root.size.x * factor;
    if (across < 0.002F || across > largest_item ||
        std::max(edit.scale, 1 / edit.scale) > largest_item_scale) {
        return fail("an item is 2 mm to {} m across, and at most {} times larger or smaller than it came",
                    largest_item, largest_item_scale);
    }
    return commit(edit);
}

Reply ItemInspector::use_handle(const Arguments& args) {
    if (subject_->boxes.empty()) return no_boxes_of_its_own();
    const std::string action = args.text("ACTION");
    if (action == "drop") {
        const auto drag = std::exchange(subject_->drag, std::nullopt);
        const std::vector<Obb> dragged = subject_->boxes;
        Obb& box = subject_->boxes[subject_->chosen];
        if (!drag || box.half_size == drag->box.half_size) return describe();
        box = drag->box;
        return commit_boxes(dragged, subject_->chosen);
    }
    const auto given = required_ray(args, "handle " + action);
    if (!given) return given.error();
    const Ray ray{pose().local_point(given->origin), pose().local_direction(given->direction)};
    if (action == "take" && !subject_->drag) {
        take_handle(ray);
    } else {
        move_handle(ray);
    }
    return Json{{"box", subject_->chosen + 1},
                {"face", text_or_null(subject_->lit ? side_names[index_of(*subject_->lit)] : "")}};
}

Reply ItemInspector::step_history(bool back) {
    auto& from = back ? subject_->undo : subject_->redo;
    if (from.empty()) return fail("there is no edit to {}", back ? "undo" : "redo");
    std::optional<ItemEdit> before = saved_edit();
    if (const Status applied = apply(from.back()); !applied) return applied.error();
    from.pop_back();
    (back ? subject_->redo : subject_->undo).push_back(std::move(before));
    return describe();
}

}  // namespace diorama
