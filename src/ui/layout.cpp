#include "ui/layout.h"

#include <algorithm>
#include <cassert>

#include "ui/window_state.h"

namespace diorama {
namespace {

Area fitted(const Area& area, float aspect) {
    const vec2 size =
        glm::max(glm::round(glm::min(area.size, vec2(area.size.y * aspect, area.size.x / aspect))), 1.0F);
    return {glm::floor(area.center() - size * 0.5F), size};
}

void lay_out_comparison(Layout& layout, float margin) {
    const float top = std::round(42 * layout.scale);
    const float figures = 186 * layout.scale;
    const Area room = layout.above_timeline();
    const float width = (room.size.x - 3 * margin) / 2;
    const float height = std::min(width * layout.picture.size.y / layout.picture.size.x,
                                  std::max(room.size.y - top - figures, room.size.y / 4));
    const vec2 size = glm::max(glm::floor(vec2(width, height)), 1.0F);
    layout.observer = {room.min + vec2(margin, top), size};
    layout.game = {{room.max().x - margin - size.x, room.min.y + top}, size};
}

/// Takes a band from the foot of the picture. A narrow caption needs more lines.
void make_room_for_caption(Layout& layout) {
    Area& picture = layout.picture;
    const float width = picture.size.x / layout.scale;
    const float wanted = width >= 900 ? 134 : width >= 680 ? 162 : 200;
    const float height = std::floor(std::min(wanted * layout.scale, picture.size.y / 2));
    picture.size.y -= height;
    layout.caption = {{picture.min.x, picture.max().y}, {picture.size.x, height}};
}

}  // namespace

Area Layout::above_timeline() const {
    return timeline.size.y > 0 ? Area{picture.min, {picture.size.x, timeline.min.y - picture.min.y}}
                               : picture;
}

Area Layout::dialog(vec2 size) const {
    size = glm::floor(glm::max(glm::min(size * scale, picture.size - 32 * scale), 1.0F));
    return {glm::floor(picture.center() - size * 0.5F), size};
}

Layout lay_out(vec2 window, float scale, const WindowState& state) {
    assert(scale > 0);
    constexpr float panel_width = 316;
    constexpr float bar_height = 32;
    constexpr float timeline_height = 62;
    constexpr float inset_fraction = 0.3F;
    const float margin = std::round(12 * scale);
    Layout layout{window, scale};
    if (state.panel_open)
        layout.panel.size = {std::floor(std::min(panel_width * scale, window.x / 2)), window.y};
    const vec2 bar(window.x - layout.panel.size.x, std::floor(std::min(bar_height * scale, window.y / 4)));
    if (state.panel_open) layout.toolbar = {{layout.panel.size.x, 0}, bar};
    if (state.hints_shown && !state.tour) layout.hint_bar = {window - bar, bar};
    layout.picture = {{layout.panel.size.x, layout.toolbar.size.y},
                      {bar.x, window.y - layout.toolbar.size.y - layout.hint_bar.size.y}};
    if (state.example) make_room_for_caption(layout);
    layout.game = layout.observer = layout.picture;
    if (state.timeline_open && !state.tour) {
        layout.timeline.size = {layout.picture.size.x - 2 * margin, std::round(timeline_height * scale)};
        layout.timeline.min = layout.picture.max() - layout.timeline.size - margin;
    }
    layout.has_two_pictures = state.observing || state.comparing;
    if (state.comparing) {
        lay_out_comparison(layout, margin);
        return layout;
    }
    if (state.observing && state.split) {
        // The game's picture keeps its shape, so that what is on screen does not change.
        layout.game.size = glm::max(glm::floor(layout.picture.size / 2.0F), 1.0F);
        layout.game.min = {window.x - layout.game.size.x,
                           layout.picture.min.y + std::floor(layout.picture.size.y / 4)};
        layout.observer.size.x = std::max(layout.picture.size.x - layout.game.size.x, 1.0F);
    } else if (state.observing && (state.furnishing || state.plan)) {
        layout.game = {layout.picture.center()};
        return layout;
    } else if (state.observing) {
        layout.game.size = glm::max(glm::round(layout.picture.size * inset_fraction), 1.0F);
        layout.game.min = {window.x - layout.game.size.x - margin, layout.picture.min.y + margin};
    }
    if (state.recorded_aspect) layout.game = fitted(layout.game, *state.recorded_aspect);
    return layout;
}

}  // namespace diorama
