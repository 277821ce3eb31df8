#include "editor/warnings/routes.h"

#include <algorithm>
#include <deque>
#include <map>

#include "editor/collision/obstacles.h"
#include "editor/items/item.h"
#include "editor/warnings/lasting_gates.h"
#include "editor/wording/in_words.h"

namespace diorama {
namespace {

constexpr MoverShape usual_walker;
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
    Hasher room;
    Hasher furniture;
    room.add(world_.spawn().feet, world_.wall_yaw());
    for (const Object* object : world_.objects()) {
        if (object->body || object->kind == Kind::character || object->kind == Kind::group ||
            object->moving() || hinged_object(world_, *object))
            continue;
        Hasher& hasher = object->kind == Kind::model ? furniture : room;
        hasher.add(std::string_view(object->name), object->pose, object->size, object->flags.solid);
        if (is_architecture(*object)) hasher.add(object->model->parts[object->part].index_count);
        for (const Obb& box : object->boxes) hasher.add(box.pose, box.half_size);
    }
    for (const Gate& gate : world_.gates()) {
        if (is_lasting(world_, gate)) room.add(static_cast<unsigned>(gate.entry_id), gate.map);
    }
    if (std::exchange(room_mark_, room.value()) != room.value()) bare_.reset();
    if (std::exchange(furniture_mark_, furniture.value()) == furniture.value() && bare_) return;
    furnished_.reset();
    done_ = false;
}

void RouteSurvey::forget() {
    bare_.reset();
    furnished_.reset();
    done_ = false;
    cut_off_.clear();
}

WalkQueries RouteSurvey::queries(bool furnished) {
    const auto obstacles = [this, furnished](const Capsule& capsule, float reach, const GatePass& pass) {
        const Aabb around = capsule.bounds().grown(reach);
        const bool is_by_gate = is_near_lasting_gate(world_, around);
        Filter filter{.fixed_only = true, .through_gates = is_by_gate, .pass = pass};
        filter.accept = [this, furnished](const Object& object) {
            return (furnished || object.kind != Kind::model) && !hinged_object(world_, object);
        };
        Obstacles found =
            near_.around(capsule, reach, [this, filter](const ShapeQuery& probe, Surroundings& out) {
                world_.gather(std::get<Capsule>(probe.shape), probe.reach, *probe.wanted, filter, out);
            });
        const auto is_near = [&](const Door& door) {
            return door.leaf && door.box.bounds().overlaps(around);
        };
        const bool is_by_door = std::ranges::any_of(doors_, is_near);
        return Obstacles{.fetch = [this, found, is_by_door](Reach wanted) {
            constexpr std::size_t work_of_a_query = 8;
            wanted.first_only = wanted.first_only && !is_by_door;
            const TriangleRun run = found.within(wanted);
            work_ += work_of_a_query + run.triangles.size();
            if (!is_by_door) return run;
            past_doors_.clear();
            for (const Triangle& triangle : run.triangles) {
                if (std::ranges::none_of(doors_, [&](const Door& door) { return door.holds(triangle); }))
                    past_doors_.push_back(triangle);
            }
            return TriangleRun{past_doors_};
        }};
    };
    return {obstacles, [this] { return world_.gates(); },
            [this](const Gate& gate) { return is_lasting(world_, gate); }};
}

void RouteSurvey::advance_for_a_tick() {
    // About a millisecond. It is counted and not timed, so that a script gives the same answers each time.
    constexpr std::size_t work_in_a_tick = 2000;
    if (done_ || (!bare_ && has_furniture() && !are_doors_known(world_))) return;
    work_ = 0;
    while (work_ < work_in_a_tick && advance()) ++work_;
}

bool RouteSurvey::has_furniture() const {
    return std::ranges::any_of(world_.objects(), [&](const Object* object) {
        return object->kind == Kind::model && !object->body && !hinged_object(world_, *object);
    });
}

bool RouteSurvey::advance() {
    if (done_) return false;
    if (!bare_ && !has_furniture()) {
        cut_off_.clear();
        done_ = true;
        return false;
    }
    if (!bare_) {
        doors_ = doors_of(world_);
        constexpr float furthest = 50;
        const vec3 start = world_.spawn().feet;
        Aabb all;
        for (const Object* object : world_.objects()) {
            if (!object->generated && !object->body && object->kind != Kind::model)
                all.add(object->own_bounds());
        }
        limits_ = around_start_and_gates(world_, all, furthest);
        bare_.emplace(usual_walker, WalkArea{start, world_.wall_yaw(), limits_}, queries(false));
    }
    if (bare_->explore_next()) return true;
    if (!furnished_) {
        // The start itself may have been built over.
        const std::vector<WalkMap::Place>& places = bare_->map().places;
        const auto start = std::ranges::find_if(places, [&](const WalkMap::Place& place) {
            return place.pass.scale == 1 && !furniture_at(world_, place);
        });
        if (start != places.end())
            furnished_.emplace(usual_walker, WalkArea{start->feet, world_.wall_yaw(), limits_},
                               queries(true));
    }
    if (furnished_ && furnished_->explore_next()) return true;
    cut_off_.clear();
    if (furnished_) compare();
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
