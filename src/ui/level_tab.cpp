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
    if (!widget::fold("Built-in levels", true)) return;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (const BuiltInLevel& level : built_in_levels) {
        if (widget::list_row(level.label, false)) ui.run("{}", level.command);
    }
    if (widget::list_row("The welcome screen…", false, palette::dim)) ui.run("show welcome on");
    ImGui::PopStyleVar();
}

void draw_play_status(const UiContext& ui) {
    const std::string& played = ui.window.played;
    const float button_width = widget::column_width(3);
    const Area area = widget::reserve(
        {widget::free_width() - button_width - ImGui::GetStyle().ItemSpacing.x, ImGui::GetFrameHeight()});
    const std::string text = played.empty() ? "Play has changed nothing" : "Play changed " + played;
    widget::tooltip(text + ". Ctrl+S saves your edits, and not what play has changed.");
    widget::draw_text(*ImGui::GetWindowDrawList(), area.min + vec2(0, ImGui::GetStyle().FramePadding.y), text,
                      played.empty() ? palette::dim : palette::warning, area.size.x);
    if (played.empty()) return;
    ImGui::SameLine();
    if (widget::button("Adopt", false, button_width)) ui.run("adopt");
    widget::tooltip("Makes this moment the level's start: where things are, new props, and the portals.");
}

}  // namespace

void draw_level_tab(const UiContext& ui) {
    widget::button_grid(
        ui, 3,
        {{"New", "new", "A level that has only a floor (Ctrl+N). Placement's Wall tool draws rooms on it."},
         {"Open…", "browse open",
          "A room (OBJ, glTF, FBX, COLLADA, PLY or STL), a level or a pack (Ctrl+O). You can also drop one "
          "on the window."},
         {"Save", "save_level", "The level, with its modes and parameters (Ctrl+S)."},
         {"Save as…", "browse save", "The same under another name (Ctrl+Shift+S)."},
         {"Pack…", "browse pack", "The level with every file that it needs, as one zip to send."},
         {"Export…", "browse export", "The room and its furniture, as GLB, or as OBJ and MTL."}});
    draw_play_status(ui);
    // What never changes its height comes first, so that no row moves under the pointer.
    draw_built_in_levels(ui);
    if (!ui.window.load_error.empty()) widget::text(ui.window.load_error, palette::bad);
    draw_missing_files(ui);
    draw_recent_files(ui);
    draw_history(ui);
}

}  // namespace diorama
