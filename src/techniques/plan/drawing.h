// Turns a plan into lines and text, with an architect's symbols and dimensions. A screen and a sheet of paper
// show the same drawing; only the size of the text differs, and with it what finds room.
//
//     const PlanDrawing drawing = draw_plan(plan, {.text_height = 0.125F});  // 2.5 mm at 1:50
//     for (const PlanLine& line : drawing.lines(Pen::furniture)) stroke(line.from, line.to);
#pragma once

#include <optional>

#include "techniques/plan/plan.h"

namespace diorama {

/// In the order in which they are drawn.
enum class Pen { furniture, dimension, symbol, wall };

struct PenStyle {
    std::string_view name;
    vec3 color{0};    ///< sRGB.
    float width = 0;  ///< In heights of the text.
};

inline constexpr std::array<PenStyle, 4> pen_styles{{{"furniture", {0.3F, 0.3F, 0.32F}, 0.052F},
                                                     {"dimensions", {0.05F, 0.28F, 0.6F}, 0.052F},
                                                     {"symbols", {0.1F, 0.1F, 0.12F}, 0.072F},
                                                     {"walls", {0.16F, 0.16F, 0.18F}, 0.1F}}};

struct PlanText {
    std::string text;  ///< UTF-8.
    Pen pen = Pen::symbol;
    float height = 0;  ///< The font's size, in metres of the plan.
    vec2 center{0};
    vec2 direction{1, 0};  ///< In which it reads.

    /// At least what it takes in a usual sans-serif font.
    float width() const;
    PlanRect bounds() const;
};

struct PlanDrawing {
    std::vector<PlanQuad> walls;  ///< All wound one way.
    std::array<std::vector<PlanLine>, pen_styles.size()> strokes;
    std::vector<PlanText> texts;  ///< No two overlap.

    std::vector<PlanLine>& lines(Pen pen) { return strokes.at(static_cast<std::size_t>(pen)); }
};

struct Lettering {
    float text_height = 0.125F;  ///< In metres of the plan.
    /// Set for paper, which cannot be zoomed: text stays within it, and a name that finds no room on its
    /// piece is put beside it instead of being left out.
    std::optional<PlanRect> sheet;
};

PlanDrawing draw_plan(const Plan& plan, const Lettering& lettering);

/// Such as "4.20 m", with a third decimal where there are odd millimetres.
std::string length_text(double metres);
/// The largest of 1, 2 or 5 times a power of ten that is at most `limit`: the length for a scale bar.
double round_length(double limit);

}  // namespace diorama
