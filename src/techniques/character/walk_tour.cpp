#include "techniques/character/walk_tour.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace diorama {
namespace {

constexpr int visit_reach_steps = 4;
constexpr float arrival_distance = 0.35F;
constexpr float arrival_height = 0.25F;
constexpr float retrace_after_seconds = 1;
constexpr float give_up_after_seconds = 3;

/// Without the rounding that a gate and its reverse leave.
SpaceMap without_rounding(const SpaceMap& map, vec3 around) {
    const bool is_none = glm::distance(map.point(around), around) < 0.01F &&
                         std::abs(map.rotation.w) > 0.9999F && std::abs(map.scale - 1) < 0.01F;
    return is_none ? SpaceMap() : map;
}

}  // namespace

WalkTour::WalkTour(const WalkMap& map, unsigned seed)
    : map_(map), random_(seed), visited_(map.places.size()), queued_(map.places.size()) {
    start_again();
}

void WalkTour::start_again() {
    for (std::size_t i = 0; i < visited_.size(); ++i) visited_[i] = map_.places[i].repeats;
    visited_count_ = repeats_ = static_cast<std::size_t>(std::count(visited_.begin(), visited_.end(), true));
}

float WalkTour::fraction_visited() const {
    if (visited_.size() == repeats_) return 1;
    return static_cast<float>(visited_count_ - repeats_) / static_cast<float>(visited_.size() - repeats_);
}

void WalkTour::note_crossing(const SpaceMap& map) {
    map_from_last_ = without_rounding(map * map_from_last_, map_.places[last_].feet);
    struggled_in_ = {};
}

SpaceMap WalkTour::map_from_next() const {
    const auto crossed = map_.crossings.find({last_, ahead_.front()});
    if (crossed == map_.crossings.end()) return map_from_last_;
    return without_rounding(map_from_last_ * inverse(crossed->second), map_.places[ahead_.front()].feet);
}

std::vector<WalkTour::Reached> WalkTour::spread(int start,
                                                const std::function<bool(const Reached&)>& enough) {
    std::vector<Reached> reached{{start}};
    queued_[start] = true;
    std::size_t count = 0;
    while (count < reached.size()) {
        const Reached at = reached[count++];
        if (enough(at)) break;
        for (const int next : map_.places[at.place].next) {
            if (next == WalkMap::nowhere || queued_[next]) continue;
            queued_[next] = true;
            reached.push_back({next, static_cast<int>(count) - 1, at.steps + 1});
        }
    }
    for (const Reached& each : reached) queued_[each.place] = false;
    reached.resize(count);
    return reached;
}

void WalkTour::arrive() {
    map_from_last_ = map_from_next();
    last_ = ahead_.front();
    ahead_.pop_front();
    seconds_since_arrival_ = 0;
    struggled_in_ = {};
    for (const Reached& seen :
         spread(last_, [](const Reached& at) { return at.steps > visit_reach_steps; })) {
        if (seen.steps > visit_reach_steps || visited_[seen.place]) continue;
        visited_[seen.place] = true;
        ++visited_count_;
    }
}

bool WalkTour::plan_leg() {
    // Legs of some length, as a player's are. Scraps that are left nearby come before a long way round.
    const int wanted = 6 + static_cast<int>(random_() % 12);
    std::optional<int> goal;
    int count = 0;
    const std::vector<Reached> reached = spread(last_, [&](const Reached& at) {
        if (goal && at.steps > wanted) return true;
        if (!visited_[at.place]) goal = count;
        ++count;
        return false;
    });
    for (int i = goal.value_or(-1); i >= 0; i = reached[i].from) ahead_.push_front(reached[i].place);
    return goal.has_value();
}

std::optional<TourLead> WalkTour::lead(const CharacterState& character, float seconds) {
    assert(seconds >= 0);
    // In the lengths of a character of the first size.
    const auto way_to = [&](int index, const SpaceMap& map) {
        const WalkMap::Place& place = map_.places[index];
        return (map.point(place.feet) - character.feet) / (place.pass.scale * map.scale);
    };
    const auto put_at_next = [&](bool stuck) {
        arrive();
        map_from_last_ = {};
        seconds_beyond_gate_ = 0;
        return TourLead{.put = map_.places[last_].feet, .stuck = stuck};
    };
    while (true) {
        if (ahead_.empty() && visited_count_ == visited_.size()) return std::nullopt;
        if (ahead_.empty() && !plan_leg()) {
            ahead_.push_back(static_cast<int>(std::ranges::find(visited_, false) - visited_.begin()));
            return put_at_next(false);
        }
        const vec3 way = way_to(ahead_.front(), map_from_next());
        if (glm::length(level_part(way)) > arrival_distance || std::abs(way.y) > arrival_height) break;
        arrive();
    }
    // It has missed a gate, or taken one that the route passes by.
    seconds_beyond_gate_ = map_from_last_ == SpaceMap() ? 0 : seconds_beyond_gate_ + seconds;
    if (seconds_beyond_gate_ > give_up_after_seconds) return put_at_next(false);
    seconds_since_arrival_ += seconds;
    if (seconds_since_arrival_ > retrace_after_seconds) struggled_in_.add(character.feet);
    // On rough ground a step may work from one direction only, so stuck means not moving at all.
    if (seconds_since_arrival_ > give_up_after_seconds)
        return put_at_next(glm::length(struggled_in_.size()) < 0.05F);

    // Cutting a corner can lead it against something, and then it goes back to the route. Last of all it
    // tries whether it can move at all.
    const bool retraces = seconds_since_arrival_ > retrace_after_seconds &&
                          seconds_since_arrival_ < 1.5F * retrace_after_seconds;
    const bool backs_off = seconds_since_arrival_ > 0.8F * give_up_after_seconds;
    const vec3 way =
        level_part(retraces ? way_to(last_, map_from_last_) : way_to(ahead_.front(), map_from_next())) *
        (backs_off ? -1.0F : 1.0F);
    if (glm::length(way) < 0.02F) return TourLead{};
    const vec3 direction = glm::normalize(way);
    const float straight = glm::dot(direction, yaw_pitch_roll(character.yaw) * vec3(0, 0, -1));
    return TourLead{direction * glm::mix(0.3F, 0.8F, glm::smoothstep(0.7F, 1.0F, straight))};
}

}  // namespace diorama
