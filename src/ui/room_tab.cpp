#include "ui/room_tab.h"

#include <algorithm>

#include "formats/text_file.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

constexpr float figure_height = 1.75F;

float ceiling_height(const Room& room) {
    const Storey& storey = room.survey.storeys[room.survey.main_storey];
    return storey.ceiling_y - storey.floor_y;
}

/// A section through the main storey, with a person in it at the same scale.
void draw_figure(vec2 size, float ceiling) {
    const Area area = widget::reserve(size);
    widget::tooltip("A figure 1.75 m tall, under the ceiling of the main storey.");
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(widget::im(area.min), widget::im(area.max()), palette::sunken,
                       ImGui::GetStyle().FrameRounding);

    const float margin = widget::em(0.6F);
    const float metre = (size.y - 2 * margin) / std::max(ceiling, figure_height);
    const vec2 feet(area.center().x, area.max().y - margin);
    const auto at = [&](float x, float y) { return widget::im(feet + metre * vec2(x, -y)); };
    const float half_width = (size.x / 2 - margin) / metre;
    const ImU32 slab = ceiling < figure_height + 0.1F ? palette::bad : palette::dim;
    list.AddLine(at(-half_width, 0), at(half_width, 0), palette::dim, widget::em(0.12F));

    const auto limb = [&](float left, float right, float bottom, float top) {
        list.AddRectFilled(at(left, top), at(right, bottom), palette::accent, 0.06F * metre);
    };
    list.AddCircleFilled(at(0, figure_height - 0.12F), std::max(0.12F * metre, 1.0F), palette::accent);
    limb(-0.17F, 0.17F, 0.8F, 1.47F);
    limb(-0.17F, -0.02F, 0, 1);
    limb(0.02F, 0.17F, 0, 1);
    limb(-0.29F, -0.2F, 0.78F, 1.44F);
    limb(0.2F, 0.29F, 0.78F, 1.44F);
    list.AddLine(at(-half_width, ceiling), at(half_width, ceiling), slab, widget::em(0.12F));
}

float start_labelled_row(std::string_view label, int items) {
    ImGui::AlignTextToFramePadding();
    widget::text(label);
    ImGui::SameLine(widget::em(3.6F));
    return widget::column_width(items);
}

void draw_units(const UiContext& ui, const RoomGuess& guess) {
    const auto offer = [&](std::string_view label, double unit, float width) {
        const bool chosen = std::abs(guess.unit / unit - 1) < 1e-6;
        if (widget::button(label, chosen, width) && !chosen) ui.run("reread unit={}", unit);
    };
    const float unit_width = start_labelled_row("Unit", 5);
    for (const std::string_view name : {"m", "cm", "mm", "in", "ft"}) {
        if (name != "m") ImGui::SameLine();
        offer(name, *parse_unit(name), unit_width);
    }
    constexpr std::array<std::pair<std::string_view, double>, 3> games{
        {{"Quake", 1.0 / 32}, {"Source", 0.01905}, {"Cube", 0.05}}};
    const float game_width = start_labelled_row("", games.size());
    for (const auto& [name, unit] : games) {
        if (name != games.front().first) ImGui::SameLine();
        offer(name, unit, game_width);
        widget::tooltip(fmt::format("{:.3g} units to the metre", 1 / unit));
    }

    constexpr std::array<std::string_view, up_axis_names.size()> labels{"Y", "Z", "X", "-Y", "-Z", "-X"};
    const float axis_width = start_labelled_row("Up", labels.size());
    for (std::size_t axis = 0; axis < labels.size(); ++axis) {
        if (axis > 0) ImGui::SameLine();
        const bool chosen = guess.up == static_cast<UpAxis>(axis);
        if (widget::button(labels[axis], chosen, axis_width) && !chosen)
            ui.run("reread up={}", up_axis_names[axis]);
    }
}

void draw_warnings(const Scene& scene) {
    if (scene.warnings.empty() || !widget::fold(fmt::format("Warnings ({})", scene.warnings.size()), true))
        return;
    const SmallText small_print;
    const std::string folder = path_text(scene.file.parent_path() / "");
    for (std::string_view warning : scene.warnings) {
        if (warning.starts_with(folder)) warning.remove_prefix(folder.size());
        widget::text(warning, palette::warning);
    }
}

}  // namespace

void RoomTab::draw_scale(const UiContext& ui, const Room& room) {
    widget::heading("Scale");
    draw_figure({widget::em(4.5F), widget::em(6)}, ceiling_height(room));
    ImGui::SameLine(0, widget::em(0.7F));
    ImGui::BeginGroup();
    const vec3 size = room.model->bounds.size();
    const std::size_t storeys = room.survey.storeys.size();
    widget::text(fmt::format("{:.1f} × {:.1f} m, {:.1f} m high", size.x, size.z, size.y));
    widget::text(fmt::format("Ceiling at {:.2f} m", ceiling_height(room)));
    widget::text(fmt::format("One unit is {:.4g} m", room.guess.unit), palette::dim);
    widget::text(fmt::format("{} {}, {} triangles", storeys, storeys == 1 ? "storey" : "storeys",
                             room.model->mesh().triangle_count()),
                 palette::dim);
    ImGui::EndGroup();
    if (!room.guess.reason.empty()) widget::text(room.guess.reason, palette::dim);

    if (room.guess.other) {
        widget::button_grid(ui, 1,
                            {{"Compare two readings…", "readings",
                              "Shows this reading beside one that is nearly as likely."}});
    }
    draw_units(ui, room.guess);
    if (widget::text_field("Its true height in metres", typed_height_, start_labelled_row("Ceiling", 1),
                           ImGuiInputTextFlags_EnterReturnsTrue) &&
        !typed_height_.empty()) {
        std::replace(typed_height_.begin(), typed_height_.end(), ',', '.');
        typed_height_.erase(typed_height_.find_last_not_of(" m") + 1);
        ui.run("reread ceiling={}", as_word(std::exchange(typed_height_, {})));
    }
    widget::tooltip("Type a height and press Enter: the room is scaled to have it.");
}

void RoomTab::draw(const UiContext& ui) {
    if (const Room* room = ui.simulation.stage().world.room()) draw_scale(ui, *room);
    ImGui::Spacing();
    const bool has_grid = ui.simulation.render_settings().metre_grid;
    widget::button_grid(
        ui, 2,
        {{"Start here", "start_here",
          "From now on the character starts where it stands now, or on the floor under the camera."},
         {"Metre grid", has_grid ? "set render.grid off" : "set render.grid on",
          "Shows the size and the shape of all that has no texture.", has_grid}});
    draw_warnings(ui.simulation.scene());
}

}  // namespace diorama
