#include "techniques/plan/detail/labels.h"

#include <algorithm>
#include <cmath>

#include "techniques/plan/detail/segments.h"

namespace diorama::planning {
namespace {

bool crosses_any(const PlanRect& box, std::span<const PlanLine> lines) {
    return std::ranges::any_of(lines, [&](const PlanLine& line) {
        const vec2 half = (line.to - line.from) / 2.0F;
        const vec2 offset = line.middle() - box.center();
        const vec2 reach = box.size() / 2.0F;
        return std::abs(offset.x) < reach.x + std::abs(half.x) &&
               std::abs(offset.y) < reach.y + std::abs(half.y) &&
               std::abs(cross(half, offset)) < reach.x * std::abs(half.y) + reach.y * std::abs(half.x);
    });
}

/// From wall to wall through a point.
std::optional<PlanLine> chord_of(const PlanRoom& room, vec2 through, vec2 direction) {
    double back = -1e9;
    double ahead = 1e9;
    for (const PlanLine& side : room.sides) {
        const double start = cross(direction, side.from - through);
        const double end = cross(direction, side.to - through);
        if ((start > 0) == (end > 0)) continue;
        const double along = glm::mix(glm::dot(side.from - through, direction),
                                      glm::dot(side.to - through, direction), start / (start - end));
        if (along < 0) back = std::max(back, along);
        if (along > 0) ahead = std::min(ahead, along);
    }
    if (ahead - back > 1e8) return std::nullopt;
    return PlanLine{through + direction * static_cast<float>(back),
                    through + direction * static_cast<float>(ahead)};
}

/// The sides that get a dimension. Those that face each other and are alike are one choice.
std::vector<std::vector<PlanLine>> sides_to_measure(const PlanRoom& room) {
    constexpr float shortest = 0.7F;
    constexpr std::size_t most = 10;
    std::vector<std::vector<PlanLine>> groups;
    float all = 0;
    float measured = 0;
    for (const PlanLine& side : room.sides) {
        all += side.length();
        if (side.length() < shortest) continue;
        measured += side.length();
        if (groups.size() > 3 * most) continue;
        const auto group = std::ranges::find_if(groups, [&](const std::vector<PlanLine>& others) {
            const PlanLine& other = others.front();
            return std::abs(glm::dot(other.direction(), side.normal())) < 0.001F &&
                   std::abs(other.length() - side.length()) < 0.0015F &&
                   std::abs(glm::dot(other.middle() - side.middle(), side.direction())) < 0.002F;
        });
        (group == groups.end() ? groups.emplace_back() : *group).push_back(side);
    }
    // A rough or intricate room gets only its width and depth.
    groups.resize(groups.size() > 3 * most || measured < 0.6F * all ? 0 : std::min(groups.size(), most));
    return groups;
}

class Labeller {
public:
    Labeller(PlanDrawing& drawing, const Plan& plan, const Lettering& lettering)
        : drawing_(drawing), walls_(plan.wall_lines), sheet_(lettering.sheet), em_(lettering.text_height) {
        for (const PlanFurniture::Name& name : plan.furniture.names) {
            avoided_.emplace_back(name.bounds, 1);
            avoided_.emplace_back(
                PlanText{name.text, Pen::furniture, name_size * em_, name.bounds.center()}.bounds(), 6);
        }
        for (const PlanDoor& door : plan.doors) {
            PlanRect swept;
            swept.add(door.leaf);
            swept.add(door.leaf.from + door.leaf.normal() * std::copysign(door.leaf.length(), door.swing));
            avoided_.emplace_back(swept, 2);
        }
        for (const PlanFlight& flight : plan.flights) {
            PlanRect treads;
            for (const PlanLine& nosing : flight.nosings) treads.add(nosing);
            avoided_.emplace_back(treads, 2);
        }
        for (const PlanLine& line : plan.furniture.lines) inked_.push_back(line.middle());
        std::ranges::sort(inked_, {}, [](vec2 at) { return at.x; });
    }

