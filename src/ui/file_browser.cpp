#include "ui/file_browser.h"

#include <algorithm>
#include <cstdlib>

#include "formats/encoding.h"
#include "formats/furniture_library.h"
#include "formats/model_formats.h"
#include "formats/scene_paths.h"
#include "formats/text_file.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

struct Wording {
    const char* title;
    std::string_view button;
    std::string_view verb;
    std::string_view extension;
};

Wording wording_of(FileAction action) {
    if (action == FileAction::open) return {"Open a room, a level or a recording", "Open", "open", ""};
    if (action == FileAction::import_items) return {"Import furniture", "Import", "add_items", ""};
    if (action == FileAction::save) return {"Save the level", "Save", "save", ".json"};
    if (action == FileAction::pack) return {"Pack the level with its files", "Pack", "pack", ".zip"};
    if (action == FileAction::relink) return {"Find a missing file", "Relink", "", ""};
    if (action == FileAction::character) return {"Choose the character's model", "Choose", "play_as", ""};
    if (action == FileAction::image) return {"Choose an image", "Choose", "", ""};
    if (action == FileAction::plan) return {"Export the plan, to scale", "Export", "export", ".svg"};
    if (action == FileAction::tuning) return {"Export the tuning, as a C++ header", "Export", "export", ".h"};
    if (action == FileAction::picture) return {"Save a picture of this view", "Save", "save_picture", ".png"};
    if (action == FileAction::record) return {"Record this run", "Record", "record", ".jsonl"};
    return {"Export the room and its furniture, as .glb or .obj", "Export", "export", ".glb"};
}

fs::path home_folder() {
    for (const char* name : {"HOME", "USERPROFILE"}) {
        if (const char* value = std::getenv(name)) return path_from_text(value);
    }
    return {};
}

bool suits(const fs::path& file, FileAction action) {
    const std::string extension = loose_key(path_text(file.extension()));
    if (action == FileAction::open)
        return model_format_of(file) || extension == ".json" || extension == ".jsonl" || extension == ".zip";
    if (action == FileAction::import_items || action == FileAction::relink)
        return model_format_of(file) || is_furniture_library(file);
    if (action == FileAction::character) return model_format_of(file).has_value();
    if (action == FileAction::image)
        return extension == ".png" || extension == ".jpg" || extension == ".jpeg" || extension == ".webp";
    if (action == FileAction::export_obj && extension == ".obj") return true;
    return extension == wording_of(action).extension;
}

}  // namespace

void FileBrowser::begin(const UiContext& ui, FileAction action) {
    action_ = action;
    wants_focus_ = true;
    const fs::path& file = ui.window.document.shown_file();
    const bool own_file = !file.empty() && !is_built_in(file, ui.simulation.stage().asset_folder);
    const std::string stem = file.empty() ? "level" : path_text(file.stem());
    name_ = reads() ? ""
                    : stem + (action == FileAction::export_obj ? "-furnished" : "") +
                          std::string(wording_of(action).extension);
    if (action == FileAction::tuning) name_ = "tuning.h";
    std::error_code error;
    enter(own_file          ? fs::absolute(file, error).parent_path()
          : folder_.empty() ? fs::current_path(error)
                            : folder_);
    // One picture after another needs no typing.
    for (int number = 2; action == FileAction::picture && fs::exists(folder_ / path_from_text(name_), error);
         ++number)
        name_ = fmt::format("{}-{}.png", stem, number);
}

void FileBrowser::enter(const fs::path& folder) {
    std::error_code error;
    std::vector<Entry> entries;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        std::error_code ignored;
        const bool is_file = !entry->is_directory(ignored);
        const std::string name = path_text(entry->path().filename());
        if (all_files_ || (!name.starts_with('.') && (!is_file || suits(entry->path(), action_)))) {
            entries.push_back({is_file, loose_key(name), entry->path()});
        }
    }
    to_replace_.clear();
    problem_ = error ? fmt::format("{}: {}", path_text(folder), error.message()) : "";
    if (error) return;
    std::sort(entries.begin(), entries.end());
    entries_ = std::move(entries);
    folder_ = fs::weakly_canonical(folder, error);
}

void FileBrowser::choose(const UiContext& ui, fs::path path) {
    std::error_code ignored;
    wants_focus_ = true;
    if (fs::is_directory(path, ignored)) {
        if (fs::equivalent(path, folder_ / path_from_text(name_), ignored)) name_.clear();
        enter(path);
        return;
    }
    const Wording wording = wording_of(action_);
    if (!reads() && !suits(path, action_)) path += path_from_text(wording.extension);
    const bool exists = fs::exists(path, ignored);
    if (reads() && !exists) {
        problem_ = fmt::format("{}: no such file", path_text(path));
    } else if (!reads() && exists && path != to_replace_) {
        problem_ = fmt::format("{} exists. Press Replace to write over it.", path_text(path.filename()));
        to_replace_ = path;
    } else {
        finish(ui, path);
    }
}

