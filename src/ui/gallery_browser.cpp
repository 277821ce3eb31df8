#include "ui/gallery_browser.h"

#include <algorithm>
#include <set>

#include "editor/wording/lexicon.h"
#include "ui/report_view.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

void draw_tile(const UiContext& ui, const Gallery& gallery, const Gallery::Tile& tile, vec2 size) {
    const widget::Spot spot = widget::claim("tile", size);
    if (spot.clicked) ui.run("{}", tile.command);
    if (!ImGui::IsItemVisible()) return;
    widget::draw_button_face(spot, tile.selected);

    const Area& area = spot.area;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    Thumbnails::Picture picture;
    if (ui.window.thumbnails != nullptr) picture = ui.window.thumbnails->picture(gallery, tile);
    const float side = size.y - widget::em(1.3F);
    const vec2 corner = glm::floor(area.min + vec2((size.x - side) / 2, widget::em(0.15F)));
    if (picture.texture != 0) {
        list.AddImage(any_imgui::texture_id(picture.texture), widget::im(corner), widget::im(corner + side));
    } else {
        const std::string_view sign = picture.failed ? "No model" : "…";
        widget::draw_text(list, corner + (vec2(side) - widget::size_of(sign)) * 0.5F, sign,
                          picture.failed ? palette::bad : palette::dim);
    }
    const float room = size.x - widget::em(0.4F);
    const float width = std::min(widget::size_of(tile.label).x, room);
    widget::draw_text(list, {area.center().x - width / 2, area.max().y - widget::em(1.25F)}, tile.label,
                      palette::text, room);
    if (!spot.hovered) return;
    const std::string category = tile.category.empty() ? "" : ", in " + tile.category;
    widget::tooltip(fmt::format("{}{}\n{}\nId: {}", tile.label, category, picture.caption, tile.id));
}

void draw_tiles(const UiContext& ui, const Gallery& gallery, std::span<const Gallery::Tile> tiles) {
    constexpr int columns = 3;
    const float gap = std::floor(widget::em(0.3F));
    const float width = std::floor((widget::free_width() - (columns - 1) * gap) / columns);
    const vec2 size = glm::max(vec2(width, std::floor(0.8F * width + widget::em(1.3F))), 1.0F);
    const int count = static_cast<int>(tiles.size());
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    ImGuiListClipper clipper;
    clipper.Begin((count + columns - 1) / columns, size.y + gap);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart * columns; i < std::min(clipper.DisplayEnd * columns, count); ++i) {
            if (i % columns != 0) ImGui::SameLine();
            ImGui::PushID(i);
            draw_tile(ui, gallery, tiles[i], size);
            ImGui::PopID();
        }
    }
    ImGui::PopStyleVar();
}

void draw_placed(const UiContext& ui, std::span<const Gallery::Tile> rows) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()), widget::row_height());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const bool adds = ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl;
            ImGui::PushID(i);
            if (widget::list_row(rows[i].label, rows[i].selected))
                ui.run("{}{}", rows[i].command, adds ? " add=on" : "");
            if (!rows[i].category.empty()) widget::tooltip(rows[i].category + ". Shift+click selects more.");
            ImGui::PopID();
        }
    }
    ImGui::PopStyleVar();
}

bool holds_text(const Gallery::Tile& tile, std::string_view word) {
    return widget::matches(tile.label, word) || widget::matches(tile.id, word) ||
           widget::matches(tile.category, word);
}

bool is_one_of(const Gallery::Tile& tile, std::span<const Term* const> terms) {
    if (terms.empty()) return false;
    // "Table lamp" is one term, and is a lamp too.
    const std::string words = plain_words(tile.label);
    const std::vector<const Term*> own =
        terms_in(words + " x " + words.substr(words.rfind(' ') + 1) + " x " + tile.id);
    return std::ranges::find_first_of(own, terms) != own.end();
}

}  // namespace

