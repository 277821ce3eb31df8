// Draws the audit's floor plans.
#include <algorithm>
#include <cmath>

#include "sim/audit/audit.h"

namespace diorama {
namespace {

constexpr std::string_view glyph_letters = "0123456789.-=ym";
// One octal digit for each row, from the top.
constexpr std::array<unsigned, glyph_letters.size()> glyph_rows{075557, 026227, 071747, 071717, 055711,
                                                                074717, 074757, 071122, 075757, 075717,
                                                                000002, 000700, 007070, 055716, 007755};

/// Draws on a picture in metres, seen from above: +X to the right, +Z down.
class PlanCanvas {
public:
    using Color = std::array<std::uint8_t, 3>;

    /// The world's `origin` falls on the pixel `corner`. `image` must outlive it.
    PlanCanvas(Image& image, vec2 corner, vec3 origin, float pixels_a_metre)
        : image_(image), corner_(corner), origin_(origin), scale_(pixels_a_metre) {}

    vec2 pixel_of(vec3 point) const {
        return corner_ + vec2(point.x - origin_.x, point.z - origin_.z) * scale_;
    }

    void blend(glm::ivec2 pixel, Color color, float fraction) {
        if (fraction <= 0 || pixel.x < 0 || pixel.y < 0 || pixel.x >= image_.width ||
            pixel.y >= image_.height)
            return;
        const std::size_t first = 4 * (static_cast<std::size_t>(pixel.y) * image_.width + pixel.x);
        for (std::size_t i = 0; i < color.size(); ++i) {
            std::uint8_t& value = image_.rgba[first + i];
            value = static_cast<std::uint8_t>(
                std::lround(glm::mix<float>(value, color[i], std::min(fraction, 1.0F))));
        }
    }

    void fill(vec2 low_pixel, vec2 high_pixel, Color color) {
        const glm::ivec2 low(glm::floor(low_pixel));
        const glm::ivec2 high(glm::ceil(high_pixel));
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) blend({x, y}, color, 1);
        }
    }

    void square(vec3 center, float metres, Color color) {
        fill(pixel_of(center - metres / 2), pixel_of(center + metres / 2), color);
    }

    void disc(vec3 center, float pixels_radius, Color color) {
        const vec2 middle = pixel_of(center);
        const glm::ivec2 low(glm::floor(middle - pixels_radius));
        const glm::ivec2 high(glm::ceil(middle + pixels_radius));
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x)
                blend({x, y}, color, pixels_radius + 0.5F - glm::distance(vec2(x, y) + 0.5F, middle));
        }
    }

    void line(vec3 from, vec3 to, float pixels_wide, Color color) {
        const int dots = 1 + static_cast<int>(glm::distance(pixel_of(from), pixel_of(to)));
        for (int i = 0; i <= dots; ++i)
            disc(glm::mix(from, to, static_cast<float>(i) / static_cast<float>(dots)), pixels_wide / 2,
                 color);
    }

    /// Digits and ". - = y m", about a pixel. Each is 3 by 5 dots.
    void label(vec2 center_pixel, std::string_view text, float dot_pixels, Color color) {
        vec2 at =
            glm::round(center_pixel - vec2(4 * static_cast<float>(text.size()) - 1, 5) * (dot_pixels / 2));
        for (const char letter : text) {
            const std::size_t glyph = glyph_letters.find(letter);
            for (unsigned dot = 0; dot < 15 && glyph != std::string_view::npos; ++dot) {
                const vec2 low = at + vec2(glm::uvec2(dot % 3, dot / 3)) * dot_pixels;
                if (((glyph_rows[glyph] >> (14 - dot)) & 1U) != 0) fill(low, low + dot_pixels, color);
            }
            at.x += 4 * dot_pixels;
        }
    }

private:
    Image& image_;
    vec2 corner_;
    vec3 origin_;
    float scale_;
};

namespace map_color {
constexpr PlanCanvas::Color paper{250, 248, 243};
constexpr PlanCanvas::Color walkable{190, 226, 196};
constexpr PlanCanvas::Color trail{112, 168, 138};
constexpr PlanCanvas::Color furniture{176, 172, 166};
constexpr PlanCanvas::Color wall{48, 48, 56};
constexpr PlanCanvas::Color start{40, 104, 214};
constexpr PlanCanvas::Color trouble{214, 52, 42};
}  // namespace map_color

