// The commands that change an item's size, and what the panel says of it.
#include <algorithm>

#include "core/json.h"
#include "editor/build_tools/reshape.h"
#include "editor/portal_tools/portal_edits.h"
#include "editor/sizing/stretch.h"
#include "formats/text_file.h"
#include "modes/command_parts.h"
#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

Reply stretch_to(Editor& editor, ObjectId id, vec3 size) {
    World& world = editor.world;
    const bool is_built = world[id].structure && world[id].kind != Kind::box;
    const auto built_size = is_built ? resize_structure(world, world[id], size) : Result(size);
    if (!built_size) return built_size.error();
    const auto stretched =
        is_built ? Result(Stretched()) : stretch(world, editor.rules_of, editor.state.stacks, id, size);
    if (!stretched) return stretched.error();
    end_drag(editor);
    editor.state.stacks.accept_changes();
    editor.state.selection.blockers = stretched->blockers;
    editor.state.selection.refusal = stretched->refusal;
    editor.history.name_step(world[id].name, "resize " + world[id].name);
    return Json{{"moved", stretched->refusal.empty()},
                {"reason", text_or_null(stretched->refusal)},
                {"blockers", names_of(world, stretched->blockers)},
                {"size", json_of(is_built ? *built_size : 2.0F * own_box(world, id).half_size)},
                {"pos", json_of(world[id].pose.position)}};
}

/// It has no depth.
Reply stretch_portal(World& world, const Object& portal, vec2 size) {
    if (const Status resized = resize_portal(world, portal, size); !resized) return resized.error();
    return Json{{"moved", true},
                {"reason", nullptr},
                {"blockers", Json::array()},
                {"size", json_of(vec3(size, 0))},
                {"pos", json_of(portal.pose.position)}};
}

Reply run_stretch(Editor& editor, const Arguments& args) {
    if (args.has("size") == args.has("dimensions")) return fail("give size=X,Y,Z or dimensions=W,D,H");
    const vec3 typed = args.vector("dimensions");
    const vec3 size = args.vector("size", {typed.x, typed.z, typed.y});
    if (const Object* portal = editor.world.find(args.text("NAME")); portal && portal->kind == Kind::portal)
        return stretch_portal(editor.world, *portal, size);
    const auto id = target_named(editor.world, args.text("NAME"));
    if (!id) return id.error();
    return stretch_to(editor, *id, size);
}

Reply run_usual_size(Editor& editor, const Arguments& /*args*/) {
    const auto doubt = size_doubt(editor);
    std::optional<Hand>& hand = editor.state.hand;
    const std::string item = hand && !hand->grabbed ? hand->item.objects.front().item : "";
    const std::vector<CatalogueEntry>& imports = editor.catalogue.own().items;
    if (std::ranges::find(imports, item, &CatalogueEntry::id) != imports.end() &&
        (!doubt || editor.catalogue.doubt_folder_of(item))) {
        if (const Status resized = editor.catalogue.resize_folder_of(item); !resized) return resized.error();
        if (auto resized = editor.catalogue.item(item, std::nullopt)) hand->item = std::move(*resized);
        return Json();
    }
    if (!doubt) return fail("nothing that is in hand or selected has an unusual size");
    if (!hand) {
        const ObjectId id = editor.state.selection.ids.front();
        return stretch_to(editor, id, 2.0F * own_box(editor.world, id).half_size * doubt->factor);
    }
    Object& held = hand->item.objects.front();
    if (editor.catalogue.find(held.item) == nullptr) {
        held.size *= doubt->factor;
        held.boxes = scaled_boxes(std::move(held.boxes), vec3(doubt->factor));
        return Json();
    }
    // The catalogue's item changes, so that it is right from now on.
    editor.state.inspector = {.id = held.item, .item = std::move(hand->item)};
    hand.reset();
    const Status resized = resize_inspected(editor, doubt->factor);
    close_inspector(editor);
    return reply_of(resized);
}

}  // namespace

std::optional<SizeDoubt> size_doubt(const Editor& editor) {
    const std::optional<Hand>& hand = editor.state.hand;
    const std::vector<ObjectId>& ids = editor.state.selection.ids;
    if (hand ? static_cast<bool>(hand->grabbed) : ids.size() != 1) return std::nullopt;
    const Object& object = hand ? hand->item.objects.front() : editor.world[ids.front()];
    const auto& built_in = editor.catalogue.built_in();
    const auto is_its_entry = [&](const CatalogueEntry& entry) { return entry.id == object.item; };
    // An item that has been stretched is as the user wants it.
    if (object.kind != Kind::model || object.size != vec3(object.size.x) ||
        (built_in && std::ranges::any_of(*built_in, is_its_entry)))
        return std::nullopt;
    if (auto of_folder = hand ? editor.catalogue.doubt_folder_of(object.item) : std::nullopt)
        return of_folder;
    const CatalogueEntry* entry = editor.catalogue.find(object.item);
    return doubt_size(entry ? entry->label : path_text(object.model_file.stem()),
                      2.0F * object.box()->half_size);
}

Report::Field size_field(const World& world, ObjectId id) {
    const vec3 size = 2.0F * own_box(world, id).half_size;
    return {"Size",
            fmt::format("stretch {} dimensions=", as_word(world[id].name)),
            {size.x, size.z, size.y},
            {"Width", "Depth", "Height"}};
}

void PlacementMode::declare_size_commands(Controls& controls) {
    controls.commands.insert(controls.commands.end(),
                             {{.verb = "stretch",
                               .arguments = {arg::text("NAME"), maybe(arg::vector("size", 0)),
                                             maybe(arg::vector("dimensions", 0))},
                               .help = "Resizes a placed item or a box: size= along its own axes, or "
                                       "dimensions= as width, depth and height.",
                               .run = on_editor(run_stretch),
                               .in_any_mode = true},
                              {"usual_size",
                               {},
                               "Scales the held or selected item to the usual size of its kind. If a held "
                               "import's whole folder is off by the same factor, scales all of it.",
                               on_editor(run_usual_size)}});
    controls.keys.push_back(
        {"U", "Usual size", "usual_size", [this] { return size_doubt(editor_).has_value(); }});
}

}  // namespace diorama
