#include "techniques/plan/detail/flights.h"

#include <algorithm>

#include "techniques/plan/detail/segments.h"

namespace diorama::planning {
namespace {

using Nosings = std::vector<const SharpEdge*>;

constexpr float highest_riser = 0.31F;

class StepSearch {
public:
    explicit StepSearch(Nosings edges)
        : edges_(std::move(edges)), middles_(middles_of(edges_)), grid_(middles_) {
        // The back of a tread, and its underside, have another edge right above them.
        for (std::size_t index = 0; index < edges_.size(); ++index) {
            taken_.push_back(
                std::ranges::any_of(grid_.around(middles_[index].from, 0.07), [&](std::size_t other) {
                    return other > index && rise(index, other) <= highest_riser && alike(index, other);
                }));
        }
    }

    /// Each from its foot up.
    std::vector<Nosings> flights() {
        std::vector<Nosings> found;
        for (std::size_t first = 0; first < edges_.size(); ++first) {
            if (taken_[first]) continue;
            std::vector<std::size_t> best;
            for (const std::size_t second : steps_from(first)) {
                std::vector<std::size_t> chain{first, second};
                while (climb(chain)) {
                }
                if (chain.size() > best.size()) best = std::move(chain);
            }
            if (best.size() < 3) continue;
            found.emplace_back();
            for (const std::size_t index : best) {
                taken_[index] = true;
                found.back().push_back(edges_[index]);
            }
        }
        return found;
    }

private:
    static std::vector<PlanSegment> middles_of(const Nosings& edges) {
        std::vector<PlanSegment> middles;
        for (const SharpEdge* edge : edges) middles.push_back({edge->line().middle(), edge->line().middle()});
        return middles;
    }
    float rise(std::size_t from, std::size_t to) const { return edges_[to]->from.y - edges_[from]->from.y; }
    vec2 going(std::size_t from, std::size_t to) const { return middles_[to].from - middles_[from].from; }
    bool alike(std::size_t one, std::size_t other) const {
        const PlanLine a = edges_[one]->line();
        const PlanLine b = edges_[other]->line();
        return std::abs(glm::dot(a.direction(), b.direction())) > 0.8F && a.length() < 1.6F * b.length() &&
               b.length() < 1.6F * a.length();
    }
    std::vector<std::size_t> steps_from(std::size_t from) const {
        std::vector<std::size_t> steps = grid_.around(middles_[from].from, 0.65);
        std::erase_if(steps, [&](std::size_t to) {
            const float onward = std::abs(glm::dot(going(from, to), edges_[from]->line().normal()));
            return taken_[to] || rise(from, to) < 0.09F || rise(from, to) > highest_riser || onward < 0.13F ||
                   onward < 0.8F * glm::length(going(from, to)) || !alike(from, to);
        });
        return steps;
    }
    bool climb(std::vector<std::size_t>& chain) const {
        const std::size_t last = chain.back();
        const std::size_t before = chain[chain.size() - 2];
        for (const std::size_t next : steps_from(last)) {
            if (std::abs(rise(last, next) - rise(before, last)) > 0.03F ||
                glm::distance(going(last, next), going(before, last)) >
                    0.7F * glm::length(going(before, last)))
                continue;
            chain.push_back(next);
            return true;
        }
        return false;
    }

