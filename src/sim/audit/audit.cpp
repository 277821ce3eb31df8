#include "sim/audit/audit.h"

#include <algorithm>
#include <cassert>

#include "core/json.h"
#include "editor/doors/swing.h"
#include "editor/warnings/lasting_gates.h"
#include "techniques/camera/occlusion.h"

namespace diorama {
namespace {

// A picture costs as much as twenty ticks, and three frames are still far less than a player would notice.
constexpr int frames_a_picture = 3;
constexpr float shortest_walk_seconds = 20;  // so that a small room is crossed in many directions
constexpr float trouble_spot_radius = 1.5F;
constexpr std::size_t most_trouble_spots = 20;

/// The room, without the ground around it; in a scene with no room, all that is fixed.
Aabb audited_limits(const World& world) {
    constexpr float furthest = 100;
    Aabb limits;
    for (const Object* object : world.objects()) {
        if (!object->generated && !object->body) limits.add(object->own_bounds());
    }
    return around_start_and_gates(world, limits, furthest);
}

std::vector<AuditedStorey> audited_storeys(const World& world, const FloorCover& floor) {
    const std::shared_ptr<const RoomSurvey> survey = world.survey();
    if (!survey) return {{world.spawn().feet.y, floor.area()}};
    const std::vector<Storey>& surveyed = survey->storeys;
    std::vector<int> squares(surveyed.size());
    for (const vec3 square : floor.squares()) {
        const auto apart = [&](const Storey& storey) { return std::abs(storey.floor_y - square.y); };
        ++squares[std::ranges::min_element(surveyed, {}, apart) - surveyed.begin()];
    }
    std::vector<AuditedStorey> storeys;
    storeys.reserve(surveyed.size());
    constexpr float square_area = FloorCover::square_size * FloorCover::square_size;
    for (std::size_t i = 0; i < surveyed.size(); ++i)
        storeys.push_back({surveyed[i].floor_y, static_cast<float>(squares[i]) * square_area});
    return storeys;
}

float fraction_on_screen(const Camera& camera, const Capsule& body) {
    const auto points = sight_points(body, camera.pose.position);
    const auto shown = std::ranges::count_if(points, [&](vec3 point) { return is_on_screen(camera, point); });
    return static_cast<float>(shown) / static_cast<float>(points.size());
}

/// From the same eye, with the body filling the picture, so that a small one is enough and most of the room
/// need not be drawn.
Camera close_up(const Camera& camera, const Capsule& body) {
    const vec3 toward = body.center() - camera.pose.position;
    const float distance = std::max(glm::length(toward), 0.01F);
    const float radius = glm::distance(body.a, body.center()) + 1.3F * body.radius;
    return {{camera.pose.position, looking_along(toward + camera.pose.forward() * 1e-4F)},
            {.fov_degrees = glm::degrees(2 * std::asin(std::min(radius / distance, 0.9F))),
             .near_distance = camera.lens.near_distance,
             .far_distance = camera.lens.near_distance + distance + radius,
             .aspect = 1}};
}

/// The fraction of the character that the game camera shows, from 0 to 1, counted in pixels. What is off the
/// screen is not shown, and what is behind something see-through counts by what that lets through.
Result<float> hero_in_sight(const Simulation& simulation) {
    constexpr glm::ivec2 picture_size{64, 64};
    const Camera& camera = simulation.stage().camera.now;
    // Where the camera sees it, which is elsewhere while a gate is between them.
    const Capsule body = simulation.stage().camera.hero_map * simulation.hero().body();
    const ObjectId hero = simulation.hero().id();

    Frame frame = simulation.frame({});
    frame.views = simulation.stage().world.views(close_up(camera, body));
    const auto coverage = simulation.pictures().coverage(frame, {&hero, 1}, picture_size);
    if (!coverage) return coverage.error();
    return coverage->unoccluded * fraction_on_screen(camera, body);
}

float seconds_of(int frames) {
    return static_cast<float>(frames) / ticks_per_second;
}

}  // namespace

Json json_of(const AuditReport& report) {
    Json trouble = Json::array();
    for (const TroubleSpot& spot : report.trouble) {
        trouble.push_back({{"pos", json_of(spot.feet)},
                           {"yaw", json_degrees(spot.yaw)},
                           {"cause", spot.cause},
                           {"frames", spot.frames},
                           {"in_sight", json_of(spot.in_sight)},
                           {"object", text_or_null(spot.object)}});
    }
    Json storeys = Json::array();
    for (const AuditedStorey& storey : report.storeys)
        storeys.push_back(
            {{"floor_y", json_of(storey.floor_y)}, {"walkable_area", json_of(storey.walkable_area)}});
    return {{"walkable_area", json_of(report.walkable_area)},
            {"storeys", std::move(storeys)},
            {"visited", json_of(report.visited)},
            {"frames", report.frames},
            {"hero_visible", json_of(report.hero_visible)},
            {"own_room", json_of(report.own_room)},
            {"least_own_room", json_of(report.least_own_room)},
            {"well_framed", json_of(report.well_framed)},
            {"far_behind", json_of(report.far_behind)},
            {"jolts", report.jolts},
            {"longest_hidden", json_of(report.longest_hidden_seconds)},
            {"lens_in_geometry", report.lens_in_geometry},
            {"median_boom", json_of(report.median_boom)},
            {"stuck", report.stuck},
            {"trouble", std::move(trouble)}};
}

std::string describe(const TroubleSpot& spot) {
    if (spot.cause == "stuck") return "stuck";
    return fmt::format("{} for {:.2f} s{}{}", spot.cause == "lens" ? "lens in geometry" : spot.cause,
                       seconds_of(spot.frames), spot.object.empty() ? "" : ", behind ", spot.object);
}

Audit::Audit(Session& session, const AuditSettings& settings) : session_(session), settings_(settings) {}

Status Audit::start() {
    // A player would open each door on the way.
    take_doors_off(simulation_.stage().world);
    if (Status status = simulation_.set_mode("follow", true); !status) return status;
    const World& world = simulation_.stage().world;
    limits_ = audited_limits(world);
    // Loose things are left off the map, and pushed aside on the walk.
    const auto obstacles = [this, &world](const Capsule& capsule, float reach, const GatePass& pass) {
        const bool is_by_gate = is_near_lasting_gate(world, capsule.bounds().grown(reach));
        world.gather(capsule, reach, {.fixed_only = true, .through_gates = is_by_gate, .pass = pass}, near_);
        return Obstacles{near_.triangles};
    };
    mapper_.emplace(simulation_.hero().shape(), WalkArea{world.spawn().feet, world.wall_yaw(), limits_},
                    WalkQueries{obstacles, [&world] { return world.gates(); },
                                [&world](const Gate& gate) { return is_lasting(world, gate); }});
    if (mapper_->map().places.empty())
        return fail("there is no floor under the spawn point, {}", as_word(world.spawn().feet));
    return {};
}

Status Audit::advance() {
    assert(!done_);
    if (!mapper_) return start();
    if (tour_) return walk_one_tick();
    if (!mapper_->explore_next()) tour_.emplace(mapper_->map(), settings_.seed);
    return {};
}

Status Audit::walk_one_tick() {
    Hero& hero = simulation_.hero();
    const auto lead = tour_->lead(hero.character(), tick_seconds);
    totals_.visited = std::max(totals_.visited, tour_->fraction_visited());
    if (!lead) tour_->start_again();
    if (lead && lead->stuck) {
        ++totals_.stuck;
        note("stuck", ticks_per_second);
    }
    if (lead && lead->put) {
        hero.relocate(lead->put, std::nullopt, std::nullopt);
        figures_.note_cut();
    }

    const vec3 stick = yaw_pitch_roll(-yaw_of(hero.gaze().direction)) * (lead ? lead->move : vec3(0));
    // A player looks around in about a third of the seconds.
    if (totals_.frames % ticks_per_second == 0)
        look_ = whims_() % 3 == 0 ? static_cast<float>(whims_() % 241) - 120 : 0;
    const Reply steered =
        session_.execute(fmt::format("input move={},{} look={},0", stick.x, -stick.z, look_));
    if (!steered) return steered.error();
    session_.tick();
    if (const Passage& passage = hero.state().passage; passage.gates > 0) tour_->note_crossing(passage.map);
    Status status = watch();
    done_ = progress() >= 1;
    return status;
}

Status Audit::watch() {
    if (totals_.frames++ % frames_a_picture == 0) {
        const auto fraction = hero_in_sight(simulation_);
        if (!fraction) return fraction.error();
        in_sight_ = *fraction;
    }
    const FollowMode* follow = simulation_.mode<FollowMode>();
    assert(follow);
    const FollowStatus sight = follow->status();
    const bool pulls = follow->follower().in_force().pulls();
    const ShotQuality& shot = figures_.add_tick(follow->follower(), simulation_.stage().camera);
    if (shot.own_room < least_own_room) note("outside", 1, sight.occluders);
    trail_.push_back(simulation_.hero().character().feet);

    if (in_sight_ >= follow->settings().visible_fraction) {
        ++visible_frames_;
        hidden_run_ = 0;
    } else {
        totals_.longest_hidden_seconds = std::max(totals_.longest_hidden_seconds, seconds_of(++hidden_run_));
        note(sight.occluders.empty() ? "cramped" : "hidden", 1, sight.occluders);
    }
    if (sight.lens_in_geometry) {
        ++totals_.lens_in_geometry;
        // The other strategies go behind walls on purpose.
        if (pulls) note("lens", 1, sight.occluders);
    }
    return {};
}

void Audit::note(std::string_view cause, int frames, std::span<const ObjectId> occluders) {
    TroubleSpot now{cause, simulation_.hero().character().feet,
                    yaw_of(simulation_.stage().camera.now.pose.forward()), frames, in_sight_};
    if (!occluders.empty()) now.object = simulation_.stage().world[occluders.front()].name;
    for (TroubleSpot& spot : totals_.trouble) {
        if (spot.cause != cause || glm::distance(spot.feet, now.feet) > trouble_spot_radius) continue;
        now.frames = spot.frames += frames;
        if (now.in_sight < spot.in_sight) spot = std::move(now);
        return;
    }
    totals_.trouble.push_back(std::move(now));
}

float Audit::progress() const {
    const float of_time = seconds_of(totals_.frames) / settings_.seconds.value_or(shortest_walk_seconds);
    return std::min(of_time, settings_.seconds ? 1 : totals_.visited);
}

AuditReport Audit::report() const {
    AuditReport report = totals_;
    if (figures_.ticks() == 0) return report;
    report.walkable_area = floor().area();
    report.storeys = audited_storeys(simulation_.stage().world, floor());
    report.hero_visible = static_cast<float>(visible_frames_) / static_cast<float>(report.frames);
    report.own_room = figures_["own_room"] / 100;
    report.least_own_room = figures_["least_own_room"] / 100;
    report.well_framed = figures_["well_framed"] / 100;
    report.far_behind = figures_["far_behind"] / 100;
    report.jolts = static_cast<int>(figures_["jolts"]);
    report.median_boom = figures_["median_boom"];
    std::ranges::stable_sort(report.trouble, std::greater(), &TroubleSpot::frames);
    report.trouble.resize(std::min(report.trouble.size(), most_trouble_spots));
    return report;
}

}  // namespace diorama
