#include "ui/timeline_bar.h"

#include <algorithm>

#include "formats/text_file.h"
#include "ui/widgets.h"

namespace diorama {
namespace {

std::string clock_text(std::int64_t ticks, bool with_tenths) {
    const std::int64_t seconds = ticks / ticks_per_second;
    const std::string whole = fmt::format("{}:{:02}", seconds / 60, seconds % 60);
    return with_tenths ? fmt::format("{}.{}", whole, ticks % ticks_per_second * 10 / ticks_per_second)
                       : whole;
}

std::int64_t shown_tick(const UiContext& ui) {
    const Timeline& timeline = ui.session.timeline();
    return ui.window.comparing ? ui.window.comparing->now : timeline.seeking().value_or(timeline.now());
}

/// Gives the tick under the pointer.
std::optional<std::int64_t> draw_track(const UiContext& ui) {
    const Timeline& timeline = ui.session.timeline();
    const float knob = widget::em(0.4F);
    const Area area{widget::cursor(), {widget::free_width(), widget::em(1.1F)}};
    ImGui::InvisibleButton("track", widget::im(glm::max(area.size, 1.0F)));
    name_control("track");
    const double width = std::max(area.size.x - 2 * knob, 1.0F);
    const auto length = static_cast<double>(std::max<std::int64_t>(timeline.length(), 1));
    const auto x_of = [&](std::int64_t tick) {
        return area.min.x + knob + static_cast<float>(width * static_cast<double>(tick) / length);
    };
    const std::int64_t pointed =
        std::llround(length * std::clamp((ImGui::GetIO().MousePos.x - area.min.x - knob) / width, 0.0, 1.0));
    if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0))
        ui.run("scrub {}", pointed);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float y = area.center().y;
    const auto band = [&](TickRange range, float half_height, ImU32 color) {
        const float left = x_of(range.from);
        list.AddRectFilled({left, y - half_height}, {std::max(x_of(range.to), left + 1), y + half_height},
                           color);
    };
    if (ui.window.comparing) band(ui.window.comparing->span, area.size.y / 2, palette::filled);
    band({0, timeline.length()}, widget::em(0.125F), palette::hovered);
    // During a seek, this band shows the progress.
    if (!ui.window.comparing) band({0, timeline.now()}, widget::em(0.125F), palette::selected_hovered);
    for (const TickRange& walk : ui.window.walks) band(walk, widget::em(0.25F), palette::dim);
    list.AddCircleFilled({x_of(shown_tick(ui)), y}, knob, palette::accent);
    return ImGui::IsItemHovered() ? std::optional(pointed) : std::nullopt;
}

std::string timeline_status(const UiContext& ui, std::optional<std::int64_t> pointed) {
    const Timeline& timeline = ui.session.timeline();
    if (const auto target = timeline.seeking())
        return *target - timeline.now() <= ticks_per_second
                   ? "Seeking…"
                   : fmt::format("Seeking, {} s to play", (*target - timeline.now()) / ticks_per_second);
    if (pointed) return fmt::format("To {}, tick {}", clock_text(*pointed, true), *pointed);
    if (ui.window.comparing) return ui.window.comparing->rewinding ? "Going back to the start…" : "Looping";
    if (const std::filesystem::path* file = timeline.recorded_file()) return path_text(file->filename());
    if (!timeline.has_future()) return "Live";
    return timeline.retuned() ? "Retuned" : "As recorded";
}

void draw_record_button(const UiContext& ui, float width) {
    const bool recording = ui.session.timeline().recorded_file() != nullptr;
    if (widget::button(recording ? "Stop" : "Record…", false, width))
        ui.run("{}", recording ? "record off" : "browse record");
    widget::tooltip(recording
                        ? "Ends the recording."
                        : "Writes this run to a file, from its start and for as long as you go on. Drop "
                          "the file on the window to replay it.");
    if (!recording) return;
    const vec2 corner = widget::from_im(ImGui::GetItemRectMin());
    ImGui::GetWindowDrawList()->AddCircleFilled(
        widget::im(corner + vec2(widget::em(0.8F), ImGui::GetFrameHeight() / 2)), widget::em(0.27F),
        palette::bad);
}

void draw_timeline_buttons(const UiContext& ui, const std::string& status) {
    const Timeline& timeline = ui.session.timeline();
    const bool paused = ui.simulation.time().paused;
    const bool can_take_over = timeline.has_future() && !ui.window.comparing;
    const float width = widget::button_width("Take over");
    const float buttons_at = ImGui::GetCursorPosX() + widget::free_width() + ImGui::GetStyle().ItemSpacing.x -
                             (can_take_over ? 3 : 2) * (width + ImGui::GetStyle().ItemSpacing.x);
    if (widget::button(paused ? "Play" : "Pause", false, widget::button_width("Pause"))) ui.run("pause");
    ImGui::SameLine(0, widget::em(0.7F));

    const bool exact = paused || timeline.has_future() || ui.window.comparing;
    const vec2 at = widget::cursor() + vec2(0, ImGui::GetStyle().FramePadding.y);
    const float room = buttons_at - ImGui::GetCursorPosX() - widget::em(0.5F);
    const float clock_width = widget::size_of("00:00.0 / 00:00.0").x;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    widget::draw_text(list, at,
                      clock_text(shown_tick(ui), exact) + " / " + clock_text(timeline.length(), exact),
                      palette::text, room);
    if (room > clock_width + widget::em(2))
        widget::draw_text(list, at + vec2(clock_width, 0), status, palette::dim, room - clock_width);

    ImGui::SameLine(buttons_at);
    if (can_take_over) {
        if (widget::button("Take over", false, width)) ui.run("take_over");
        widget::tooltip(
            "Drops what lies ahead. A changed parameter keeps it, and plays it under the new value.");
        ImGui::SameLine();
    }
    if (widget::button("Compare", ui.window.comparing.has_value(), width)) ui.run("compare_cameras");
    widget::tooltip(
        "Two follow cameras side by side: on your last walk, or from the moment that you go back to.");
    ImGui::SameLine();
    draw_record_button(ui, width);
}

}  // namespace

void draw_timeline_bar(const UiContext& ui) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {widget::em(0.625F), widget::em(0.375F)});
    widget::begin_area("timeline", ui.window.layout.timeline,
                       ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    const std::optional<std::int64_t> pointed = draw_track(ui);
    draw_timeline_buttons(ui, timeline_status(ui, pointed));
    ImGui::End();
}

}  // namespace diorama
