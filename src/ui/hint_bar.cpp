#include "ui/hint_bar.h"

namespace diorama {
namespace {

float hint_width(const WindowState::Hint& hint) {
    return widget::key_cap_size(hint.keys).x + widget::em(0.35F) + widget::size_of(hint.help).x;
}

struct HintLine {
    std::span<const WindowState::Hint> hints;
    float width = 0;
};

std::vector<HintLine> wrap_hints(std::span<const WindowState::Hint> hints, float gap, float room) {
    std::vector<HintLine> lines;
    for (const WindowState::Hint& hint : hints) {
        const float width = hint_width(hint);
        if (lines.empty() || lines.back().width + gap + width > room) {
            lines.push_back({{&hint, 1}, width});
        } else {
            HintLine& line = lines.back();
            line = {{line.hints.data(), line.hints.size() + 1}, line.width + gap + width};
        }
    }
    return lines;
}

}  // namespace

Area draw_hints(ImDrawList& list, const Area& picture, std::span<const WindowState::Hint> hints,
                bool at_top) {
    const SmallText small_print;
    const float gap = widget::em(0.9F);
    const float padding = widget::em(0.3F);
    float room = picture.size.x - widget::em(2);
    std::vector<HintLine> lines = wrap_hints(hints, gap, room);
    // Lines of about one length look calmer than a full one over a stub.
    while (lines.size() > 1 && (room -= widget::em(3)) > 0) {
        std::vector<HintLine> narrower = wrap_hints(hints, gap, room);
        if (narrower.size() > lines.size()) break;
        lines = std::move(narrower);
    }

    const float line_height = widget::em(1.25F) + padding;
    const float height = padding + line_height * static_cast<float>(lines.size());
    const float taken = height + widget::em(0.5F);
    if (lines.empty() || taken > picture.size.y / 2) return picture;
    const float top = at_top ? picture.min.y + taken - height : picture.max().y - taken;
    float width = 0;
    for (const HintLine& line : lines) width = std::max(width, line.width);
    const float reach = width / 2 + 2 * padding;
    list.AddRectFilled({picture.center().x - reach, top}, {picture.center().x + reach, top + height},
                       palette::glass, widget::em(0.5F));
    float y = top + padding;
    for (const HintLine& line : lines) {
        float x = std::floor(picture.center().x - line.width / 2);
        for (const WindowState::Hint& hint : line.hints) {
            widget::draw_key_cap(list, {x, y}, hint.keys);
            x += hint_width(hint);
            widget::draw_text(list, {x - widget::size_of(hint.help).x, y + widget::em(0.12F)}, hint.help,
                              IM_COL32(196, 202, 212, 255));
            x += gap;
        }
        y += line_height;
    }
    return {picture.min + vec2(0, at_top ? taken : 0), picture.size - vec2(0, taken)};
}

}  // namespace diorama
