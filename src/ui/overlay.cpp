#include "ui/overlay.h"

#include <algorithm>

#include "ui/observer_buttons.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

/// Wrapped text on a dark plate. `anchor` is the fraction of the plate's size at which `at` lies.
float draw_plate(ImDrawList& list, vec2 at, vec2 anchor, std::string_view text, ImU32 color,
                 float max_width) {
    const vec2 padding(widget::em(0.7F), widget::em(0.35F));
    const float wrap_width = std::max(max_width - 2 * padding.x, widget::em(4));
    const vec2 size = widget::size_of(text, wrap_width) + 2.0F * padding;
    const vec2 corner = glm::floor(at - anchor * size);
    list.AddRectFilled(widget::im(corner), widget::im(corner + size), palette::glass, widget::em(0.5F));
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), widget::im(corner + padding), color, text.data(),
                 text.data() + text.size(), wrap_width);
    return size.y;
}

void draw_notices(ImDrawList& list, const UiContext& ui, float bottom) {
    const Area& picture = ui.window.layout.picture;
    for (const Report::Line& notice : notices(ui.session, ui.window)) {
        bottom -= widget::em(0.5F);
        bottom -= draw_plate(list, {picture.center().x, bottom}, {0.5F, 1}, notice.text,
                             widget::color_of(notice.severity),
                             std::min(picture.size.x - widget::em(2), widget::em(40)));
    }
}

void draw_labels(ImDrawList& list, const UiContext& ui) {
    const WindowState& window = ui.window;
    const Area& area = window.observing ? window.layout.observer : window.layout.game;
    const Camera& camera = window.observing ? window.observer : ui.simulation.stage().camera.now;
    const SmallText small_print;
    for (const Section& section : ui.simulation.sections()) {
        if (!section.on || section.mode == nullptr) continue;
        for (const Report::Label& label : section.mode->report().labels) {
            const vec3 seen = camera.pose.local_point(label.at);
            if (seen.z >= 0) continue;
            const vec2 at = area.center() +
                            vec2(seen) / camera.lens.half_size_at(-seen.z) * area.size * vec2(0.5F, -0.5F);
            if (area.contains(at))
                draw_plate(list, at, vec2(0.5F, label.below ? -0.8F : 0.5F), label.text,
                           widget::color_of(label.severity), area.size.x);
        }
    }
}

/// A card at the foot of the picture, of one width whatever it says. Gives its top.
float draw_caption(ImDrawList& list, const Area& picture, const WindowState::Touring& tour) {
    constexpr std::string_view way_out = "Any key takes over";
    const float padding = widget::em(0.9F);
    const float width = std::floor(std::min(widget::em(44), picture.size.x - widget::em(2)));
    const float wrap_width = std::max(width - 2 * padding, widget::em(4));
    const float title_height = widget::em(1.45F);
    const float height = 2 * padding + title_height + widget::size_of(tour.caption, wrap_width).y;
    const Area card{
        glm::floor(vec2(picture.center().x - width / 2, picture.max().y - widget::em(1) - height)),
        {width, height}};
    list.AddRectFilled(widget::im(card.min), widget::im(card.max()), palette::glass, widget::em(0.5F));

    const vec2 start = glm::floor(card.min + vec2(padding, 0.75F * padding));
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), widget::im(start + vec2(0, title_height)),
                 palette::text, tour.caption.c_str(), nullptr, wrap_width);
    const vec2 bar(start.x, card.max().y - std::round(0.55F * padding));
    const float thickness = std::round(widget::em(0.125F));
    list.AddRectFilled(widget::im(bar), widget::im(bar + vec2(wrap_width, thickness)), palette::hovered);
    list.AddRectFilled(widget::im(bar), widget::im(bar + vec2(wrap_width * tour.progress, thickness)),
                       palette::accent);
    {
        const BoldText bold;
        widget::draw_text(list, start, tour.title, palette::accent);
    }
    const SmallText small_print;
    widget::draw_text(list, start + vec2(wrap_width - widget::size_of(way_out).x, widget::em(0.1F)), way_out,
                      palette::dim);
    return card.min.y;
}

/// Where the notices end: above the tour's caption, the console or the timeline.
float draw_foot(ImDrawList& list, const WindowState& window) {
    const Area picture = window.layout.above_timeline();
    if (window.tour) return draw_caption(list, picture, *window.tour);
    return window.console_open ? picture.center().y : picture.max().y;
}

/// White with a dark edge, so that it shows on any wall.
void draw_crosshair(ImDrawList& list, vec2 at) {
    const float unit = ImGui::GetFontSize() / 16;
    at = glm::floor(at);
    for (const auto& [color, edge] : {std::pair{IM_COL32(0, 0, 0, 150), unit}, {IM_COL32_WHITE, 0.0F}}) {
        const auto bar = [&, color = color, edge = edge](vec2 center, vec2 half_size) {
            list.AddRectFilled(widget::im(at + unit * (center - half_size) - edge),
                               widget::im(at + unit * (center + half_size) + edge), color);
        };
        bar({0, 0}, {1, 1});
        for (const float side : {-9.0F, 9.0F}) {
            bar({side, 0}, {3, 1});
            bar({0, side}, {1, 3});
        }
    }
}

