#include "modes/placement/placement_mode.h"

#include <algorithm>

#include "core/json.h"
#include "formats/json_file.h"
#include "modes/all_modes.h"

namespace diorama {
namespace {

void declare_editor_parameters(ParameterTable& table, EditorSettings& settings) {
    GhostStyle& ghost = settings.ghost;
    HandleStyle& handles = settings.handles;
    table.number("place.grid", {settings.grid, library::placement, "grid"}, 0, 10, "m",
                 "Spacing of the snapping grid on a surface. 0 turns it off.");
    table.number("place.snap_distance", settings.snap_distance, 0, 1, "m",
                 "An item snaps to a neighbour's centre or edge from this far away. 0 turns that off.");
    table.choice("place.turn_step", settings.turn_step, {"item", "0", "90", "45", "22.5"},
                 "Degrees per turn: item uses each item's own step, 0 allows no turning, and a number "
                 "applies to all items.");
    table.choice("place.pointer", settings.pointer, {"all", "fixed", "room"},
                 "What the aiming ray can hit: anything solid (all), everything except loose props (fixed), "
                 "or only the room (room).");
    table.toggle("place.show_boxes", ghost.boxes, "Draws the held item's collision boxes and snap points.");
    table.toggle("place.show_grid", ghost.grid, "Draws the grid around the held item.");
    table.number("place.ghost_opacity", ghost.opacity, 0.1, 1, "", "Opacity of the held item's preview.");
    table.number("place.point_size", ghost.point_size, 0.005, 0.3, "m",
                 "Diameter of a snap point. The point that touches the surface is twice as large.");
    table.integer("place.ring_segments", handles.ring_segments, 3, 256, "",
                  "The number of line segments in a ring of a snap point or of the gizmo.");
    table.color("place.color_valid", ghost.valid_color,
                "Colour of an item that can be placed, and of its boxes.");
    table.color("place.color_refused", ghost.refused_color,
                "Colour of an item that cannot be placed, and of what blocks it.");
    table.color("place.color_grid", ghost.grid_color, "Colour of the grid.");
    table.color("place.color_point", ghost.point_color, "Colour of the snap points.");
    table.color("place.color_contact", ghost.contact_color,
                "Colour of the snap point that touches the surface.");
    table.color("place.color_distance", ghost.distance_color, "Colour of the lines to the nearest walls.");
    table.color("place.color_guide", ghost.guide_color,
                "Colour of the guide lines to the neighbours that an item snaps to.");
    table.number("place.gizmo_size", handles.gizmo_size, 0.25, 4, "×",
                 "Scale of the gizmo's arrows and rings.");
    table.color("place.color_selected", handles.selected_color, "Colour of the selection.");
    table.color("place.color_handle", handles.active_color,
                "Colour of the gizmo's handle under the pointer.");
    table.color("place.color_x", handles.axis_colors[0],
                "Colour of the gizmo's handles for the room frame's X axis.");
    table.color("place.color_y", handles.axis_colors[1],
                "Colour of the gizmo's handles for the room frame's Y axis.");
    table.color("place.color_z", handles.axis_colors[2],
                "Colour of the gizmo's handles for the room frame's Z axis.");
    table.toggle("place.warn_routes", settings.warn_routes,
                 "Warns when furniture blocks the character's way to part of the floor.");
    table.color("place.color_cut_off", settings.cut_off_color,
                "Colour of the marks on floor that furniture cuts off.");
    table.number("place.handle_size", handles.knob_size, 0.005, 0.3, "m",
                 "Size of the knobs that drag the faces of a box in the inspector.");
    table.color("place.color_knob", handles.knob_color,
                "Colour of the inspector's knobs, and of the chosen box.");
    table.color("place.color_box", handles.box_color, "Colour of the inspector's boxes that are not chosen.");
}

}  // namespace

Mode::Info PlacementMode::info() const {
    return {"placement",
            "Placement",
            "Furnishes the room: flush on floors, walls and ceilings, never overlapping.",
            false,
            Tools::none,
            {"Furnish", "Select, move and place furniture, and use the building tools in the panel."}};
}

void PlacementMode::declare(Controls& controls) {
    declare_editor_parameters(controls.parameters, editor_.settings);
    declare_hand_commands(controls);
    declare_selection_commands(controls);
    declare_ruler_commands(controls);
    declare_align_commands(controls);
    declare_room_commands(controls);
    declare_building_commands(controls);
    declare_inspector_commands(controls);
    declare_import_commands(controls);
    declare_paint_commands(controls);
    declare_underlay_commands(controls);
    declare_size_commands(controls);
    declare_carving_commands(controls);
    declare_tool_commands(controls);
}

std::function<Reply(const Arguments&)> PlacementMode::on_editor(Handler handler) {
    return std::bind_front(handler, std::ref(editor_));
}

void PlacementMode::forget_world() {
    state_ = {};
    editor_.catalogue.set_level_items(editor_.history.level.catalogue);
}

void PlacementMode::after_command() {
    // The pointer aims in every frame. That changes nothing in the world, and has just made the preview.
    if (!std::exchange(state_.only_aimed, false)) editor_.after_command();
}

void PlacementMode::save(Json& saved) const {
    if (const auto yaw = editor_.world.chosen_wall_yaw()) saved["frame_yaw"] = json_degrees(*yaw);
}

Result<std::function<void()>> PlacementMode::read_saved(const Json& saved) {
    const JsonField root(saved, "");
    root.allow_only(std::array<std::string_view, 1>{"frame_yaw"});
    std::optional<float> yaw;
    if (const auto field = root.find("frame_yaw")) yaw = to_radians(field->number(-360, 360));
    return std::function<void()>([this, yaw] {
        editor_.world.choose_wall_yaw(yaw);
        start();  // What fits depends on the room frame.
    });
}

PlacementStatus PlacementMode::status() const {
    const std::span<const CutOffFloor> cut_off = editor_.cut_off();
    return {state_.hand ? std::optional(editor_.preview()) : std::nullopt,
            inspected_item(editor_),
            with_portal_blockers(editor_.world, state_.misfits.list(editor_.world)),
            {cut_off.begin(), cut_off.end()}};
}

std::vector<Gallery::Tile> PlacementMode::tiles() const {
    std::string held = state_.hand ? state_.hand->picked : "";
    if (held.empty() && state_.hand && !state_.hand->grabbed) held = state_.hand->item.objects.front().item;
    std::vector<Tile> tiles;
    if (!editor_.catalogue.entries()) return tiles;
    for (const CatalogueEntry& entry : *editor_.catalogue.entries()) {
        const bool in_hand = entry.id == held;
        Hasher looks;
        looks.add(std::filesystem::hash_value(entry.model_file), entry.scale,
                  static_cast<float>(entry.unit.value_or(0)));
        for (const CatalogueMember& member : entry.members) looks.add(member.entry, member.pose);
        tiles.push_back({entry.id, entry.label, in_hand ? "put_away" : "pick " + as_word(entry.id), in_hand,
                         entry.category, looks.value()});
    }
    return tiles;
}

std::vector<Gallery::Tile> PlacementMode::placed() const {
    const World& world = editor_.world;
    const std::vector<ObjectId>& selected = state_.selection.ids;
    std::vector<Tile> rows;
    for (const Object* object : world.objects()) {
        if (!is_whole_item(world, *object)) continue;
        const CatalogueEntry* entry = editor_.catalogue.find(object->item);
        rows.push_back({object->item, object->name, "select_placed " + as_word(object->name),
                        std::ranges::find(selected, object->id) != selected.end() ||
                            object->name == state_.building.selected,
                        entry ? entry->label : ""});
    }
    return rows;
}

std::unique_ptr<Mode> make_placement_mode(Stage& stage) {
    return std::make_unique<PlacementMode>(stage);
}

}  // namespace diorama
