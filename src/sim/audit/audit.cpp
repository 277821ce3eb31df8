#include "sim/audit/audit.h"

#include <algorithm>
#include <cassert>

#include "core/json.h"
#include "sim/audit/hero_in_sight.h"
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
    const vec3 start = world.spawn().feet;
    return {glm::max(limits.min, start - furthest), glm::min(limits.max, start + furthest)};
}

std::vector<AuditedStorey> audited_storeys(const World& world, const FloorCover& floor) {
    if (!world.room()) return {{world.spawn().feet.y, floor.area()}};
    const std::vector<Storey>& surveyed = world.room()->survey.storeys;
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
    if (Status status = simulation_.set_mode("follow", true); !status) return status;
    const World& world = simulation_.stage().world;
    const ParameterTable& parameters = simulation_.parameters();
    pulls_ = parameters.at("follow.occlusion").get().x == static_cast<float>(OcclusionStrategy::pull);
    enough_in_sight_ = parameters.at("follow.visible_share").get().x;
    limits_ = audited_limits(world);
    // Loose things are left off the map, and pushed aside on the walk.
    mapper_.emplace(simulation_.hero().shape(), WalkArea{world.spawn().feet, world.wall_yaw(), limits_},
                    [this, &world](const Capsule& capsule, float reach) {
                        world.gather(capsule, reach, {.fixed_only = true}, near_);
                        return Obstacles{near_.triangles};
                    });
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
    totals_.visited = std::max(totals_.visited, tour_->share_visited());
    if (!lead) tour_->start_again();
    if (lead && lead->stuck) {
        ++totals_.stuck;
        note("stuck", ticks_per_second, Json());
    }
    if (lead && lead->put) hero.relocate(lead->put, std::nullopt, std::nullopt);

    const vec3 stick = yaw_pitch_roll(-yaw_of(hero.gaze().direction)) * (lead ? lead->move : vec3(0));
    const Reply steered = session_.execute(fmt::format("input move={},{}", stick.x, -stick.z));
    if (!steered) return steered.error();
    session_.tick();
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
    const Reply sight = session_.execute("sight");
    if (!sight) return sight.error();
    booms_.push_back(sight->at("boom").get<float>());
    trail_.push_back(simulation_.hero().character().feet);

    if (in_sight_ >= enough_in_sight_) {
        ++visible_frames_;
        hidden_run_ = 0;
    } else {
        totals_.longest_hidden_seconds = std::max(totals_.longest_hidden_seconds, seconds_of(++hidden_run_));
        note(pulls_ && sight->at("occluders").empty() ? "cramped" : "hidden", 1, *sight);
    }
    if (sight->at("lens_in_geometry").get<bool>()) {
        ++totals_.lens_in_geometry;
        // The other strategies go behind walls on purpose.
        if (pulls_) note("lens", 1, *sight);
    }
    return {};
}

void Audit::note(std::string_view cause, int frames, const Json& sight) {
    TroubleSpot now{cause, simulation_.hero().character().feet,
                    yaw_of(simulation_.stage().camera.now.pose.forward()), frames, in_sight_};
    if (sight.contains("occluders") && !sight["occluders"].empty()) now.object = sight["occluders"].front();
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
    if (booms_.empty()) return report;
    report.walkable_area = floor().area();
    report.storeys = audited_storeys(simulation_.stage().world, floor());
    report.hero_visible = static_cast<float>(visible_frames_) / static_cast<float>(report.frames);
    std::vector<float> booms = booms_;
    const auto middle = booms.begin() + static_cast<std::ptrdiff_t>(booms.size() / 2);
    std::nth_element(booms.begin(), middle, booms.end());
    report.median_boom = *middle;
    std::ranges::stable_sort(report.trouble, std::greater(), &TroubleSpot::frames);
    report.trouble.resize(std::min(report.trouble.size(), most_trouble_spots));
    return report;
}

}  // namespace diorama
