// The commands and keys that take an item in hand, aim it, turn it and place it.
#include "core/json.h"
#include "editor/build_tools/built_selection.h"
#include "modes/command_parts.h"
#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

Error nothing_in_hand() {
    return fail("nothing is in hand: pick or grab an item first");
}

/// The named object, or the one along the ray, or with neither the selection.
Result<std::vector<ObjectId>> objects_meant(const Editor& editor, const Arguments& args) {
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    if (args.has("NAME")) {
        const auto id = target_named(editor.world, args.text("NAME"));
        if (!id) return id.error();
        return std::vector{*id};
    }
    if (const Object* built = *ray ? nullptr : selected_built(editor)) return std::vector{built->id};
    if (!*ray && editor.state.selection.ids.empty()) return fail("give a NAME, or from= and dir=");
    if (!*ray) return editor.state.selection.ids;
    if (const ObjectId id = target_along(editor.world, **ray)) return std::vector{id};
    return fail("there is no placed item or loose prop there");
}

Reply run_pick(Editor& editor, const Arguments& args) {
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    const auto unit = optional_unit(args);
    if (!unit) return unit.error();
    const auto item = editor.catalogue.item(args.text("ITEM"), *unit);
    if (!item) return item.error();
    take_in_hand(editor, {.item = *item,
                          .aim = *ray,
                          .assisted = args.toggle("assist"),
                          .picked = item->objects.front().item});
    return Json{{"size", json_of(item->bounds_at({}).size())},
                {"boxes", item->boxes().size()},
                {"warning", text_or_null(size_doubt(editor).value_or(SizeDoubt()).text)}};
}

Reply run_grab(Editor& editor, const Arguments& args) {
    const auto ids = objects_meant(editor, args);
    if (!ids) return ids.error();
    if (ids->size() > 1) return fail("several items are selected; group them to take them as one");
    if (const Status held = grab_item(editor, ids->front(), if_given(args, "from", args.ray())); !held)
        return held.error();
    if (args.has("from")) aim_held(editor, args.ray(), args.toggle("assist"));
    return Json{{"name", editor.world[ids->front()].name}};
}

Reply run_duplicate(Editor& editor, const Arguments& args) {
    Reply reply = run_grab(editor, args);
    if (!reply) return reply;
    editor.state.hand->item = copy_of(editor.state.hand->item);
    editor.state.hand->grabbed = {};
    return reply;
}

Json aim_reply(Editor& editor) {
    editor.cached_preview.reset();
    const auto& [snap, blockers, reason, distances, guides] = editor.preview();
    Json walls = Json::object();
    for (const WallDistance& wall : distances)
        walls[std::string(side_names[index_of(wall.side)])] = json_of(glm::distance(wall.from, wall.to));
    return {{"valid", reason.empty()},
            {"reason", text_or_null(reason)},
            {"side", text_or_null(snap ? side_names[index_of(snap->side)] : "")},
            {"pos", snap ? json_of(snap->pose.position) : Json()},
            {"rot", json_of(quat(canonical(yaw_turn(editor.world.wall_yaw()) * held_rotation(editor))))},
            {"bounds", snap ? json_of(editor.state.hand->item.bounds_at(snap->pose)) : Json()},
            {"blockers", names_of(editor.world, blockers)},
            {"slide", snap ? json_of(snap->slide) : Json()},
            {"walls", std::move(walls)},
            {"guides", guides.size()}};
}

Reply run_turn(Editor& editor, const Arguments& args) {
    if (!editor.state.hand) return nothing_in_hand();
    turn_held(editor, static_cast<Turn>(args.choice("WAY")));
    return aim_reply(editor);
}

Reply run_place(Editor& editor, const Arguments& args) {
    if (!editor.state.hand) return nothing_in_hand();
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    const auto placing =
        place_held(editor, *ray, if_given(args, "NAME", args.text("NAME")), args.toggle("assist"));
    if (!placing) return placing.error();
    return Json{{"placed", !placing->name.empty()},
                {"name", text_or_null(placing->name)},
                {"reason", text_or_null(placing->preview.reason)},
                {"blockers", names_of(editor.world, placing->preview.blockers)}};
}

