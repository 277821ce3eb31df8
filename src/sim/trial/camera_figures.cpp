#include "sim/trial/camera_figures.h"

#include <algorithm>

#include "core/frame_cuts.h"

namespace diorama {
namespace {

/// Follows the rays of a picture past what the follower fades and cuts.
class PictureProbe {
public:
    PictureProbe(const Follower& follower, const Camera& camera)
        : follower_(follower), world_(follower.world()) {
        frame_.views.emplace_back().camera = camera;
        follower.add_cuts(frame_, 1);
        const Capsule body = follower.state().sight.latest.body;
        head_ = body.b + world_up * body.radius;
        floor_ = body.a.y - body.radius;
    }

    bool shows_own_space(const Ray& sight) const {
        constexpr int most_skins = 24;
        constexpr float past = 0.004F;
        float entered = 0;
        for (int skin = 0; skin < most_skins; ++skin) {
            const Trace trace = world_.ray({sight.at(entered), sight.direction}, largest_room,
                                           {.purpose = Filter::Purpose::sight, .through_gates = false});
            if (!trace.hit) break;
            const Object& object = world_[trace.hit->object];
            DrawItem item{.object = object.id, .fixed = !object.body, .cut_by_cutaway = !object.generated};
            follower_.mark(item, object, frame_);
            if (!item.faded_occluder &&
                !is_cut_away(frame_, item, sight, trace.hit->point, trace.hit->normal)) {
                return is_own(sight.at(entered + std::min(0.05F, trace.distance / 2))) ||
                       is_own(sight.at(entered + std::max(trace.distance - 0.05F, trace.distance / 2)));
            }
            entered += trace.distance + past;
            if (is_own(sight.at(entered))) return true;
        }
        return false;
    }

private:
    /// It is judged at the height of the head, where no furniture is in the way.
    bool is_own(vec3 point) const {
        if (point.y > floor_ - 0.1F) point.y = std::max(point.y, head_.y - 0.05F);
        const vec3 from = head_ - world_up * 0.05F;
        const float length = glm::distance(from, point);
        return length < 1e-3F || !cast_for_wall(follower_.wall_cast(), {from, (point - from) / length},
                                                length, follower_.in_force().occlusion.prop_size);
    }

