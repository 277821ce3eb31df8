#include "ui/item_panel.h"

#include <fmt/ranges.h>

#include "modes/placement/placement_mode.h"
#include "ui/parameter_rows.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

std::string centimetres_text(vec3 size) {
    const auto edge = [&](int axis) { return std::round(size[axis] * 1000) / 10; };
    return fmt::format("{:g} × {:g} × {:g} cm", edge(0), edge(1), edge(2));
}

void draw_item_boxes(const UiContext& ui, const InspectedItem& item) {
    widget::heading("Boxes");
    widget::button_grid(
        ui, 3,
        {{"Fit meshes", "fit mesh", "One box for each mesh, along the item's own axes."},
         {"Fit world", "fit world",
          "One box for each mesh, along the world's axes as the item is turned now."},
         {"Fit shape", "fit shape", "Split to follow the shape, so that a chair slides under a table."},
         {"Add", "boxes add", "A new box in the middle of the item."},
         {"Remove", "boxes remove", "The chosen box (Delete)."},
         {"Reset", "boxes reset", "The boxes that the item came with."}});
    // Its height is fixed, so that the buttons below stay put while boxes come and go.
    ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::sunken);
    ImGui::BeginChild("boxes", {0, widget::em(4 * 1.35F)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    int number = 0;
    for (const Obb& box : item.boxes) {
        const bool chosen = item.chosen == static_cast<std::size_t>(number++);
        if (widget::list_row(fmt::format("{}   {}", number, centimetres_text(box.half_size * 2.0F)), chosen))
            ui.run("boxes choose box={}", number);
        const ImGuiID shown = ImGui::GetID("scrolled to");
        if (chosen && ImGui::GetStateStorage()->GetInt(shown) != number) {
            ImGui::GetStateStorage()->SetInt(shown, number);
            ImGui::SetScrollHereY();
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::PopStyleColor();
}

void draw_item_rules(const UiContext& ui, const InspectedItem& item) {
    widget::heading("Sides that may touch");
    std::vector<widget::CommandButton> buttons;
    for (const Side side : {Side::bottom, Side::left, Side::front, Side::top, Side::right, Side::back}) {
        const std::size_t own = index_of(side);
        std::vector<std::string_view> toggled;
        for (std::size_t i = 0; i < side_names.size(); ++i) {
            if (item.rules.sides[i] != (i == own)) toggled.push_back(side_names[i]);
        }
        const std::string list = fmt::format("{}", fmt::join(toggled, ","));
        buttons.push_back(
            {widget::as_label(side_names[own]), "rules sides=" + as_word(list), "", item.rules.sides[own]});
    }
    widget::button_grid(ui, 3, buttons);

    widget::heading("Turning");
    buttons.clear();
    for (const double step : {0.0, 90.0, 45.0, 22.5}) {
        buttons.push_back({step == 0 ? "None" : fmt::format("{:g}°", step),
                           fmt::format("rules turn_step={}", step), "One step of a turn.",
                           item.rules.turn_step_degrees == step});
    }
    widget::button_grid(ui, 4, buttons);
    const bool upright = item.rules.upright;
    const bool outward = item.rules.faces_outward;
    widget::button_grid(
        ui, 2,
        {{"Lock tilt", fmt::format("rules upright={}", !upright), "It stays upright.", upright},
         {"Face outward", fmt::format("rules faces_outward={}", !outward),
          "On a wall it has its back to that wall, until it is turned.", outward}});
}

void draw_item_size(const UiContext& ui, const InspectedItem& item) {
    widget::heading("Size: " + centimetres_text(item.size));
    const std::string_view help = "Scales the item and its boxes. Placed copies keep their size.";
    widget::button_grid(ui, 4,
                        {{"÷ 2", "resize 0.5", help},
                         {"÷ 1.1", fmt::format("resize {}", 1 / 1.1), help},
                         {"× 1.1", "resize 1.1", help},
                         {"× 2", "resize 2", help}});
}

void draw_item_inspector(const UiContext& ui, const Section& section, const InspectedItem& item) {
    {
        const BoldText bold;
        widget::text(item.label);
    }
    widget::button_grid(ui, 3,
                        {{"Done", "inspector close", "Every edit has been applied already (Escape).", true},
                         {"Undo", "inspector undo", "The last edit (Ctrl+Z)."},
                         {"Reset all", "inspector reset", "The boxes, rules and size that it came with."}});
    const bool is_group = item.boxes.empty();
    if (!is_group) draw_item_boxes(ui, item);
    draw_item_rules(ui, item);
    if (!is_group) draw_item_size(ui, item);
    if (item.imported) {
        widget::button_grid(ui, 1,
                            {{"Take out of the catalogue", "unimport " + as_word(item.id),
                              "Its file and its placed copies stay."}});
    }
    {
        const SmallText small_print;
        if (is_group)
            widget::text("For a member's boxes, point at a placed one and press Ctrl+E.", palette::dim);
        widget::text(item.file.empty() ? "Edits last for this run." : "Edits are saved in " + item.file,
                     item.file.empty() ? palette::warning : palette::dim);
    }
    if (widget::fold("Parameters", false)) draw_parameters(ui, section.parameters, {.titled = true});
}

}  // namespace

bool draw_item_panel(const UiContext& ui, const Section& section) {
    const auto* placement = dynamic_cast<const PlacementMode*>(section.mode);
    if (placement == nullptr) return false;
    const std::optional<InspectedItem> item = placement->status().inspected;
    if (item) draw_item_inspector(ui, section, *item);
    return item.has_value();
}

}  // namespace diorama
