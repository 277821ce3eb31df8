#include "ui/parameter_rows.h"

#include <algorithm>

#include "ui/widgets.h"

namespace diorama {
namespace {

std::string_view group_of(const Parameter& parameter, bool titled) {
    const std::string_view group = parameter.key().substr(0, parameter.key().rfind('.'));
    if (!titled) return group;
    if (!parameter.group.empty()) return parameter.group;
    const std::size_t dot = group.find('.');
    return dot == std::string_view::npos ? "" : group.substr(dot + 1);
}

/// A printf format for Dear ImGui, with the unit as plain text.
std::string slider_format(std::string number, std::string_view unit) {
    if (unit == "1/s") unit = "/s";
    if (!unit.empty() && unit != "°" && unit != "×") number += ' ';
    for (const char letter : unit) number.append(letter == '%' ? 2 : 1, letter);
    need_letters(unit);
    return number;
}

/// A bar that fills behind the figure, where Dear ImGui's own knob would cover its digits.
template <typename Slider>
bool with_bar(float fraction, const Slider& slider) {
    const vec2 at = widget::cursor();
    widget::draw_bar({at, {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()}}, fraction, palette::filled);
    for (const ImGuiCol role : {ImGuiCol_FrameBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}) {
        ImGui::PushStyleColor(role, IM_COL32_BLACK_TRANS);
    }
    for (const ImGuiCol role : {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}) {
        ImGui::PushStyleColor(role, IM_COL32(255, 255, 255, 18));
    }
    ImGui::PushStyleVar(ImGuiStyleVar_GrabMinSize, 1);
    const bool edited = slider();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(5);
    return edited;
}

bool edit_number(const Parameter& parameter, float& value) {
    const auto min = static_cast<float>(parameter.declared.min);
    const auto max = static_cast<float>(parameter.declared.max);
    const float usual = std::abs(parameter.initial.x);
    const bool is_whole = usual >= 20 || (usual == 0 && max >= 90);
    const int decimals = max <= 0.5F || (usual > 0 && usual < 0.05F) ? 3 : is_whole ? 0 : 2;
    ImGuiSliderFlags flags = ImGuiSliderFlags_AlwaysClamp;
    float fraction = (value - min) / (max - min);
    // Otherwise all the useful values would lie within a few pixels.
    if (min >= 0 && usual > 0 && max > 8 * usual) {
        flags |= ImGuiSliderFlags_Logarithmic;
        const float least = std::max(min, std::pow(0.1F, static_cast<float>(decimals)));
        fraction = std::log(std::max(value, least) / least) / std::log(max / least);
    }
    const std::string format = slider_format(fmt::format("%.{}f", decimals), parameter.unit);
    return with_bar(fraction,
                    [&] { return ImGui::SliderFloat("##value", &value, min, max, format.c_str(), flags); });
}

bool edit_integer(const Parameter& parameter, float& value) {
    const auto min = static_cast<int>(parameter.declared.min);
    const auto max = static_cast<int>(parameter.declared.max);
    int whole = static_cast<int>(value);
    const std::string format = slider_format("%d", parameter.unit);
    const bool edited = with_bar(static_cast<float>(whole - min) / static_cast<float>(max - min), [&] {
        return ImGui::SliderInt("##value", &whole, min, max, format.c_str(), ImGuiSliderFlags_AlwaysClamp);
    });
    value = static_cast<float>(whole);
    return edited;
}

bool edit_choice(const Parameter& parameter, float& value) {
    const vec2 at = widget::cursor();
    const float height = ImGui::GetFrameHeight();
    const vec2 chevron = at + vec2(ImGui::CalcItemWidth() - height / 2, height / 2);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    bool edited = false;
    if (ImGui::BeginCombo("##value", parameter.text_of(vec3(value)).c_str(), ImGuiComboFlags_NoArrowButton)) {
        for (std::size_t i = 0; i < parameter.declared.choices.size(); ++i) {
            const auto index = static_cast<float>(i);
            if (ImGui::Selectable(parameter.text_of(vec3(index)).c_str(), index == value)) {
                value = index;
                edited = true;
            }
        }
        widget::close_popup_on_escape();
        ImGui::EndCombo();
    }
    widget::draw_chevron(list, chevron, true);
    return edited;
}

bool edit_value(const Parameter& parameter, vec3& value) {
    switch (parameter.declared.type) {
        case Argument::Type::toggle: {
            const bool clicked = widget::toggle(value.x != 0);
            if (clicked) value.x = 1 - value.x;
            return clicked;
        }
        case Argument::Type::choice:
            return edit_choice(parameter, value.x);
        case Argument::Type::integer:
            return edit_integer(parameter, value.x);
        case Argument::Type::vector:
            return ImGui::ColorEdit3("##value", &value.x,
                                     ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip);
        default:
            return edit_number(parameter, value.x);
    }
}

/// An arrow that turns back on itself.
bool reset_button(float width) {
    const vec2 size(width, ImGui::GetFrameHeight());
    const vec2 center = widget::cursor() + size * 0.5F;
    const bool clicked = ImGui::InvisibleButton("reset", widget::im(size));
    const ImU32 color = ImGui::IsItemHovered() ? palette::text : palette::accent;
    const float radius = ImGui::GetFontSize() * 0.3F;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PathArcTo(widget::im(center), radius, -2.4F, 2.6F);
    any_imgui::stroke_path(list, color, radius * 0.3F);
    const auto corner = [&](float x, float y) { return widget::im(center + radius * vec2(x, y)); };
    list.AddTriangleFilled(corner(-1.25F, -1.3F), corner(-0.1F, -0.15F), corner(-1.25F, -0.15F), color);
    return clicked;
}

/// The tooltip of the last item.
void explain(const Parameter& parameter, bool overridden) {
    if (!ImGui::IsItemHovered()) return;
    const Argument& declared = parameter.declared;
    std::string text = fmt::format("{}\n\n{}. Default: {}{}", parameter.help, parameter.key(),
                                   parameter.text_of(parameter.initial),
                                   parameter.unit.empty() ? "" : fmt::format(" ({})", parameter.unit));
    if (declared.type == Argument::Type::number || declared.type == Argument::Type::integer) {
        text += fmt::format("\nFrom {:g} to {:g}. Ctrl+click to type a value.", declared.min, declared.max);
    }
    text += parameter.owner ? fmt::format("\nIn C++: {}::{}", parameter.owner->type, parameter.member)
                            : "\nThe sandbox's own: no struct of the library has it.";
    widget::tooltip(overridden ? text + "\n\nThe zone that the character is in has a value of its own."
                               : text);
}

void draw_parameter(const UiContext& ui, const Parameter& parameter, bool overridden) {
    const std::string_view key = parameter.key();
    const std::string usual = parameter.text_of(parameter.initial);
    const float left = ImGui::GetCursorPosX();
    const float width = widget::free_width();
    const float label_width = std::floor(width * 0.48F);
    const float reset_width = widget::em(1.1F);
    const vec2 at = widget::cursor();
    widget::push_id(key);

    ImGui::Dummy({label_width, ImGui::GetFrameHeight()});
    widget::draw_text(*ImGui::GetWindowDrawList(), at + vec2(0, ImGui::GetStyle().FramePadding.y),
                      widget::as_label(key.substr(key.rfind('.') + 1)) + (overridden ? " (zone)" : ""),
                      overridden            ? palette::warning
                      : parameter.changed() ? palette::accent
                                            : palette::text,
                      label_width - widget::em(0.2F));
    explain(parameter, overridden);

    ImGui::SameLine(left + label_width);
    ImGui::SetNextItemWidth(width - label_width - reset_width);
    vec3 value = parameter.get();
    if (edit_value(parameter, value)) ui.run("set {} {}", key, parameter.text_of(value));
    name_control(key);
    explain(parameter, overridden);

    if (parameter.changed()) {
        ImGui::SameLine(left + width - reset_width + widget::em(0.1F));
        if (reset_button(reset_width)) ui.run("set {} {}", key, usual);
        name_control(fmt::format("reset {}", key));
        widget::tooltip("Back to " + usual);
    }
    ImGui::PopID();
}

}  // namespace

void draw_parameters(const UiContext& ui, std::span<const Parameter> parameters, const ParameterList& list) {
    std::vector<const Parameter*> shown;
    std::vector<std::string_view> groups{""};
    for (const Parameter& parameter : parameters) {
        const bool found = widget::matches(parameter.key(), list.search) ||
                           widget::matches(parameter.help, list.search) ||
                           widget::matches(widget::as_label(parameter.key()), list.search);
        if (!found || (list.changed_only && !parameter.changed())) continue;
        shown.push_back(&parameter);
        const std::string_view group = group_of(parameter, list.titled);
        if (std::find(groups.begin(), groups.end(), group) == groups.end()) groups.push_back(group);
    }
    if (shown.empty()) {
        widget::text(list.search.empty() ? "Every parameter is at its default." : "No parameter matches.",
                     palette::dim);
    }
    for (const std::string_view group : groups) {
        const bool folds =
            list.titled && !group.empty() &&
            std::ranges::any_of(shown, [&](const Parameter* each) { return each->group == group; });
        if (folds && !widget::fold(group, false)) continue;
        if (!folds && !group.empty()) widget::heading(widget::as_label(group));
        for (const Parameter* parameter : shown) {
            if (group_of(*parameter, list.titled) != group) continue;
            draw_parameter(ui, *parameter,
                           std::ranges::find(list.overridden, parameter->key()) != list.overridden.end());
        }
    }
}

}  // namespace diorama
