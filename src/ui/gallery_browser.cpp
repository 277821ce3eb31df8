#include "ui/gallery_browser.h"

#include <algorithm>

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

}  // namespace

std::vector<Gallery::Tile> search_tiles(std::vector<Gallery::Tile> tiles, std::string_view search) {
    std::string_view first_word;
    while (!search.empty()) {
        const std::string_view word = search.substr(0, search.find(' '));
        search.remove_prefix(std::min(search.size(), word.size() + 1));
        if (word.empty()) continue;
        if (first_word.empty()) first_word = word;
        std::erase_if(tiles, [&](const Gallery::Tile& tile) {
            return !widget::matches(tile.label, word) && !widget::matches(tile.id, word) &&
                   !widget::matches(tile.category, word);
        });
    }
    if (first_word.empty()) return tiles;
    std::stable_partition(tiles.begin(), tiles.end(), [&](const Gallery::Tile& tile) {
        return widget::matches(std::string_view(tile.label).substr(0, first_word.size()), first_word);
    });
    return tiles;
}

void GalleryBrowser::draw(const UiContext& ui, const Gallery& gallery) {
    std::vector<Gallery::Tile> tiles = gallery.tiles();
    const std::string hint = fmt::format("Search {} items", tiles.size());
    const std::string search_before = search_;
    const bool entered =
        widget::text_field(hint.c_str(), search_, widget::free_width(), ImGuiInputTextFlags_EnterReturnsTrue);
    tiles = search_tiles(std::move(tiles), search_);
    if (entered && !tiles.empty() && !tiles.front().selected) ui.run("{}", tiles.front().command);

    // Down to the foot of the panel, but for a line that shows that there is more.
    const float height =
        std::max(ImGui::GetWindowHeight() - ImGui::GetCursorPosY() - widget::em(2), widget::em(13));
    ImGui::BeginChild("tiles", {0, height}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    if (search_ != search_before) ImGui::SetScrollY(0);
    if (tiles.empty()) widget::text("Nothing matches.", palette::dim);
    {
        const SmallText small_print;
        draw_tiles(ui, gallery, tiles);
    }
    ImGui::EndChild();
}

}  // namespace diorama
