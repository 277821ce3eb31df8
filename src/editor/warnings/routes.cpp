#include "editor/warnings/routes.h"

#include <algorithm>
#include <deque>

#include "editor/collision/obstacles.h"
#include "editor/items/item.h"
#include "editor/warnings/lasting_gates.h"
#include "editor/wording/in_words.h"

namespace diorama {
namespace {

/// Fewer places than this, of the usual size, are a nook behind a chair, and no route.
constexpr float least_places_cut_off = 8;

/// The fixed item that someone standing there would be inside, if any.
ObjectId furniture_at(const World& world, const WalkMap::Place& place) {
    const MoverShape walker = scaled(usual_walker, place.pass.scale);
    const vec3 feet = place.feet;
    const Capsule body = walker.at(feet);
    for (const Object* object : world.objects_near(body.bounds(), {.fixed_only = true})) {
        if (object->kind != Kind::model || hinged_object(world, *object)) continue;
        for (const Obb& box : occupied_boxes(*object)) {
            if (box.bounds().max.y < feet.y + walker.step_height) continue;
            for (const float fraction : {0.0F, 0.2F, 0.4F, 0.6F, 0.8F, 1.0F}) {
                const vec3 local = box.pose.local_point(glm::mix(body.a, body.b, fraction));
                if (glm::distance(local, glm::clamp(local, -box.half_size, box.half_size)) < body.radius)
                    return whole_item(world, object->id);
            }
        }
    }
    return {};
}

}  // namespace

void RouteSurvey::notice_changes() {
    using enum RouteWalker::News;
    const RouteWalker::News news = walker_.notice_changes();
    // Other news hides that of platforms.
    platforms_moved_ = platforms_moved_ || (news != none && !world_.ids_with(Trait::platform).empty());
    if (news == room) bare_.reset();
    if (news < furniture && done_) found_in_ = world_.journal().identity();
    if (news < furniture) return;
    furnished_.reset();
    done_ = false;
}

void RouteSurvey::recheck() {
    if (!cut_off_.empty()) notice_changes();
}

void RouteSurvey::forget() {
    bare_.reset();
    furnished_.reset();
    done_ = false;
    cut_off_.clear();
}

std::span<const CutOffFloor> RouteSurvey::cut_off() const {
    return found_in_ == world_.journal().identity() ? cut_off_ : std::span<const CutOffFloor>();
}

void RouteSurvey::advance_for_a_tick() {
    // About a millisecond. It is counted and not timed, so that a script gives the same answers each time.
    constexpr std::size_t work_in_a_tick = 2000;
    notice_changes();
    if (done_ || (!bare_ && walker_.has_furniture() && !are_doors_known(world_))) return;
    for (const std::size_t end = walker_.work + work_in_a_tick; walker_.work < end && advance();)
        ++walker_.work;
}

std::optional<Preparation> RouteSurvey::prepare() {
    advance_for_a_tick();
    if (done_) return std::nullopt;
    if (!bare_) return Preparation{"looking for doors"};
    const auto places_of = [](const WalkMapper& mapper) {
        return static_cast<float>(mapper.map().places.size());
    };
    const float area = places_of(*bare_) * WalkMap::spacing * WalkMap::spacing;
    if (!furnished_) return Preparation{fmt::format("{:.0f} m² of floor so far", area)};
    return Preparation{fmt::format("{:.0f} m² among the furniture", area),
                       std::min(1.0F, places_of(*furnished_) / places_of(*bare_))};
}

const std::vector<CutOffFloor>& RouteSurvey::finish() {
    notice_changes();
    const Aabb now = limits();
    if (platforms_moved_ || now.min != limits_.min || now.max != limits_.max) forget();
    // Another grouping gives the blockers other names.
    done_ = false;
    while (advance()) {
    }
    return cut_off_;
}

Aabb RouteSurvey::limits() const {
    constexpr float furthest = 50;
    Aabb all;
    for (const Object* object : world_.objects()) {
        if (!object->generated && !object->body && object->kind != Kind::model) all.add(object->own_bounds());
    }
    return around_start_and_gates(world_, all, furthest);
}

bool RouteSurvey::advance() {
    if (done_) return false;
    const auto area_from = [&](vec3 start) {
        return WalkArea{start, world_.wall_yaw(), limits_, world_.spawn().feet, false};
    };
    if (walker_.has_furniture()) {
        if (!bare_) {
            walker_.notice_doors();
            limits_ = limits();
            platforms_moved_ = false;
            bare_.emplace(usual_walker, area_from(world_.spawn().feet), walker_.queries(false));
        }
        if (bare_->explore_next()) return true;
        if (!furnished_) {
            // The start itself may have been built over.
            const std::vector<WalkMap::Place>& places = bare_->map().places;
            const auto start = std::ranges::find_if(places, [&](const WalkMap::Place& place) {
                return place.pass.scale == 1 && !furniture_at(world_, place);
            });
            if (start != places.end())
                furnished_.emplace(usual_walker, area_from(start->feet), walker_.queries(true));
        }
        if (furnished_ && furnished_->explore_next()) return true;
    }
    cut_off_.clear();
    if (furnished_) compare();
    found_in_ = world_.journal().identity();
    done_ = true;
    return false;
}

void RouteSurvey::compare() {
    const std::vector<WalkMap::Place>& places = bare_->map().places;
    std::vector<bool> visited(places.size());
    std::deque<int> queue;
    for (int i = 0; i < std::ssize(places); ++i) {
        visited[i] = furnished_->covers(places[i]);
        if (visited[i]) queue.push_back(i);
    }
    // Outward from the floor that is still reached, each place learns what first stood in its way.
    std::vector<ObjectId> blocker(places.size());
    std::vector<bool> lost(places.size());
    std::vector<int> nearest_first;
    for (; !queue.empty(); queue.pop_front()) {
        for (const int next : places[queue.front()].next) {
            if (next == WalkMap::nowhere || visited[next]) continue;
            visited[next] = true;
            const ObjectId here = furniture_at(world_, places[next]);
            blocker[next] = blocker[queue.front()] ? blocker[queue.front()] : here;
            lost[next] = !here;
            nearest_first.push_back(next);
            queue.push_back(next);
        }
    }
    for (const int seed : nearest_first) {
        if (!lost[seed]) continue;
        lost[seed] = false;
        CutOffFloor floor;
        FloorCover cover;
        float usual_places = 0;
        for (queue = {seed}; !queue.empty(); queue.pop_front()) {
            const WalkMap::Place& place = places[queue.front()];
            if (!place.repeats) {
                floor.places.push_back(place.feet);
                cover.add(place.feet, usual_walker.radius * place.pass.scale, limits_);
                usual_places += place.pass.scale * place.pass.scale;
            }
            if (floor.blocker.empty() && blocker[queue.front()])
                floor.blocker = world_[blocker[queue.front()]].name;
            for (const int next : place.next) {
                if (next == WalkMap::nowhere || !lost[next]) continue;
                lost[next] = false;
                queue.push_back(next);
            }
        }
        if (usual_places < least_places_cut_off || floor.blocker.empty()) continue;
        floor.area = cover.area();
        cut_off_.push_back(std::move(floor));
    }
}

std::string describe_cut_off(const World& world, const CutOffFloor& floor) {
    // The survey may be older than the last edit.
    const Object* blocker = world.find(floor.blocker);
    return fmt::format("{} cuts off {:.1f} m² of floor.",
                       blocker ? as_subject(in_words(world, blocker->id)) : "Furniture", floor.area);
}

void draw_cut_off(Frame& frame, const CutOffFloor& floor, vec3 color) {
    constexpr float arm = 0.3F * WalkMap::spacing;
    for (const vec3 feet : floor.places) {
        const vec3 middle = feet + world_up * 0.02F;
        for (const vec3 reach : {vec3(arm, 0, arm), vec3(arm, 0, -arm)})
            frame.lines.push_back({middle - reach, middle + reach, vec4(color, 1)});
    }
}

}  // namespace diorama
