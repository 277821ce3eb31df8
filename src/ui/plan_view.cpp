#include "ui/plan_view.h"

#include <algorithm>

#include "ui/widgets.h"

namespace diorama {
namespace {

constexpr ImU32 plan_paper = IM_COL32(255, 255, 255, 205);

ImU32 ink_of(Pen pen) {
    const vec3 color = pen_styles.at(static_cast<std::size_t>(pen)).color;
    return ImColor(color.r, color.g, color.b);
}

/// From the plan, or from the world, to the window's pixels.
class PlanScreen {
public:
    PlanScreen(const WindowState& window, const Pose& frame)
        : area_(window.layout.observer), camera_(window.observer) {
        const Pose to_camera = inverse(camera_.pose) * frame;
        const vec2 flip(scale(), -scale());
        origin_ = of_world(frame.position);
        axes_ = {vec2(to_camera.right()) * flip, vec2(-to_camera.forward()) * flip};
    }

    const Area& area() const { return area_; }
    /// Pixels to a metre.
    float scale() const { return area_.size.y / (2 * camera_.lens.ortho_half_height); }
    vec2 of_plan(vec2 point) const { return origin_ + axes_ * point; }
    vec2 to_plan(vec2 pixel) const { return glm::inverse(axes_) * (pixel - origin_); }
    vec2 of_world(vec3 point) const {
        return area_.center() + vec2(camera_.pose.local_point(point)) * vec2(scale(), -scale());
    }

