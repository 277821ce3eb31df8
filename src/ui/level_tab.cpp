#include "ui/level_tab.h"

#include "formats/text_file.h"
#include "sim/level/missing_files.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

void draw_missing_files(const UiContext& ui) {
    const auto missing = missing_files(ui.simulation.stage().history.level);
    if (missing.empty() || !widget::fold(fmt::format("Missing files ({})", missing.size()), true)) return;
    for (const auto& [file, objects] : missing) {
        const std::string path = path_text(file);
        widget::push_id(path);
        if (widget::button("Relink…")) ui.run("browse relink {}", as_word(path));
        widget::tooltip(fmt::format(
            "It was {}. The other missing files are looked for beside the one that you choose.", path));
        ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        widget::text(fmt::format("{} ({})", path_text(file.filename()), objects), palette::warning);
        ImGui::PopID();
    }
}

/// The newest on top. A click on a row undoes or redoes until that is the last step done.
void draw_history(const UiContext& ui) {
    constexpr int most_rows_each_way = 12;
    if (!widget::fold("History", true)) return;
    const History& history = ui.simulation.stage().history;
    const int done = static_cast<int>(history.done().size());
    const int undone = static_cast<int>(history.undone().size());
    const int ahead = undone + static_cast<int>(history.left_behind().size());
    const auto label_at = [&](int offset) -> std::string {
        if (offset > undone) return history.left_behind()[offset - undone - 1]->label + "  (left behind)";
        if (offset > 0) return history.undone()[undone - offset]->label;
        return offset == -done ? "As it was opened" : history.done()[done + offset - 1]->label;
    };
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (int offset = std::min(ahead, most_rows_each_way); offset >= -std::min(done, most_rows_each_way);
         --offset) {
        ImGui::PushID(offset);
        if (widget::list_row(label_at(offset), offset == 0, offset > 0 ? palette::dim : palette::text)) {
            for (int step = 0; step < std::abs(offset); ++step) ui.run("{}", offset > 0 ? "redo" : "undo");
        }
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
}

void draw_recent_files(const UiContext& ui) {
    if (ui.window.recent_files.empty() || !widget::fold("Recent files", true)) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (const std::filesystem::path& file : ui.window.recent_files) {
        ImGui::PushID(&file);
        if (widget::list_row(path_text(file.filename()), false)) ui.run("open {}", as_word(path_text(file)));
        widget::tooltip(path_text(file));
        ImGui::PopID();
    }
    ImGui::PopStyleVar();
}

void draw_built_in_levels(const UiContext& ui) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 4> levels{
        {{"The apartment", "open"},
         {"A house that is larger inside", "open builtin:levels/house.json"},
         {"A tunnel that shrinks you", "open builtin:levels/tunnel.json"},
         {"A cellar lit from the roof", "open builtin:levels/cellar.json"}}};
    if (!widget::fold("Built-in levels", true)) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (const auto& [label, command] : levels) {
        if (widget::list_row(label, false)) ui.run("{}", command);
    }
    ImGui::PopStyleVar();
}

}  // namespace

void draw_level_tab(const UiContext& ui) {
    widget::button_grid(
        ui, 3,
        {{"New", "new", "A level that has only a floor (Ctrl+N)."},
         {"Open…", "browse open",
          "A room (OBJ, glTF, FBX, COLLADA, PLY or STL), a level or a pack (Ctrl+O). You can also drop one "
          "on the window."},
         {"Save", "save_level", "The level, with its modes and parameters (Ctrl+S)."},
         {"Save as…", "browse save", "The same under another name (Ctrl+Shift+S)."},
         {"Pack…", "browse pack", "The level with every file that it needs, as one zip to send."},
         {"Export…", "browse export", "The room and its furniture, as GLB, or as OBJ and MTL."}});
    if (!ui.window.load_error.empty()) widget::text(ui.window.load_error, palette::bad);
    draw_missing_files(ui);
    draw_built_in_levels(ui);
    draw_history(ui);
    draw_recent_files(ui);
}

}  // namespace diorama