    void add_area(const PlanRoom& room) {
        const long long hundredths = std::llround(static_cast<double>(room.area) * 100);
        const std::string text = std::to_string(hundredths / 100) + '.' +
                                 std::to_string(100 + hundredths % 100).substr(1) + " m\xC2\xB2";
        for (const float size : {1.2F, 0.8F}) {
            Choice choice;
            for (const PlanRoom::Spot& spot : room.spots) {
                const PlanText label{text, Pen::symbol, size * em_, spot.at};
                const bool must = sheet_ && size < 1 && room.spots.front().clearance > em_;
                if (!must &&
                    (spot.clearance < 0.6F * label.height || crosses_any(label.bounds(), room.sides)))
                    continue;
                offer(choice, label, 0.6F * (1 - spot.clearance / room.spots.front().clearance));
            }
            if (take(choice)) return;
        }
    }

    void add_dimensions(const PlanRoom& room) {
        const PlanRoom::Spot& middle = room.spots.front();
        if (middle.clearance < 1.3F * em_) return;
        const std::vector<std::vector<PlanLine>> groups = sides_to_measure(room);
        for (std::vector<PlanLine> sides : groups) {
            for (PlanLine& side : sides) {
                const vec2 inward = side.normal() * std::min(0.9F * em_, 0.4F * middle.clearance);
                side = {side.from + inward, side.to + inward};
            }
            add_dimension(sides);
        }
        const PlanLine axis = groups.empty() ? PlanLine{{0, 0}, {1, 0}} : room.sides.front();
        for (const vec2 direction : {axis.direction(), axis.normal()}) {
            const vec2 aside = vec2(-direction.y, direction.x) * (0.45F * middle.clearance);
            const auto chord = chord_of(room, middle.at + aside, direction);
            const auto gives_it = [&](const std::vector<PlanLine>& sides) {
                return std::abs(glm::dot(sides.front().direction(), direction)) > 0.95F &&
                       sides.front().length() > 0.97F * chord->length();
            };
            if (chord && std::ranges::none_of(groups, gives_it)) add_dimension(std::array{*chord});
        }
    }

    /// On whichever of the lines has the best place for the text, which stands on the side of its normal.
    void add_dimension(std::span<const PlanLine> lines) {
        Choice choice;
        for (const PlanLine& line : lines) {
            // Text reads from the bottom or from the right.
            const vec2 along = line.direction();
            const vec2 reading = along.x - 0.02F * along.y > 0 ? along : -along;
            for (const float size : {1.0F, 0.8F}) {
                for (const float at : {0.5F, 0.38F, 0.62F, 0.26F, 0.74F, 0.15F, 0.85F}) {
                    const PlanText label{
                        length_text(line.length()), Pen::dimension, size * em_,
                        glm::mix(line.from, line.to, at) + line.normal() * (0.7F * size * em_), reading};
                    if (label.width() / 2 < std::min(at, 1 - at) * line.length())
                        offer(choice, label, std::abs(at - 0.5F) + 8 * (1 - size), line);
                }
            }
        }
        if (!take(choice)) return;
        const PlanLine& line = choice.line;
        const vec2 tick = (line.direction() + line.normal()) * (0.25F * em_);
        std::vector<PlanLine>& out = drawing_.lines(Pen::dimension);
        out.insert(out.end(), {line, {line.from - tick, line.from + tick}, {line.to - tick, line.to + tick}});
        PlanRect covered;
        covered.add(line);
        if (std::min(covered.size().x, covered.size().y) < em_)
            avoided_.emplace_back(covered.grown(0.1F * em_), 5);
    }

    void add_way(const PlanFlight& flight) {
        const vec2 foot = flight.nosings[0].middle();
        const vec2 onward = glm::normalize(flight.nosings[1].middle() - foot);
        PlanText label{flight.leads_down ? "Down" : "Up", Pen::symbol, name_size * em_};
        if (label.width() > 1.2F * flight.nosings[0].length()) return;
        label.center = foot - onward * label.bounds().size() * 0.55F;
        Choice choice;
        offer(choice, label, 0);
        take(choice);
    }