    Nosings edges_;  ///< Lowest first.
    std::vector<PlanSegment> middles_;
    SegmentGrid grid_;
    std::vector<bool> taken_;
};

PlanRect bounds_of(const PlanFlight& flight) {
    PlanRect bounds;
    for (const PlanLine& nosing : flight.nosings) bounds.add(nosing);
    return bounds;
}

/// Adds the far edge of the top tread, unless that is a landing or the floor above.
void add_head(Nosings& flight, const Nosings& edges) {
    const SharpEdge& top = *flight.back();
    const vec2 going = top.line().middle() - flight[flight.size() - 2]->line().middle();
    const auto head = std::ranges::find_if(edges, [&](const SharpEdge* edge) {
        const PlanLine line = edge->line();
        return std::abs(edge->from.y - top.from.y) < 0.002F &&
               std::abs(glm::dot(line.direction(), top.line().direction())) > 0.8F &&
               std::abs(line.length() - top.line().length()) < 0.1F &&
               glm::distance(line.middle() - top.line().middle(), going) < 0.35F * glm::length(going);
    });
    if (head != edges.end()) flight.push_back(*head);
}

PlanFlight flight_of(const Nosings& edges, bool leads_down) {
    PlanFlight flight{.leads_down = leads_down};
    for (const SharpEdge* edge : edges) {
        PlanLine line = edge->line();
        if (!flight.nosings.empty() && glm::dot(line.direction(), flight.nosings.back().direction()) < 0)
            std::swap(line.from, line.to);
        flight.nosings.push_back(line);
    }
    if (leads_down) std::ranges::reverse(flight.nosings);
    return flight;
}

/// Whether it rises with the flight, as its steps, strings and rails do. A wall beside it is tall at its
/// foot.
bool rises_with(const Soup& soup, const SoupPiece& piece, const Nosings& flight) {
    constexpr float tallest_rail = 1.7F;
    return std::ranges::all_of(piece.triangles, [&](std::uint32_t index) {
        const Triangle& triangle = soup.triangles[index];
        return std::ranges::all_of(std::array{triangle.a, triangle.b, triangle.c}, [&](vec3 corner) {
            const auto distance = [&](const SharpEdge* edge) {
                return edge->line().distance(in_plan(corner));
            };
            const SharpEdge* nearest = *std::ranges::min_element(flight, {}, distance);
            return distance(nearest) < 1.6F && corner.y < nearest->from.y + tallest_rail;
        });
    });
}

}  // namespace

std::vector<PlanFlight> find_flights(Soup& soup, const FloorMap& floor, const PlanStorey& storey) {
    Nosings upward;
    Nosings downward;
    for (const SharpEdge& edge : soup.edges) {
        const PlanLine line = edge.line();
        if (!edge.is_rim || line.length() < 0.5F) continue;
        const vec2 aside = line.normal() * 0.1F;
        const bool is_covered =
            floor.is_level(line.middle() + aside) && floor.is_level(line.middle() - aside);
        if (edge.from.y > storey.floor_y + 0.05F) {
            upward.push_back(&edge);
        } else if (!is_covered) {
            downward.push_back(&edge);
        }
    }
    std::vector<PlanFlight> flights;
    Nosings climbed;
    for (Nosings* edges : {&upward, &downward}) {
        std::ranges::stable_sort(*edges, {}, [](const SharpEdge* edge) { return edge->from.y; });
        for (Nosings& found : StepSearch(*edges).flights()) {
            // Three edges in a row may be chance, unless they begin at the floor.
            const float start_y = (edges == &upward ? found.front() : found.back())->from.y;
            if (start_y > storey.ceiling_y - 0.3F ||
                (found.size() < 4 && std::abs(start_y - storey.floor_y) > highest_riser))
                continue;
            if (edges == &upward) add_head(found, upward);
            const PlanFlight flight = flight_of(found, edges == &downward);
            const vec2 middle = flight.nosings[flight.nosings.size() / 2].middle();
            const auto hides_it = [&](const PlanFlight& other) {
                return std::ranges::any_of(
                    other.nosings, [&](const PlanLine& line) { return line.distance(middle) < 0.3F; });
            };
            if (std::ranges::any_of(flights, hides_it)) continue;
            flights.push_back(flight);
            if (!flight.leads_down) climbed.insert(climbed.end(), found.begin(), found.end());
        }
    }
    PlanRect reach;
    for (const PlanFlight& flight : flights)
        reach.add(PlanLine{bounds_of(flight).min, bounds_of(flight).max});
    // A wall that stands by the head of a flight is low beside it too, but has a level top and no step.
    std::vector<bool> stays(soup.pieces.size());
    for (const SharpEdge& edge : soup.edges) {
        if (edge.line().length() > 0.3F &&
            std::min(edge.from.y, edge.to.y) > soup.pieces[edge.piece].bounds.max.y - 0.01F)
            stays[edge.piece] = true;
    }
    for (const SharpEdge* nosing : climbed) stays[nosing->piece] = false;
    for (std::size_t index = 0; index < soup.pieces.size() && !climbed.empty(); ++index) {
        SoupPiece& piece = soup.pieces[index];
        if (piece.is_wall && !stays[index] && reach.grown(1.6F).contains(in_plan(piece.bounds)) &&
            rises_with(soup, piece, climbed))
            piece.is_wall = false;
    }
    return flights;
}

}  // namespace diorama::planning
