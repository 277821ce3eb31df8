#include "techniques/plan/drawing.h"

#include <algorithm>
#include <cmath>

#include "techniques/plan/detail/labels.h"

namespace diorama {
namespace {

vec2 rotated(vec2 vector, float angle) {
    return vector * std::cos(angle) + vec2(-vector.y, vector.x) * std::sin(angle);
}

/// Lines that continue each other share one pattern of dashes.
void add_dashed(std::span<const PlanLine> lines, std::vector<PlanLine>& out) {
    constexpr float period = 0.11F;
    constexpr float dash = 0.07F;
    float phase = 0;
    for (const PlanLine& line : lines) {
        const float length = line.length();
        if (!(length > 0 && length < 1000)) continue;
        for (int i = 0; static_cast<float>(i) * period - phase < length; ++i) {
            const float start = static_cast<float>(i) * period - phase;
            if (start + dash > 0)
                out.push_back({line.from + line.direction() * std::max(start, 0.0F),
                               line.from + line.direction() * std::min(start + dash, length)});
        }
        phase = std::fmod(phase + length, period);
    }
}

void add_opening(const PlanOpening& opening, const std::vector<PlanDoor>& doors, PlanDrawing& drawing) {
    const auto shifted = [&](float by) {
        return PlanLine{opening.line.from + opening.line.normal() * by,
                        opening.line.to + opening.line.normal() * by};
    };
    const std::array faces{shifted(-opening.thickness / 2), shifted(opening.thickness / 2)};
    if (opening.is_window) {
        const float glass = std::min(0.015F, opening.thickness / 6);
        std::vector<PlanLine>& lines = drawing.lines(Pen::symbol);
        lines.insert(lines.end(), {faces[0], faces[1], shifted(-glass), shifted(glass)});
    } else if (std::ranges::none_of(doors, [&](const PlanDoor& door) {
                   return opening.contains(door.leaf.middle(), 0.15F);
               })) {
        for (const PlanLine& face : faces) add_dashed(std::array{face}, drawing.lines(Pen::furniture));
    }
}

void add_door(const PlanDoor& door, PlanDrawing& drawing) {
    constexpr int arc_steps = 20;
    constexpr float leaf_thickness = 0.04F;
    const vec2 hinge = door.leaf.from;
    const auto tip_at = [&](int step) {
        return hinge + rotated(door.leaf.to - hinge, door.swing * static_cast<float>(step) / arc_steps);
    };
    for (int step = 0; step < arc_steps; ++step)
        drawing.lines(Pen::furniture).push_back({tip_at(step), tip_at(step + 1)});
    const vec2 tip = tip_at(arc_steps);
    const vec2 back = PlanLine{hinge, tip}.normal() * std::copysign(leaf_thickness, -door.swing);
    std::vector<PlanLine>& lines = drawing.lines(Pen::symbol);
    lines.insert(lines.end(),
                 {{hinge, tip}, {tip, tip + back}, {tip + back, hinge + back}, {hinge + back, hinge}});
}

void add_flight(const PlanFlight& flight, PlanDrawing& drawing) {
    std::vector<PlanLine>& lines = drawing.lines(Pen::symbol);
    const std::vector<PlanLine>& nosings = flight.nosings;
    lines.insert(lines.end(), nosings.begin(), nosings.end());
    PlanLine shaft;
    for (std::size_t i = 1; i < nosings.size(); ++i) {
        shaft = {nosings[i - 1].middle(), nosings[i].middle()};
        lines.insert(lines.end(),
                     {{nosings[i - 1].from, nosings[i].from}, {nosings[i - 1].to, nosings[i].to}, shaft});
    }
    for (const float side : {-0.4F, 0.4F})
        lines.push_back({shaft.to, shaft.to - rotated(shaft.direction(), side) * 0.22F});
}

}  // namespace

float PlanText::width() const {
    float total = 0;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const auto is_among = [&](std::string_view letters) {
            return letters.find(letter) != std::string_view::npos;
        };
        if (byte >= 0x80 && byte < 0xC0) continue;  // The rest of a letter.
        total += byte >= 0xE0 || is_among("mwMW@%")                                      ? 1.0F
                 : is_among(" .,:'iljtf")                                                ? 0.38F
                 : byte > 0xC2 || is_among("&<>=+#") || (letter >= 'A' && letter <= 'Z') ? 0.8F
                                                                                         : 0.64F;
    }
    return total * height;
}

PlanRect PlanText::bounds() const {
    const vec2 along = glm::abs(direction);
    const vec2 half = along * (width() / 2 + 0.15F * height) + vec2(along.y, along.x) * (0.6F * height);
    return {center - half, center + half};
}

PlanDrawing draw_plan(const Plan& plan, const Lettering& lettering) {
    PlanDrawing drawing{plan.walls};
    drawing.lines(Pen::wall) = plan.wall_lines;
    drawing.lines(Pen::furniture) = plan.furniture.lines;
    add_dashed(plan.furniture.overhead, drawing.lines(Pen::furniture));
    for (const PlanOpening& opening : plan.openings) add_opening(opening, plan.doors, drawing);
    for (const PlanDoor& door : plan.doors) add_door(door, drawing);
    for (const PlanFlight& flight : plan.flights) add_flight(flight, drawing);
    planning::add_labels(drawing, plan, lettering);
    return drawing;
}

std::string length_text(double metres) {
    const long long millimetres = std::llround(metres * 1000);
    std::string decimals = std::to_string(1000 + millimetres % 1000).substr(1);
    if (decimals.back() == '0') decimals.pop_back();
    return std::to_string(millimetres / 1000) + '.' + decimals + " m";
}

double round_length(double limit) {
    const double power = std::pow(10.0, std::floor(std::log10(limit)));
    return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

}  // namespace diorama