void fill_around(ImDrawList& list, const Area& outer, const Area& inner, ImU32 color = palette::sunken) {
    const auto fill = [&](vec2 min, vec2 max) {
        list.AddRectFilled(widget::im(min), widget::im(max), color);
    };
    fill(outer.min, {outer.max().x, inner.min.y});
    fill({outer.min.x, inner.max().y}, outer.max());
    fill({outer.min.x, inner.min.y}, {inner.min.x, inner.max().y});
    fill({inner.max().x, inner.min.y}, {outer.max().x, inner.max().y});
}

/// Covers what no camera's picture does.
void draw_surround(ImDrawList& list, const WindowState& window) {
    const Layout& layout = window.layout;
    const Area& picture = layout.picture;
    const Area left{picture.min, {layout.observer.max().x - picture.min.x, picture.size.y}};
    const Area right{{left.max().x, picture.min.y}, {picture.max().x - left.max().x, picture.size.y}};
    if (window.comparing) fill_around(list, left, layout.observer);
    if (window.comparing || (window.observing && window.split)) fill_around(list, right, layout.game);
    if (!layout.has_two_pictures && layout.game != layout.picture)
        fill_around(list, layout.picture, layout.game);
}

void draw_status(ImDrawList& list, const UiContext& ui, vec2 corner) {
    const TimeSettings& time = ui.simulation.time();
    const Layout& layout = ui.window.layout;
    const Timeline& timeline = ui.session.timeline();
    // Nothing may cover an example's diagram.
    if (ui.window.comparing || ui.window.example) return;
    if (time.paused && !timeline.seeking()) {
        draw_plate(list, corner, {0, 0}, fmt::format("Paused at tick {}", timeline.now()), palette::warning,
                   layout.picture.size.x);
    } else if (timeline.has_future() && !ui.window.timeline_open) {
        draw_plate(list, corner, {0, 0}, "Playing as recorded", palette::warning, layout.picture.size.x);
    } else if (time.speed != 1) {
        draw_plate(list, corner, {0, 0}, fmt::format("Speed × {:.3g}", time.speed), palette::warning,
                   layout.picture.size.x);
    } else if (timeline.recorded_file() != nullptr && !ui.window.timeline_open) {
        draw_plate(list, corner, {0, 0}, "Recording", palette::bad, layout.picture.size.x);
    }
}

void draw_inset_frame(ImDrawList& list, const WindowState& window) {
    const Layout& layout = window.layout;
    if (window.comparing || !window.observing || !layout.shows_game()) return;
    const float border = 2 * layout.scale;
    fill_around(list, {layout.game.min - border, layout.game.size + 2 * border}, layout.game,
                palette::ground);
    draw_plate(list, layout.game.max() + vec2(0, widget::em(0.35F)), {1, 0}, "Game camera", palette::text,
               layout.game.size.x);
}

void draw_loading(const UiContext& ui, const WindowState::Loading& loading) {
    const Area& picture = ui.window.layout.picture;
    const vec2 size(std::min(widget::em(24), picture.size.x), widget::em(4.4F));
    widget::begin_area(
        "loading", {{std::floor(picture.center().x - size.x / 2), picture.min.y + widget::em(0.75F)}, size},
        ImGuiWindowFlags_NoFocusOnAppearing);
    const float width = widget::free_width() - widget::button_width("Cancel") - widget::em(0.6F);
    ImGui::BeginGroup();
    widget::draw_text(*ImGui::GetWindowDrawList(), widget::cursor(),
                      fmt::format("{}: {}", loading.file, loading.stage), palette::text, width);
    ImGui::Dummy({width, widget::em(1.4F)});
    if (loading.fraction) ImGui::ProgressBar(*loading.fraction, {width, widget::em(0.6F)}, "");
    ImGui::EndGroup();
    ImGui::SameLine(0, widget::em(0.6F));
    if (widget::button("Cancel")) ui.run("cancel");
    ImGui::End();
}

}  // namespace

void draw_picture_marks(const UiContext& ui) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    draw_surround(list, ui.window);
    draw_labels(list, ui);
}

void draw_overlay(const UiContext& ui) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const bool has_buttons =
        ui.window.observing && ui.window.panel_open && !ui.window.comparing && !ui.window.example;
    const float buttons_height = has_buttons ? draw_observer_buttons(ui) : 0;
    draw_status(list, ui, ui.window.layout.picture.min + widget::em(0.55F) + vec2(0, buttons_height));
    draw_inset_frame(list, ui.window);
    draw_notices(list, ui, draw_foot(list, ui.window));
    if (ui.window.aim) draw_crosshair(list, *ui.window.aim);
    if (const auto& work = ui.window.loading ? ui.window.loading : ui.window.preparing)
        draw_loading(ui, *work);
}

}  // namespace diorama
