// Converts a floor plan to lines and text, with architectural symbols and dimensions. Screen and paper use
// the same drawing. Only the text size differs, which affects how many labels fit.
//
//     const PlanDrawing drawing = draw_plan(plan, {.text_height = 0.125F});  // 2.5 mm at 1:50
//     for (const PlanLine& line : drawing.lines(Pen::furniture)) stroke(line.from, line.to);
#pragma once

#include <optional>

#include "techniques/plan/plan.h"

namespace diorama {

/// The layers, in drawing order.
enum class Pen { furniture, dimension, symbol, wall };

struct PenStyle {
    std::string_view name;
    vec3 color{0};    ///< sRGB.
    float width = 0;  ///< Line width, as a multiple of the text height.
};

inline constexpr std::array<PenStyle, 4> pen_styles{{{"furniture", {0.3F, 0.3F, 0.32F}, 0.052F},
                                                     {"dimensions", {0.05F, 0.28F, 0.6F}, 0.052F},
                                                     {"symbols", {0.1F, 0.1F, 0.12F}, 0.072F},
                                                     {"walls", {0.16F, 0.16F, 0.18F}, 0.1F}}};

struct PlanText {
    std::string text;  ///< UTF-8.
    Pen pen = Pen::symbol;
    float height = 0;  ///< The font size, in metres on the plan.
    vec2 center{0};
    vec2 direction{1, 0};  ///< The reading direction.

    /// An upper estimate of the text's width in a typical sans-serif font.
    float width() const;
    PlanRect bounds() const;
};

struct PlanDrawing {
    std::vector<PlanQuad> walls;  ///< All have the same winding.
    std::array<std::vector<PlanLine>, pen_styles.size()> strokes;
    std::vector<PlanText> texts;  ///< No two overlap.

    std::vector<PlanLine>& lines(Pen pen) { return strokes.at(static_cast<std::size_t>(pen)); }
};

struct Lettering {
    float text_height = 0.125F;  ///< In metres on the plan.
    /// Set this for paper, which cannot be zoomed. Text then stays within the sheet, and a name that does not
    /// fit on its furniture is placed beside it instead of being omitted.
    std::optional<PlanRect> sheet;
};

PlanDrawing draw_plan(const Plan& plan, const Lettering& lettering);

/// Formats a length, such as "4.20 m". Adds a third decimal if the length is not whole centimetres.
std::string length_text(double metres);
/// The largest of 1, 2 or 5 times a power of ten that is at most `limit`: the length for a scale bar.
double round_length(double limit);

}  // namespace diorama
