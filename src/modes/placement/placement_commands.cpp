// The commands and keys that take an item in hand, aim it, turn it and place it.
#include "core/json.h"
#include "modes/command_parts.h"
#include "modes/placement/gate_clearance.h"
#include "modes/placement/placement_mode.h"
#include "modes/placement/target.h"

namespace diorama {

std::vector<Command> PlacementMode::commands() {
    const Argument name = maybe(arg::text("NAME"));
    const Argument from = arg::vector("from");
    const Argument dir = arg::direction("dir");
    const auto run = [this](Reply (PlacementMode::*handler)(const Arguments&)) {
        return [this, handler](const Arguments& args) { return (this->*handler)(args); };
    };
    return {
        {"pick",
         {arg::text("ITEM"), maybe(arg::text("unit")), maybe(from), maybe(dir)},
         "Takes a catalogue item or an OBJ file in hand.",
         run(&PlacementMode::pick)},
        {"grab",
         {name, maybe(from), maybe(dir)},
         "Takes up a placed item: by name, along a ray, or the selected one.",
         run(&PlacementMode::grab)},
        {"duplicate",
         {name, maybe(from), maybe(dir)},
         "Takes a copy of a placed item in hand.",
         run(&PlacementMode::duplicate)},
        {"misfits",
         {},
         "The placed items that overlap something, are inside it, touch nothing, or block a portal.",
         [this](const Arguments&) -> Reply {
             Json items = Json::array();
             for (const Misfit& misfit : find_misfits(stage_.world, item_rules()))
                 items.push_back(describe_misfit(stage_.world, misfit));
             for (const ObjectId item : items_blocking_gates(stage_.world))
                 items.push_back(describe_blocked_gate(stage_.world, item));
             return Json{{"misfits", std::move(items)}};
         },
         Effect::asks},
        {"aim",
         {from, dir},
         "Says where the held item would go, and whether it may.",
         run(&PlacementMode::aim)},
        {"turn",
         {arg::choice("WAY", {"left", "right", "up", "down", "reset"})},
         "Turns the held item one step in the room frame.",
         run(&PlacementMode::turn)},
        {"place",
         {name, maybe(from), maybe(dir)},
         "Puts the held item where it is aimed.",
         run(&PlacementMode::place)},
        {"put_away",
         {},
         "Empties the hand. A grabbed item stays where it was.",
         [this](const Arguments&) -> Reply {
             hand_.reset();
             return Json();
         }},
        {"discard",
         {name, maybe(from), maybe(dir)},
         "Removes the named, grabbed or aimed-at item, or else the selection.",
         run(&PlacementMode::discard)},
        {"undo",
         {},
         "Takes back the last change to the furniture or the room frame.",
         [this](const Arguments&) { return step_history(&History::undo); }},
        {"redo", {}, "Makes it again.", [this](const Arguments&) { return step_history(&History::redo); }}};
}

std::vector<KeyBinding> PlacementMode::keys() const {
    const auto holding = [this] { return hand_.has_value(); };
    std::vector<KeyBinding> keys;
    constexpr std::string_view digits = "1234567";
    if (const auto& entries = catalogue_.built_in()) {
        for (std::size_t i = 0; i < std::min(digits.size(), entries->size()); ++i) {
            const CatalogueEntry& entry = (*entries)[i];
            keys.push_back({digits.substr(i, 1), entry.label, "pick " + as_word(entry.id) + " {ray}"});
        }
    }
    keys.insert(keys.end(), {{"Pointer", "Aim", "aim {ray}", holding},
                             {"Left click", "Place", "place", holding},
                             {"R", "Turn left", "turn left", holding},
                             {"Shift+R", "Turn right", "turn right", holding},
                             {"Left", "Turn left", "turn left", holding},
                             {"Right", "Turn right", "turn right", holding},
                             {"Up", "Tilt up", "turn up", holding},
                             {"Down", "Tilt down", "turn down", holding},
                             {"Escape", "Put away", "put_away", holding},
                             {"G", "Grab", "grab {ray}"},
                             {"Ctrl+D", "Duplicate", "duplicate {ray}"},
                             {"Delete", "Discard", "discard {ray}"},
                             {"Ctrl+Z", "Undo", "undo", [this] { return history_.can_undo(); }},
                             {"Ctrl+Y", "Redo", "redo", [this] { return history_.can_redo(); }}});
    return keys;
}

Reply PlacementMode::pick(const Arguments& args) {
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    const auto unit = optional_unit(args);
    if (!unit) return unit.error();
    auto item = catalogue_.item(args.text("ITEM"), *unit);
    if (!item) return item.error();
    take({.item = std::move(*item), .aim = *ray});
    return Json{{"size", json_of(hand_->item.bounds_at({}).size())}, {"boxes", hand_->item.boxes().size()}};
}

bool PlacementMode::means_selection(const Arguments& args) const {
    return !args.has("NAME") && !args.has("from") && !args.has("dir") && !selection_.ids().empty();
}

Reply PlacementMode::grab(const Arguments& args) {
    if (means_selection(args) && selection_.ids().size() > 1)
        return fail("several items are selected; group them to take them as one");
    const auto id = means_selection(args) ? selection_.ids().front() : target_of(stage_.world, args);
    if (!id) return id.error();
    const Object& object = stage_.world[*id];
    Hand hand = hand_holding(stage_.world, *id, rules_of(*id));
    if (hand.item.boxes().empty()) return fail("'{}' is an empty group", object.name);
    if (args.has("from")) hand.aim = args.ray();
    take(std::move(hand));
    return Json{{"name", object.name}};
}

Reply PlacementMode::duplicate(const Arguments& args) {
    Reply reply = grab(args);
    if (!reply) return reply;
    hand_->item = copy_of(hand_->item);
    hand_->grabbed = {};
    return reply;
}

Reply PlacementMode::aim(const Arguments& args) {
    if (!hand_) return nothing_in_hand();
    hand_->aim = args.ray();
    only_aimed_ = true;
    return aim_reply();
}

Reply PlacementMode::turn(const Arguments& args) {
    if (!hand_) return nothing_in_hand();
    const PlacementRules& rules = hand_->item.rules;
    const auto way = static_cast<Turn>(args.choice("WAY"));
    const bool locked = (rules.upright || !hand_->riders.empty()) && (way == Turn::up || way == Turn::down);
    const float step = locked ? 0 : turn_step_of(rules);
    if (step > 0 || way == Turn::reset) {
        hand_->rotation = turned(held_rotation(), way, step);
        hand_->turned = true;
    }
    return aim_reply();
}

dquat PlacementMode::held_rotation() const {
    if (hand_->turned) return hand_->rotation;
    const auto& snap = preview().snap;
    return snap ? snap->rotation : hand_->rotation;
}

Json PlacementMode::aim_reply() {
    preview_.reset();
    const auto& snap = preview().snap;
    Json walls = Json::object();
    for (const WallDistance& wall : preview().walls)
        walls[std::string(side_names[index_of(wall.side)])] = json_of(glm::distance(wall.from, wall.to));
    return {{"valid", preview().reason.empty()},
            {"reason", text_or_null(preview().reason)},
            {"side", text_or_null(snap ? side_names[index_of(snap->side)] : "")},
            {"pos", snap ? json_of(snap->pose.position) : Json()},
            {"rot", json_of(quat(canonical(yaw_turn(stage_.world.wall_yaw()) * held_rotation())))},
            {"bounds", snap ? json_of(hand_->item.bounds_at(snap->pose)) : Json()},
            {"blockers", names_of(stage_.world, preview().blockers)},
            {"slide", snap ? json_of(snap->slide) : Json()},
            {"walls", std::move(walls)}};
}

Reply PlacementMode::place(const Arguments& args) {
    if (!hand_) return nothing_in_hand();
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    const auto name = name_to_place(args);
    if (!name) return name.error();

    // Judged afresh, so that nothing since the last aim can have made it illegal.
    Hand aimed = *hand_;
    if (*ray) aimed.aim = *ray;
    const Preview now = preview_of(stage_.world, stacks_, aimed, settings_.grid_step(), settings_.pointer);
    const bool placed = now.snap && now.snap->verdict == Verdict::fits;
    if (!placed) {
        hand_->aim = aimed.aim;
    } else if (hand_->grabbed) {
        put_down_grabbed(now.snap->pose, *name);
    } else {
        const auto id = add_item(stage_.world, hand_->item, *name, now.snap->pose);
        if (!id) return id.error();
        history_.expect(*name);
        // The item stays in hand for the next copy, but a double click must not stack one on the first.
        hand_->aim.reset();
    }
    return Json{{"placed", placed},
                {"name", text_or_null(placed ? *name : "")},
                {"reason", text_or_null(now.reason)},
                {"blockers", names_of(stage_.world, now.blockers)}};
}

void PlacementMode::put_down_grabbed(const Pose& pose, const std::string& name) {
    World& world = stage_.world;
    const ObjectId id = hand_->grabbed;
    history_.expect(name);
    const Pose move = pose * inverse(world[id].pose);
    for (const ObjectId rider : hand_->riders) put_at_rest(world, rider, move * world[rider].pose);
    put_at_rest(world, id, pose);
    world.rename(id, name);
    hand_.reset();
}

Result<std::string> PlacementMode::name_to_place(const Arguments& args) const {
    const std::string& own = hand_->item.objects.front().name;
    if (!args.has("NAME")) return hand_->grabbed ? own : stage_.world.unused_name(own);
    std::string name = args.text("NAME");
    if (hand_->grabbed && name == own) return name;
    if (const Status free = stage_.world.check_name(name); !free) return free.error();
    return name;
}

Reply PlacementMode::discard(const Arguments& args) {
    World& world = stage_.world;
    const bool in_hand = hand_ && hand_->grabbed && !args.has("NAME");
    std::vector<ObjectId> ids = selection_.ids();
    if (in_hand || !means_selection(args)) {
        const auto id = in_hand ? hand_->grabbed : target_of(world, args);
        if (!id) return id.error();
        ids = {*id};
    }
    selection_.let_go();
    const std::string name = world[ids.front()].name;
    history_.expect(name);
    for (const ObjectId id : ids) world.remove(id);
    return Json{{"name", name}};
}

Reply PlacementMode::step_history(Result<std::string> (History::*step)(World&)) {
    const auto name = (history_.*step)(stage_.world);
    if (!name) return name.error();
    selection_.let_go();
    stacks_.forget();
    return Json{{"name", *name}};
}

}  // namespace diorama
