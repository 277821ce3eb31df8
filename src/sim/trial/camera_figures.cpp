#include "sim/trial/camera_figures.h"

#include <algorithm>

namespace diorama {

void CameraFigures::add_tick(const Follower& follower, const GameCamera& camera, bool is_cut) {
    const bool in_sight = follower.share_in_sight() >= follower.settings.visible_share;
    ticks_in_sight_ += in_sight ? 1 : 0;
    hidden_run_ = in_sight ? 0 : hidden_run_ + 1;
    longest_hidden_ = std::max(longest_hidden_, hidden_run_);
    ticks_in_geometry_ += follower.rig.lens_in_geometry() ? 1 : 0;

    const float boom = follower.rig.boom().length;
    if (booms_.empty() || is_cut) boom_extreme_ = boom;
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
    if (is_cut) return;
    const quat step = camera.now.pose.rotation * glm::conjugate(camera.previous.rotation);
    const float turn = 2 * std::asin(std::min(glm::length(vec3(step.x, step.y, step.z)), 1.0F));
    turned_ += turn;
    fastest_turn_ = std::max(fastest_turn_, turn);
    const vec3 velocity = (camera.now.pose.position - camera.previous.position) / tick_seconds;
    const dvec3 acceleration = (velocity - velocity_.value_or(velocity)) / tick_seconds;
    squared_accelerations_ += glm::dot(acceleration, acceleration);
    velocity_ = velocity;
}

std::vector<Figure> CameraFigures::figures() const {
    const auto count = static_cast<float>(std::max(ticks(), 1));
    const float seconds = count * tick_seconds;
    std::vector<float> booms = booms_.empty() ? std::vector{0.0F} : booms_;
    std::ranges::sort(booms);
    return {{"in_sight", "In sight", "%", 100 * static_cast<float>(ticks_in_sight_) / count, 1},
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

}  // namespace diorama