Reply run_discard(Editor& editor, const Arguments& args) {
    const std::optional<Hand>& hand = editor.state.hand;
    const auto ids =
        hand && hand->grabbed && !args.has("NAME") ? std::vector{hand->grabbed} : objects_meant(editor, args);
    if (!ids) return ids.error();
    return Json{{"name", discard_items(editor, *ids)}};
}

Reply list_misfits(Editor& editor, const Arguments& /*args*/) {
    Json items = Json::array();
    for (const Misfit& misfit :
         with_portal_blockers(editor.world, find_misfits(editor.world, editor.rules_of)))
        items.push_back(misfit.text(editor.world));
    return Json{{"misfits", std::move(items)}};
}

}  // namespace

void PlacementMode::declare_hand_commands(Controls& controls) {
    const Argument from = arg::vector("from");
    const Argument dir = arg::direction("dir");
    const Argument assist = maybe(arg::toggle("assist"));
    const std::vector target{maybe(arg::text("NAME")), maybe(from), maybe(dir)};
    const std::vector aimed{maybe(arg::text("NAME")), maybe(from), maybe(dir), assist};
    const auto aim = [this](const Arguments& args) -> Reply {
        if (!state_.hand) return nothing_in_hand();
        aim_held(editor_, args.ray(), args.toggle("assist"));
        state_.only_aimed = true;
        return aim_reply(editor_);
    };
    const auto put_away = [this](const Arguments&) -> Reply {
        state_.hand.reset();
        return Json();
    };
    controls.commands = {
        {"pick",
         {arg::text("ITEM"), maybe(arg::text("unit")), maybe(from), maybe(dir), assist},
         "Puts a catalogue item or a model file in your hand, ready to place.",
         on_editor(run_pick),
         Effect::looks},
        {"grab", aimed,
         "Picks up a placed item: the named one, the one that a ray hits, or the selected one.",
         on_editor(run_grab), Effect::looks},
        {"duplicate", aimed, "Puts a copy of a placed item in your hand.", on_editor(run_duplicate),
         Effect::looks},
        {"misfits",
         {},
         "Lists the placed items that overlap something, are inside a solid, float, or block a portal.",
         on_editor(list_misfits),
         Effect::asks},
        {"aim",
         {from, dir, assist},
         "Aims the held item along a ray, and reports where it would go and whether it fits. assist=on adds "
         "the pointer's snapping to walls and neighbours.",
         aim,
         Effect::looks},
        {"turn",
         {arg::choice("WAY", {"left", "right", "up", "down", "reset"})},
         "Rotates the held item by one step, about the room frame's axes.",
         on_editor(run_turn),
         Effect::looks},
        {"place", aimed, "Places the held item where it is aimed.", on_editor(run_place)},
        {"put_away", {}, "Empties your hand. A grabbed item stays where it was.", put_away, Effect::looks},
        {"discard", target, "Removes the named, grabbed or aimed-at item, or else the selection.",
         on_editor(run_discard)}};

    const auto holding = [this] { return state_.hand.has_value(); };
    std::vector<KeyBinding>& keys = controls.keys;
    constexpr std::string_view digits = "1234567";
    if (const auto& entries = editor_.catalogue.built_in()) {
        for (std::size_t i = 0; i < std::min(digits.size(), entries->size()); ++i) {
            const CatalogueEntry& entry = (*entries)[i];
            keys.push_back(
                {digits.substr(i, 1), entry.label, "pick " + as_word(entry.id) + " {ray} assist=on"});
        }
    }
    keys.insert(keys.end(), {{"Pointer", "Aim", "aim {ray} assist=on", holding},
                             {"Left click", "Place", "place", holding},
                             {"R", "Turn left", "turn left", holding},
                             {"Shift+R", "Turn right", "turn right", holding},
                             {"Left", "Turn left", "turn left", holding},
                             {"Right", "Turn right", "turn right", holding},
                             {"Up", "Tilt up", "turn up", holding},
                             {"Down", "Tilt down", "turn down", holding},
                             {"Escape", "Put away", "put_away", holding},
                             {"G", "Grab", "grab {ray} assist=on"},
                             {"Ctrl+D", "Duplicate", "duplicate {ray} assist=on"},
                             {"Delete", "Discard", "discard {ray}"}});
}

}  // namespace diorama