    void stroke(ImDrawList& list, vec2 from, vec2 to, ImU32 color, float width) const {
        const vec2 low = glm::min(from, to);
        const vec2 high = glm::max(from, to);
        if (high.x < area_.min.x || high.y < area_.min.y || low.x > area_.max().x || low.y > area_.max().y ||
            from == to)
            return;
        // Dear ImGui's lines are half a pixel further on than its fills.
        list.AddLine(widget::im(from - 0.5F), widget::im(to - 0.5F), color, width);
    }

private:
    Area area_;
    Camera camera_;
    vec2 origin_{0};
    glm::mat2 axes_{1};
};

/// Along the room frame, at whole metres and at the tenths or tens that the zoom leaves room for.
void draw_plan_grid(ImDrawList& list, const PlanScreen& screen) {
    const float step = std::pow(10.0F, std::ceil(std::log10(widget::em(0.9F) / screen.scale())));
    PlanRect seen;
    for (const vec2 corner : {vec2(0), vec2(1, 0), vec2(0, 1), vec2(1)})
        seen.add(screen.to_plan(screen.area().min + corner * screen.area().size));
    for (const int axis : {0, 1}) {
        for (auto i = std::llround(seen.min[axis] / step); i <= std::llround(seen.max[axis] / step); ++i) {
            PlanLine line{seen.min, seen.max};
            line.from[axis] = line.to[axis] = static_cast<float>(i) * step;
            screen.stroke(list, glm::floor(screen.of_plan(line.from)) + 0.5F,
                          glm::floor(screen.of_plan(line.to)) + 0.5F,
                          IM_COL32(60, 90, 130, i % 10 == 0 ? 64 : 24), 1);
        }
    }
}

/// The picture shows the wall over them.
void clear_openings(ImDrawList& list, const PlanScreen& screen, const Plan& plan) {
    for (const PlanOpening& opening : plan.openings) {
        const vec2 aside = opening.line.normal() * (opening.thickness / 2 + 1 / screen.scale());
        const auto at = [&](vec2 point) { return widget::im(screen.of_plan(point)); };
        list.AddQuadFilled(at(opening.line.from - aside), at(opening.line.to - aside),
                           at(opening.line.to + aside), at(opening.line.from + aside),
                           IM_COL32(246, 246, 244, 255));
    }
}

void draw_plan_text(ImDrawList& list, const PlanScreen& screen, const PlanText& text) {
    const vec2 center = screen.of_plan(text.center);
    if (!screen.area().contains(center)) return;
    // A font is sharp only at its own size.
    std::optional<SmallText> small_print;
    if (text.height * screen.scale() < 0.85F * widget::em()) small_print.emplace();
    const vec2 size = widget::size_of(text.text);
    const vec2 corner = glm::round(screen.area().center() - size / 2.0F);
    const int first = list.VtxBuffer.Size;
    // It is written in the middle, where nothing clips it, and then moved.
    list.AddRectFilled(widget::im(corner + vec2(-2, 1)), widget::im(corner + size + vec2(2, -1)), plan_paper);
    widget::draw_text(list, corner, text.text, ink_of(text.pen));
    const vec2 along = glm::normalize(screen.of_plan(text.center + text.direction) - center);
    const vec2 down(-along.y, along.x);
    const vec2 origin = glm::round(center - along * size.x / 2.0F - down * size.y / 2.0F);
    for (int i = first; i < list.VtxBuffer.Size; ++i) {
        const vec2 own = widget::from_im(list.VtxBuffer[i].pos) - corner;
        list.VtxBuffer[i].pos = widget::im(origin + along * own.x + down * own.y);
    }
}

void draw_scale_bar(ImDrawList& list, const PlanScreen& screen) {
    constexpr int fields = 10;
    const SmallText small_print;
    const double metres = round_length(widget::em(14) / screen.scale());
    const vec2 bar(static_cast<float>(metres) * screen.scale(), std::round(widget::em(0.35F)));
    const std::string text = fmt::format("{:g} m", metres);
    const vec2 start = glm::round(screen.area().min + vec2(widget::em(1.5F), widget::em(4.2F)));
    const vec2 margin(widget::em(0.6F));
    list.AddRectFilled(widget::im(start - margin),
                       widget::im(start + bar + margin + vec2(margin.x + widget::size_of(text).x, 0)),
                       plan_paper, widget::em(0.3F));
    for (int field = 0; field < fields; field += 2) {
        const vec2 at = start + vec2(bar.x * static_cast<float>(field) / fields, 0);
        list.AddRectFilled(widget::im(at), widget::im(at + vec2(bar.x / fields, bar.y)), ink_of(Pen::wall));
    }
    list.AddRect(widget::im(start), widget::im(start + bar), ink_of(Pen::wall));
    widget::draw_text(list, glm::round(start + vec2(bar.x + margin.x, (bar.y - widget::em()) / 2)), text,
                      ink_of(Pen::wall));
}

/// With a dark edge, since their colours were chosen for a lit room and not for paper.
void draw_editor_lines(ImDrawList& list, const PlanScreen& screen, const WindowState& window) {
    for (const bool edge : {true, false}) {
        for (const DebugLine& line : window.plan_view.lines) {
            if (edge && line.color.a < 0.6F) continue;
            const ImU32 color = edge ? IM_COL32(20, 24, 32, 110)
                                     : ImU32(ImColor(line.color.r, line.color.g, line.color.b, line.color.a));
            screen.stroke(list, screen.of_world(line.from), screen.of_world(line.to), color,
                          (edge ? 3.2F : 1.6F) * window.layout.scale);
        }
    }
}

}  // namespace

void PlanOverlay::draw(const WindowState& window) {
    if (!window.plan || !window.observer.lens.orthographic()) return;
    const PlanScreen screen(window, window.plan_view.frame);
    // Dear ImGui's sizes are those of a line, which is higher than the font's em.
    const float text_height = 0.8F * widget::em() / screen.scale();
    if (plan_ != window.plan_view.plan || text_height_ != text_height) {
        plan_ = window.plan_view.plan;
        text_height_ = text_height;
        drawing_ = plan_ ? draw_plan(*plan_, {text_height}) : PlanDrawing();
    }
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(widget::im(screen.area().min), widget::im(screen.area().max()));
    if (window.furnishing || drawing_.walls.empty()) draw_plan_grid(list, screen);
    if (plan_) clear_openings(list, screen, *plan_);
    // Smoothed edges would show as seams between the pieces of a wall. Its faces are stroked below.
    const ImDrawListFlags flags = std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
    for (const PlanQuad& quad : drawing_.walls) {
        list.AddQuadFilled(widget::im(screen.of_plan(quad[0])), widget::im(screen.of_plan(quad[1])),
                           widget::im(screen.of_plan(quad[2])), widget::im(screen.of_plan(quad[3])),
                           ink_of(Pen::wall));
    }
    list.Flags = flags;
    for (std::size_t pen = 0; pen < pen_styles.size(); ++pen) {
        const float width = std::max(1.0F, pen_styles.at(pen).width * widget::em());
        for (const PlanLine& line : drawing_.strokes.at(pen))
            screen.stroke(list, screen.of_plan(line.from), screen.of_plan(line.to),
                          ink_of(static_cast<Pen>(pen)), width);
    }
    for (const PlanText& text : drawing_.texts) draw_plan_text(list, screen, text);
    draw_editor_lines(list, screen, window);
    draw_scale_bar(list, screen);
    list.PopClipRect();
}

}  // namespace diorama