/// The heights of the floors that have some of the squares, lowest first.
std::vector<float> reached_floors(const World& world, std::span<const vec3> squares) {
    std::vector<float> floors;
    const std::shared_ptr<const RoomSurvey> survey = world.survey();
    for (const Storey& storey : survey ? std::span(survey->storeys) : std::span<const Storey>()) {
        const auto on_it = [&](vec3 square) { return std::abs(square.y - storey.floor_y) < 0.3F; };
        if (std::ranges::any_of(squares, on_it)) floors.push_back(storey.floor_y);
    }
    if (floors.empty()) floors.push_back(world.spawn().feet.y);
    return floors;
}

/// A stair is shared between the floors at its ends.
std::size_t nearest_floor(std::span<const float> floors, vec3 point) {
    const auto apart = [&](float floor) { return std::abs(floor - point.y); };
    return static_cast<std::size_t>(std::ranges::min_element(floors, {}, apart) - floors.begin());
}

/// Where the fixed things cross a height.
void draw_section(PlanCanvas& canvas, const World& world, Aabb slab, float y, float pixels_wide,
                  PlanCanvas::Color color) {
    slab.min.y = slab.max.y = y;
    Surroundings near;
    world.gather(Obb::of(slab), 0.01F, {.fixed_only = true, .through_gates = false}, near);
    for (const Triangle& triangle : near.triangles) {
        std::vector<vec3> ends;
        for (const auto& [from, to] :
             {std::pair{triangle.a, triangle.b}, {triangle.b, triangle.c}, {triangle.c, triangle.a}}) {
            if ((from.y < y) == (to.y < y)) continue;
            ends.push_back(
                glm::clamp(glm::mix(from, to, (y - from.y) / (to.y - from.y)), slab.min, slab.max));
        }
        if (ends.size() == 2) canvas.line(ends[0], ends[1], pixels_wide, color);
    }
}

}  // namespace

Image draw_audit_map(const Audit& audit, const World& world) {
    constexpr float longest_side = 1600;
    constexpr float border = 40;
    const std::vector<vec3> squares = audit.floor().squares();
    const std::vector<float> floors = reached_floors(world, squares);
    const Aabb& limits = audit.limits();

    const int count = static_cast<int>(floors.size());
    const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
    const vec2 panels(columns, std::ceil(static_cast<float>(count) / static_cast<float>(columns)));
    const vec2 metres = glm::max(vec2(limits.size().x, limits.size().z), 1.0F);
    const float scale = std::min(80.0F, longest_side / std::max(panels.x * metres.x, panels.y * metres.y));
    const vec2 panel = glm::ceil(metres * scale) + border;
    const vec2 size = panel * panels + border;

    Image image{static_cast<int>(size.x), static_cast<int>(size.y)};
    image.rgba.assign(std::size_t{4} * image.width * image.height, 255);
    std::vector<PlanCanvas> plans;
    plans.reserve(floors.size());
    for (int i = 0; i < count; ++i)
        plans.emplace_back(image, panel * vec2(glm::ivec2(i % columns, i / columns)) + border, limits.min,
                           scale);
    const auto plan_of = [&](vec3 point) -> PlanCanvas& { return plans[nearest_floor(floors, point)]; };

    plans.front().fill(vec2(0), size, map_color::paper);
    for (const vec3 square : squares)
        plan_of(square).square(square, FloorCover::square_size, map_color::walkable);
    for (const vec3 feet : audit.trail()) plan_of(feet).disc(feet, 1, map_color::trail);
    for (std::size_t i = 0; i < plans.size(); ++i) {
        draw_section(plans[i], world, limits, floors[i] + 0.4F, 1, map_color::furniture);
        draw_section(plans[i], world, limits, floors[i] + 1.3F, 2, map_color::wall);
        const vec2 top = plans[i].pixel_of({limits.center().x, 0, limits.min.z});
        plans[i].label(top - vec2(0, 16), fmt::format("y={:.2f}", std::round(floors[i] * 100) / 100 + 0.0F),
                       3, map_color::wall);
    }
    plan_of(world.spawn().feet).disc(world.spawn().feet, 7, map_color::start);

    const std::vector<TroubleSpot> trouble = audit.report().trouble;
    for (std::size_t rank = trouble.size(); rank > 0; --rank) {
        const vec3 feet = trouble[rank - 1].feet;
        plan_of(feet).disc(feet, 12, map_color::trouble);
        plan_of(feet).label(plan_of(feet).pixel_of(feet), std::to_string(rank), 2, map_color::paper);
    }
    return image;
}

}  // namespace diorama