    const Follower& follower_;
    const World& world_;
    Frame frame_;
    vec3 head_{0};
    float floor_ = 0;
};

float own_room_of(const Follower& follower, const Camera& camera) {
    constexpr glm::ivec2 rays{16, 9};
    const PictureProbe probe(follower, camera);
    int own = 0;
    for (int i = 0; i < rays.x * rays.y; ++i) {
        const vec2 at = (vec2(i % rays.x, i / rays.x) + 0.5F) / vec2(rays) * 2.0F - 1.0F;
        const vec3 direction =
            camera.pose.direction(glm::normalize(vec3(at * camera.lens.half_size_at(1), -1)));
        own += probe.shows_own_space({camera.pose.position, direction}) ? 1 : 0;
    }
    return static_cast<float>(own) / (rays.x * rays.y);
}

/// The figure's outline is about two thirds of its capsule's, which is taken as slices from foot to head.
float fill_of(const Capsule& body, const Camera& camera) {
    constexpr float figure_over_capsule = 0.68F;
    constexpr int slices = 12;
    const vec2 half = camera.lens.half_size_at(1);
    const vec3 axis = body.a == body.b ? world_up : glm::normalize(body.b - body.a);
    float area = 0;
    std::optional<vec2> last;
    float widest = 0;
    for (int i = 0; i <= slices; ++i) {
        const vec3 point = camera.pose.local_point(glm::mix(
            body.a - axis * body.radius, body.b + axis * body.radius, static_cast<float>(i) / slices));
        const float depth = std::max(-point.z, 0.05F);
        const vec2 at = glm::clamp(vec2(point) / depth, -half, half);
        const float width = std::min(2 * body.radius / depth, 2 * half.x);
        if (last && at != *last) widest = std::max(widest, width);
        area += last ? 0.92F * width * glm::distance(*last, at) : 0;
        last = at;
    }
    // From above, it is as large as its shoulders.
    return std::min(figure_over_capsule * std::max(area, 0.6F * widest * widest) / (4 * half.x * half.y),
                    1.0F);
}

}  // namespace

ShotQuality judge_shot(const Follower& follower, const Camera& camera) {
    const FollowerState& state = follower.state();
    const Camera whole{{camera.pose.position, looking_along(state.sight.latest.center - camera.pose.position +
                                                            camera.pose.forward() * 1e-4F)},
                       {.fov_degrees = 170}};
    ShotQuality quality{
        .fill = fill_of(state.sight.latest.body, camera),
        .in_frame = fraction_in_sight(follower.in_force().occlusion, state.sight, camera, whole)};
    const BoomState& boom = state.rig.boom;
    const float length = glm::distance(boom.pivot, boom.trail.eye);
    if (length < 1e-3F) return quality;
    const Ray out{boom.pivot, (boom.trail.eye - boom.pivot) / length};
    if (const auto wall =
            cast_for_wall(follower.wall_cast(), out, length, follower.in_force().occlusion.prop_size)) {
        quality.behind = length - wall->distance;
        // Through a portal, the head that the rays are judged from is not where it seems.
        if (boom.trail.laps() == 0) quality.own_room = own_room_of(follower, camera);
    }
    return quality;
}

const ShotQuality& CameraFigures::add_tick(const Follower& follower, const GameCamera& camera) {
    const bool is_cut = std::exchange(was_cut_, false) || follower.state().shot.cut;
    const float visible_fraction = follower.in_force().visible_fraction;
    latest_ = judge_shot(follower, camera.now);
    own_room_ += static_cast<double>(latest_.own_room);
    least_own_room_ = std::min(least_own_room_, latest_.own_room);
    ticks_framed_ += latest_.frames_well(visible_fraction) ? 1 : 0;
    ticks_far_behind_ += latest_.behind > 1.2F ? 1 : 0;

    const bool in_sight = follower.in_sight() >= visible_fraction;
    ticks_in_sight_ += in_sight ? 1 : 0;
    hidden_run_ = in_sight ? 0 : hidden_run_ + 1;
    longest_hidden_ = std::max(longest_hidden_, hidden_run_);
    ticks_in_geometry_ += follower.lens_in_geometry() ? 1 : 0;

    // As for the character at its first size, or a portal that scales it would count as a jolt.
    const RigStep& shot = follower.state().shot;
    const float boom = shot.boom.length * shot.boom.map.scale / follower.state().sight.latest.scale;
    if (booms_.empty() || is_cut) boom_extreme_ = boom;
    jolts_ += !booms_.empty() && !is_cut && std::abs(boom - booms_.back()) > 0.1F ? 1 : 0;
    booms_.push_back(boom);
    constexpr float least_reversal = 0.02F;
    const float change = boom - boom_extreme_;
    if (change * boom_direction_ > 0 || std::abs(change) > least_reversal) {
        reversals_ += change * boom_direction_ < 0 ? 1 : 0;
        boom_direction_ = change;
        boom_extreme_ = boom;
    }

    // The last velocity was measured on the other side of the gate.
    if (std::exchange(teleports_, camera.teleports) != camera.teleports || is_cut) velocity_.reset();
    if (is_cut) return latest_;  // There is no motion to measure.
    const quat step = camera.now.pose.rotation * glm::conjugate(camera.previous.rotation);
    const float turn = 2 * std::asin(std::min(glm::length(vec3(step.x, step.y, step.z)), 1.0F));
    turned_ += turn;
    fastest_turn_ = std::max(fastest_turn_, turn);
    const vec3 velocity = (camera.now.pose.position - camera.previous.position) / tick_seconds;
    const dvec3 acceleration = (velocity - velocity_.value_or(velocity)) / tick_seconds;
    squared_accelerations_ += glm::dot(acceleration, acceleration);
    velocity_ = velocity;
    return latest_;
}

std::vector<Figure> CameraFigures::figures() const {
    const auto count = static_cast<float>(std::max(ticks(), 1));
    const float seconds = count * tick_seconds;
    std::vector<float> booms = booms_.empty() ? std::vector{0.0F} : booms_;
    std::ranges::sort(booms);
    return {{"own_room", "Own room", "%", 100 * static_cast<float>(own_room_) / count, 1},
            {"least_own_room", "Own room at worst", "%", 100 * least_own_room_, 1},
            {"well_framed", "Well framed", "%", 100 * static_cast<float>(ticks_framed_) / count, 1},
            {"far_behind", "Far behind a wall", "%", 100 * static_cast<float>(ticks_far_behind_) / count, -1},
            {"jolts", "Jolts", "", static_cast<float>(jolts_), -1},
            {"in_sight", "In sight", "%", 100 * static_cast<float>(ticks_in_sight_) / count, 1},
            {"longest_hidden", "Longest hidden", "s", static_cast<float>(longest_hidden_) * tick_seconds, -1},
            {"lens_in_geometry", "Behind or in a wall", "%",
             100 * static_cast<float>(ticks_in_geometry_) / count},
            {"median_boom", "Median boom", "m", booms[booms.size() / 2]},
            {"shortest_boom", "Shortest boom", "m", booms.front()},
            {"reversals", "Boom reversals", "1/s", static_cast<float>(reversals_) / seconds, -1},
            {"mean_turn", "Mean turn", "°/s", glm::degrees(turned_) / seconds},
            {"fastest_turn", "Fastest turn", "°/s", glm::degrees(fastest_turn_) / tick_seconds, -1},
            {"shake", "Shake", "m/s²", std::sqrt(static_cast<float>(squared_accelerations_) / count), -1}};
}

float CameraFigures::operator[](std::string_view key) const {
    const std::vector<Figure> all = figures();
    return std::ranges::find(all, key, &Figure::key)->value;
}

}  // namespace diorama