std::vector<Gallery::Tile> search_tiles(std::vector<Gallery::Tile> tiles, std::string_view search) {
    const std::vector<const Term*> whole = terms_starting(search);
    std::vector<std::pair<std::string_view, std::vector<const Term*>>> words;
    while (!search.empty()) {
        const std::string_view word = search.substr(0, search.find(' '));
        search.remove_prefix(std::min(search.size(), word.size() + 1));
        if (!word.empty()) words.emplace_back(word, terms_starting(word));
    }
    if (words.empty()) return tiles;
    std::erase_if(tiles, [&](const Gallery::Tile& tile) {
        const auto has = [&](const auto& word) {
            return holds_text(tile, word.first) || is_one_of(tile, word.second);
        };
        return !std::ranges::all_of(words, has) && !(words.size() > 1 && is_one_of(tile, whole));
    });
    const std::string_view first = words.front().first;
    const auto found_by_text = std::stable_partition(
        tiles.begin(), tiles.end(), [&](const Gallery::Tile& tile) { return holds_text(tile, first); });
    std::stable_partition(tiles.begin(), found_by_text, [&](const Gallery::Tile& tile) {
        return widget::matches(std::string_view(tile.label).substr(0, first.size()), first);
    });
    return tiles;
}

/// Details comes up for a new tool, selection or form, and gives way again when that has gone.
void GalleryBrowser::follow(Subject subject) {
    const Subject before = subject_.value_or(subject);
    const bool new_tool = !subject.tool.empty() && subject.tool != before.tool;
    const bool new_form = subject.open_forms > before.open_forms ||
                          (!subject.selected.empty() && subject.selected != before.selected);
    const bool ended = subject.open_forms < before.open_forms || subject.tool != before.tool;
    // The list of what is placed stays, so that the next row can be clicked.
    if (tab_ != Tab::details && (new_tool || (new_form && tab_ != Tab::placed))) {
        tab_before_ = std::exchange(tab_, Tab::details);
    } else if (tab_before_ && ended && subject.tool.empty() && subject.selected.empty()) {
        tab_ = *std::exchange(tab_before_, std::nullopt);
    }
    subject_ = std::move(subject);
}

/// What has been picked in this run, and then what the level has.
void GalleryBrowser::note_recent(std::span<const Gallery::Tile> tiles,
                                 std::span<const Gallery::Tile> placed) {
    constexpr std::size_t most_recent = 12;
    const auto held = std::ranges::find_if(tiles, &Gallery::Tile::selected);
    const auto is_known = [&](const std::string& id) {
        return std::ranges::find(recent_, id) != recent_.end();
    };
    // A tile that is clicked among the recent ones stays where it is.
    if (held != tiles.end() && !(only_recent_ && is_known(held->id))) {
        std::erase(recent_, held->id);
        recent_.insert(recent_.begin(), held->id);
    }
    for (auto row = placed.rbegin(); row != placed.rend() && recent_.size() < most_recent; ++row) {
        if (!row->id.empty() && !is_known(row->id)) recent_.push_back(row->id);
    }
    recent_.resize(std::min(recent_.size(), most_recent));
}

void GalleryBrowser::draw_tabs(const Report& report, std::size_t placed) {
    const auto warnings = std::ranges::count(report.lines, Report::Severity::bad, &Report::Line::severity);
    const std::array<std::string, 3> labels{"Catalogue", fmt::format("Placed ({})", placed),
                                            warnings > 0 ? fmt::format("Details ({})", warnings) : "Details"};
    const SmallText small_print;
    const float width = std::floor(widget::free_width() / labels.size());
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (i > 0) ImGui::SameLine(0, 0);
        if (!widget::tab(labels.at(i), tab_ == static_cast<Tab>(i), width)) continue;
        // What was typed to find a new item would hide most of those that are placed.
        if (static_cast<Tab>(i) == Tab::placed) search_.clear();
        tab_ = static_cast<Tab>(i);
        tab_before_.reset();
    }
}

void GalleryBrowser::draw_categories(std::span<const Gallery::Tile> tiles) {
    std::set<std::string_view> categories;
    for (const Gallery::Tile& tile : tiles) categories.insert(tile.category);
    categories.insert("");
    if (!categories.contains(category_)) category_.clear();
    const auto label_of = [](std::string_view category) {
        return category.empty() ? "All categories" : category;
    };

    const SmallText small_print;
    const float recent_width = widget::column_width(3);
    const float width = widget::free_width() - recent_width - ImGui::GetStyle().ItemSpacing.x;
    const vec2 below = widget::cursor() + vec2(0, ImGui::GetFrameHeight());
    if (widget::button(label_of(category_), !category_.empty() && !only_recent_, width))
        ImGui::OpenPopup("categories");
    widget::draw_chevron(*ImGui::GetWindowDrawList(), below + vec2(width, 0) - ImGui::GetFrameHeight() / 2,
                         true);
    ImGui::SameLine();
    if (widget::button("Recent", only_recent_, recent_width)) {
        only_recent_ = !only_recent_;
        search_.clear();
    }
    ImGui::SetNextWindowPos(widget::im(below));
    ImGui::SetNextWindowSizeConstraints({0, 0}, {2 * width, ImGui::GetIO().DisplaySize.y - below.y});
    if (!ImGui::BeginPopup("categories")) return;
    for (const std::string_view category : categories) {
        if (!widget::list_row(label_of(category), category == category_, palette::text, 0, width)) continue;
        category_ = category;
        only_recent_ = false;
        search_.clear();
        ImGui::CloseCurrentPopup();
    }
    widget::close_popup_on_escape();
    ImGui::EndPopup();
}

