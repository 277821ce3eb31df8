#include "formats/plan_svg.h"

#include <algorithm>
#include <iterator>

#include "techniques/plan/drawing.h"

namespace diorama {
namespace {

// In millimetres.
constexpr float sheet_border = 10;
constexpr float sheet_padding = 5;
constexpr float title_block_height = 16;
constexpr float sheet_text_height = 2.5F;

struct Paper {
    std::string_view name;
    vec2 size{0};
    int scale = 0;

    PlanRect drawing_area() const {
        return {vec2(sheet_border), size - vec2(sheet_border, sheet_border + title_block_height)};
    }
};

Paper paper_for(vec2 metres) {
    // A4 is what most printers take, so a room gets 1:50 on it before 1:20 on A3.
    for (int power = 1;; power *= 10) {
        for (const int scale : {20 * power, 50 * power, 100 * power}) {
            for (Paper paper : {Paper{"A4", {297, 210}, scale}, Paper{"A3", {420, 297}, scale}}) {
                for (const bool upright : {metres.y > metres.x, metres.y <= metres.x}) {
                    if (upright != (paper.size.y > paper.size.x)) std::swap(paper.size.x, paper.size.y);
                    const vec2 room = paper.drawing_area().grown(-sheet_padding).size() *
                                      (static_cast<float>(scale) / 1000);
                    if (metres.x <= room.x && metres.y <= room.y && (scale > 20 || paper.name == "A4"))
                        return paper;
                }
            }
        }
    }
}

/// For an element's content. What XML cannot hold becomes U+FFFD.
std::string xml_text(std::string_view text) {
    std::string out;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        const bool is_no_character =
            text.substr(i, 3) == "\xEF\xBF\xBE" || text.substr(i, 3) == "\xEF\xBF\xBF";
        if (is_no_character || static_cast<unsigned char>(letter) < ' ') {
            out += "\xEF\xBF\xBD";
            i += is_no_character ? 2 : 0;
        } else {
            out += letter == '&'   ? "&amp;"
                   : letter == '<' ? "&lt;"
                   : letter == '>' ? "&gt;"
                                   : std::string(1, letter);
        }
    }
    return out;
}

std::string svg_color(Pen pen) {
    const glm::ivec3 color = glm::round(pen_styles.at(static_cast<std::size_t>(pen)).color * 255.0F);
    return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
}

class SheetWriter {
public:
    SheetWriter(const Paper& paper, vec2 center) : paper_(paper), center_(center) {}

    std::string write(const Plan& plan, std::string_view title) {
        const PlanRect area = paper_.drawing_area().grown(-1);
        const vec2 half = area.size() / (2 * millimetres_);
        const PlanDrawing drawing =
            draw_plan(plan, {sheet_text_height / millimetres_, PlanRect{center_ - half, center_ + half}});
        add("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}mm\" height=\"{1}mm\" viewBox=\"0 0 {0} "
            "{1}\" "
            "font-family=\"Inter, Helvetica, Arial, sans-serif\" "
            "xml:space=\"preserve\">\n<title>{2}</title>\n"
            "<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n",
            paper_.size.x, paper_.size.y, xml_text(title));
        for (std::size_t pen = 0; pen < pen_styles.size(); ++pen)
            add_strokes(static_cast<Pen>(pen), drawing.strokes.at(pen));
        add_walls(drawing.walls);
        add("<g id=\"labels\" text-anchor=\"middle\">\n");
        for (const PlanText& text : drawing.texts) add_label(text);
        add("</g>\n");
        add_title_block(plan, title);
        add("</svg>\n");
        return std::move(svg_);
    }

private:
    template <typename... Args>
    void add(fmt::format_string<Args...> format, Args&&... args) {
        fmt::format_to(std::back_inserter(svg_), format, std::forward<Args>(args)...);
    }
    vec2 on_paper(vec2 point) const {
        return paper_.drawing_area().center() + (point - center_) * millimetres_;
    }
    void add_point(char verb, vec2 point) {
        add("{}{:.3f} {:.3f}", verb, on_paper(point).x, on_paper(point).y);
    }

    void add_strokes(Pen pen, const std::vector<PlanLine>& lines) {
        if (lines.empty()) return;
        const PenStyle& style = pen_styles.at(static_cast<std::size_t>(pen));
        add("<path id=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{:.2f}\" stroke-linecap=\"round\" "
            "stroke-linejoin=\"round\" d=\"",
            style.name, svg_color(pen), style.width * sheet_text_height);
        for (std::size_t i = 0; i < lines.size(); ++i) {
            if (i == 0 || lines[i - 1].to != lines[i].from) add_point('M', lines[i].from);
            add_point('L', lines[i].to);
            if (i % 4 == 3) add("\n");
        }
        add("\"/>\n");
    }