    void add_name(const PlanFurniture::Name& name) {
        const vec2 extent = name.bounds.size();
        PlanText label{name.text, Pen::furniture, name_size * em_, name.bounds.center()};
        if (sheet_) label.height *= std::min(1.0F, 0.5F * sheet_->size().x / label.width());
        const bool stands = label.width() > extent.x && extent.y > 1.3F * extent.x;
        if (stands) label.direction = {0, -1};
        if (!sheet_ && label.width() > 1.5F * (stands ? extent.y : extent.x)) return;
        // Rings of places around the piece, until one is free: first the nearest, clear of the walls.
        for (const int rings : {sheet_ ? 3 : 1, sheet_ ? 40 : 0}) {
            for (int ring = 0; ring <= rings; ++ring) {
                const int places = std::max(1, 8 * ring);
                for (int place = 0; place < places; ++place) {
                    const float angle =
                        glm::two_pi<float>() * static_cast<float>(place) / static_cast<float>(places);
                    label.center =
                        name.bounds.center() + vec2(std::sin(angle), std::cos(angle)) *
                                                   (1.25F * label.height * static_cast<float>(ring));
                    const PlanRect box = label.bounds();
                    const PlanLine leader{name.bounds.center(),
                                          glm::clamp(name.bounds.center(), box.min, box.max)};
                    PlanRect reach = box;
                    reach.add(leader);
                    if (!is_free(box) || (rings > 0 && rings <= 3 && crosses_any(reach, walls_))) continue;
                    if (box.overlap(name.bounds.grown(0.001F)) == 0)
                        drawing_.lines(Pen::furniture).push_back(leader);
                    take({label});
                    return;
                }
            }
        }
    }

private:
    static constexpr float name_size = 0.85F;

    struct Choice {
        std::optional<PlanText> label;
        float cost = 0;
        PlanLine line;
    };

    bool is_free(const PlanRect& box) const {
        return (!sheet_ || sheet_->contains(box)) &&
               std::ranges::none_of(taken_, [&](const PlanRect& other) { return other.overlap(box) > 0; });
    }

    void offer(Choice& choice, const PlanText& label, float cost, const PlanLine& line = {}) const {
        const PlanRect box = label.bounds();
        if ((choice.label && cost >= choice.cost) || !is_free(box)) return;
        for (const auto& [other, weight] : avoided_) cost += weight * other.overlap(box) / box.overlap(box);
        const auto x_of = [](vec2 at) { return at.x; };
        const auto lines = std::count_if(std::ranges::lower_bound(inked_, box.min.x, {}, x_of),
                                         std::ranges::upper_bound(inked_, box.max.x, {}, x_of),
                                         [&](vec2 at) { return at.y > box.min.y && at.y < box.max.y; });
        cost += std::min(0.2F * static_cast<float>(lines), 1.0F);
        if (!choice.label || cost < choice.cost) choice = {label, cost, line};
    }

    bool take(const Choice& choice) {
        if (!choice.label) return false;
        drawing_.texts.push_back(*choice.label);
        taken_.push_back(choice.label->bounds());
        return true;
    }

    PlanDrawing& drawing_;
    std::span<const PlanLine> walls_;
    std::optional<PlanRect> sheet_;
    float em_ = 0;
    std::vector<PlanRect> taken_;
    std::vector<std::pair<PlanRect, float>> avoided_;  ///< With the cost of covering each.
    std::vector<vec2> inked_;                          ///< The middles of the furniture's lines, by X.
};

}  // namespace

void add_labels(PlanDrawing& drawing, const Plan& plan, const Lettering& lettering) {
    Labeller labeller(drawing, plan, lettering);
    for (const PlanLine& measure : plan.measures) labeller.add_dimension(std::array{measure});
    for (const PlanRoom& room : plan.rooms) labeller.add_area(room);
    for (const PlanRoom& room : plan.rooms) labeller.add_dimensions(room);
    for (const PlanFlight& flight : plan.flights) {
        const auto leads_to_it = [&](const PlanFlight& other) {
            return &other != &flight && other.leads_down == flight.leads_down &&
                   other.nosings.back().distance(flight.nosings.front().middle()) < 0.6F;
        };
        if (std::ranges::none_of(plan.flights, leads_to_it)) labeller.add_way(flight);
    }
    // A small piece has the least room to spare.
    std::vector<PlanFurniture::Name> names = plan.furniture.names;
    std::ranges::stable_sort(
        names, {}, [](const PlanFurniture::Name& name) { return name.bounds.overlap(name.bounds); });
    for (const PlanFurniture::Name& name : names) labeller.add_name(name);
}

}  // namespace diorama::planning