void FileBrowser::finish(const UiContext& ui, const fs::path& path) const {
    const bool has_unit =
        action_ == FileAction::import_items && !unit_.empty() && !is_furniture_library(path);
    ui.run("browse off");
    const std::string file = as_word(path_text(path));
    if (action_ == FileAction::relink) return ui.run("{}{}", ui.window.relinking.command, file);
    if (action_ == FileAction::image) return ui.run("{}{}", ui.window.image_command, file);
    ui.run("{} {}{}", wording_of(action_).verb, file,
           has_unit                      ? " unit=" + unit_
           : action_ == FileAction::save ? " as=level"
                                         : "");
}

void FileBrowser::draw_import_choices(const UiContext& ui) {
    if (widget::button("Import this folder")) finish(ui, folder_);
    ImGui::SameLine(0, widget::em(1));
    ImGui::AlignTextToFramePadding();
    widget::text("Unit of the files", palette::dim);
    for (const std::string_view unit : {"", "m", "cm", "mm", "in", "ft", "2"}) {
        ImGui::SameLine();
        if (widget::button(unit.empty() ? "Guess" : unit == "2" ? "Half size" : unit, unit == unit_))
            unit_ = unit;
    }
}

void FileBrowser::draw_places(const UiContext& ui) {
    std::error_code ignored;
    std::vector<std::pair<std::string, fs::path>> places{{"Home", home_folder()},
                                                         {"Working folder", fs::current_path(ignored)}};
    for (const fs::path& file : ui.window.recent_files) {
        const auto is_there = [&](const auto& place) { return place.second == file.parent_path(); };
        if (std::none_of(places.begin(), places.end(), is_there)) {
            places.emplace_back(path_text(file.parent_path().filename()), file.parent_path());
        }
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (widget::list_row(places[i].first, places[i].second == folder_, palette::dim))
            enter(places[i].second);
        ImGui::PopID();
    }
}

void FileBrowser::draw_entries(const UiContext& ui) {
    if (entries_.empty()) widget::text("Nothing to show here.", palette::dim);
    std::optional<Entry> clicked;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()), widget::row_height());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Entry& entry = entries_[i];
            const std::string name = path_text(entry.path.filename());
            if (widget::list_row(entry.is_file ? name : name + '/', name == name_,
                                 entry.is_file ? palette::text : palette::accent)) {
                clicked = entry;
            }
        }
    }
    if (!clicked) return;
    if (clicked->is_file) name_ = path_text(clicked->path.filename());
    if (!clicked->is_file) ImGui::SetScrollY(0);
    if (!clicked->is_file || reads()) choose(ui, clicked->path);
}

void FileBrowser::draw(const UiContext& ui) {
    const Wording wording = wording_of(action_);
    if (widget::begin_dialog(wording.title, ui.window.layout.dialog({640, 448}))) ui.run("browse off");
    if (widget::button("Up")) enter(folder_.parent_path());
    ImGui::SameLine();
    if (widget::button("All files", all_files_)) {
        all_files_ = !all_files_;
        enter(folder_);
    }
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    widget::text(path_text(folder_), palette::dim);

    if (action_ == FileAction::import_items) draw_import_choices(ui);
    if (action_ == FileAction::relink)
        widget::text("It was " + path_text(ui.window.relinking.missing), palette::warning);

    // Two lines are always kept for a problem, so that the button stays under the pointer.
    const float height = -ImGui::GetFrameHeightWithSpacing() - widget::em(2.4F);
    ImGui::BeginChild("places", {widget::em(9), height});
    draw_places(ui);
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::sunken);
    ImGui::BeginChild("entries", {0, height});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    draw_entries(ui);
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::PopStyleColor();

    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    const std::string name_before = name_;
    bool chosen =
        widget::text_field("A name, or a whole path", name_, widget::free_width() - widget::em(5.4F),
                           ImGuiInputTextFlags_EnterReturnsTrue);
    if (name_ != name_before) to_replace_.clear();
    ImGui::SameLine();
    chosen |= widget::button(to_replace_.empty() ? wording.button : "Replace", true, widget::free_width());
    if (chosen && !name_.empty()) {
        const bool from_home = name_.starts_with("~/");
        choose(ui, (from_home ? home_folder() : folder_) / path_from_text(name_.substr(from_home ? 2 : 0)));
    }
    if (!problem_.empty()) widget::text(problem_, palette::warning);
    ImGui::End();
}

}  // namespace diorama