    /// One path, so that no seam shows between its pieces.
    void add_walls(const std::vector<PlanQuad>& walls) {
        if (walls.empty()) return;
        add("<path id=\"wall-fill\" fill=\"{}\" d=\"", svg_color(Pen::wall));
        for (const PlanQuad& quad : walls) {
            for (const vec2& corner : quad) add_point(&corner == quad.data() ? 'M' : 'L', corner);
            add("Z\n");
        }
        add("\"/>\n");
    }

    void add_label(const PlanText& text) {
        const float size = text.height * millimetres_;
        const float width = 0.92F * text.width() * millimetres_;
        const vec2 at = on_paper(text.center);
        const float degrees = glm::degrees(std::atan2(text.direction.y, text.direction.x));
        const std::string turn =
            std::abs(degrees) < 0.01F
                ? ""
                : fmt::format(" transform=\"rotate({:.2f} {:.3f} {:.3f})\"", degrees, at.x, at.y);
        add("<rect x=\"{:.3f}\" y=\"{:.3f}\" width=\"{:.2f}\" height=\"{:.2f}\" fill=\"#fff\" "
            "fill-opacity=\"0.8\"{}/>"
            "<text x=\"{:.3f}\" y=\"{:.3f}\" font-size=\"{:.3f}\" fill=\"{}\"{}>{}</text>\n",
            at.x - width / 2, at.y - size / 2, width, size, turn, at.x, at.y + 0.35F * size, size,
            svg_color(text.pen), turn, xml_text(text.text));
    }

    void add_title_block(const Plan& plan, std::string_view title) {
        const PlanRect area = paper_.drawing_area();
        const double bar_metres = round_length(62 / millimetres_);
        const auto bar = static_cast<float>(bar_metres) * millimetres_;
        const vec2 start(area.max.x - 10 - bar, area.max.y + 9);
        const float title_size =
            std::min(4.5F, (start.x - area.min.x - 12) / PlanText{std::string(title), {}, 1}.width());
        add("<g id=\"title-block\" fill=\"{}\" font-size=\"{}\">\n"
            "<path fill=\"none\" stroke=\"#000\" stroke-width=\"0.25\" d=\"M{} {}H{}V{}H{}ZM{} {}H{}\"/>\n",
            svg_color(Pen::symbol), sheet_text_height, area.min.x, area.min.y, area.max.x,
            area.max.y + title_block_height, area.min.x, area.min.x, area.max.y, area.max.x);
        add("<text x=\"{}\" y=\"{}\" font-size=\"{:.3f}\">{}</text>\n", area.min.x + 4, area.max.y + 7,
            title_size, xml_text(title));
        add("<text x=\"{}\" y=\"{}\">Scale 1:{} on {}, printed at actual size.{}</text>\n", area.min.x + 4,
            area.max.y + 12, paper_.scale, paper_.name,
            plan.rooms.empty() ? "" : " Dimensions and areas are between wall faces.");
        add("<g id=\"scale-bar\" text-anchor=\"middle\">\n");
        constexpr int fields = 10;
        for (int field = 0; field < fields; ++field) {
            add("<rect x=\"{:.3f}\" y=\"{}\" width=\"{:.3f}\" height=\"1.5\" fill=\"{}\" stroke=\"#000\" "
                "stroke-width=\"0.13\"/>\n",
                start.x + bar * static_cast<float>(field) / fields, start.y, bar / fields,
                field % 2 == 0 ? "#000" : "#fff");
        }
        for (const float fraction : {0.0F, 0.5F, 1.0F}) {
            add("<text x=\"{:.3f}\" y=\"{}\">{:g}{}</text>\n", start.x + fraction * bar, start.y - 1.5F,
                fraction * bar_metres, fraction == 1 ? " m" : "");
        }
        add("</g>\n</g>\n");
    }

    Paper paper_;
    vec2 center_;
    float millimetres_ = 1000.0F / static_cast<float>(paper_.scale);  ///< Of paper, to a metre.
    std::string svg_;
};

}  // namespace

Result<PlanSheet> lay_out_sheet(const Plan& plan, std::string_view title) {
    const PlanRect bounds = plan.bounds();
    if (bounds.empty()) return fail("the storey has no walls or furniture to draw");
    if (!(glm::length(bounds.size()) < 1e7F)) return fail("the storey is too large to draw");
    const Paper paper = paper_for(bounds.size());
    return PlanSheet{SheetWriter(paper, bounds.center()).write(plan, title), paper.scale, paper.name};
}

}  // namespace diorama