/// A search goes through all categories.
std::vector<Gallery::Tile> GalleryBrowser::shown(std::vector<Gallery::Tile> tiles) const {
    if (!search_.empty()) return search_tiles(std::move(tiles), search_);
    const auto age = [&](const Gallery::Tile& tile) {
        return std::ranges::find(recent_, tile.id) - recent_.begin();
    };
    std::erase_if(tiles, [&](const Gallery::Tile& tile) {
        return only_recent_ ? age(tile) == std::ssize(recent_)
                            : !category_.empty() && tile.category != category_;
    });
    if (only_recent_) std::ranges::sort(tiles, {}, age);
    return tiles;
}

void GalleryBrowser::draw(const UiContext& ui, const Gallery& gallery, const Report& report,
                          const std::function<void()>& draw_details) {
    const std::vector<Gallery::Tile> all = gallery.tiles();
    const std::vector<Gallery::Tile> placed = gallery.placed();
    note_recent(all, placed);
    Subject subject;
    for (const Report::Button& tool : report.tools) {
        if (tool.selected && &tool != report.tools.data()) subject.tool = tool.label;
    }
    for (const Gallery::Tile& row : placed) {
        if (row.selected) subject.selected.push_back(row.label);
    }
    // A wall or stairs are selected without being in that list.
    for (const Report::Form& form : report.forms) {
        if (form.title != "Selection" || !subject.selected.empty()) continue;
        const bool has_name = !form.fields.empty() && form.fields.front().text;
        subject.selected = {has_name ? *form.fields.front().text : form.lines.front().text};
    }
    subject.open_forms = std::ranges::count_if(report.forms, &Report::Form::open_at_first);
    follow(std::move(subject));

    draw_report(ui, {.tools = report.tools});
    const std::string filter_before = fmt::format("{}\n{}\n{}", search_, category_, only_recent_);
    const std::string search_before = search_;
    bool entered = false;
    {
        const SmallText small_print;
        const float buttons = widget::button_width("Import…") + widget::button_width("Inspect") +
                              2 * ImGui::GetStyle().ItemSpacing.x;
        entered = widget::text_field(
            fmt::format("Search {} items", all.size()).c_str(), search_, widget::free_width() - buttons,
            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
        ImGui::SameLine();
        if (widget::button("Import…")) ui.run("browse import");
        widget::tooltip(
            "A model file, a folder of them, or a Sweet Home 3D library. You can also drop one on this "
            "panel.");
        ImGui::SameLine();
        if (widget::button("Inspect")) ui.run("inspect");
        widget::tooltip("Edits the boxes and rules of the item that is in hand or selected (Ctrl+E).");
    }
    if (search_ != search_before && tab_ == Tab::details) tab_ = Tab::catalogue;
    draw_tabs(report, placed.size());
    if (tab_ == Tab::catalogue) draw_categories(all);

    const std::vector<Gallery::Tile> found = tab_ == Tab::placed ? search_tiles(placed, search_) : shown(all);
    if (entered && !found.empty() && !found.front().selected) ui.run("{}", found.front().command);
    ImGui::PushID(static_cast<int>(tab_));
    ImGui::BeginChild("tiles", {0, std::max(ImGui::GetContentRegionAvail().y, widget::em(8))}, false,
                      ImGuiWindowFlags_AlwaysVerticalScrollbar);
    if (filter_before != fmt::format("{}\n{}\n{}", search_, category_, only_recent_)) ImGui::SetScrollY(0);
    if (tab_ == Tab::details) {
        draw_details();
    } else if (found.empty()) {
        widget::text(search_.empty() ? "Nothing yet." : "Nothing matches.", palette::dim);
    } else if (tab_ == Tab::placed) {
        draw_placed(ui, found);
    } else {
        const SmallText small_print;
        draw_tiles(ui, gallery, found);
    }
    ImGui::EndChild();
    ImGui::PopID();
}

}  // namespace diorama
