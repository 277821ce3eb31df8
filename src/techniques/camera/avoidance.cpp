#include "techniques/camera/avoidance.h"

#include <algorithm>
#include <cassert>
#include <tuple>
#include <utility>

#include "techniques/camera/boom.h"
#include "techniques/camera/damping.h"
#include "techniques/camera/detail/free_space.h"

namespace diorama {
namespace {

constexpr float highest_rise = glm::radians(80.0F);
constexpr float ring_over_pivot = 0.2F;  // over most furniture, and under the lintels of doors
constexpr float room_over_head = 0.15F;
constexpr float no_ceiling = 3;
constexpr float narrowest_half_fov = glm::radians(25.0F);
constexpr float widest_half_fov = glm::radians(60.0F);
constexpr float tolerable_loss = 0.16F;  // of the picture
constexpr float usual_height = 1.75F;
constexpr float far_closing_rate = 0.45F;  // of its distance each second, for a far camera

// As fractions of the target's height.
constexpr float cropped_legs = 0.18F;
constexpr float half_shoulders = 0.19F;

/// What each departure from the shot costs. Losing a tenth of the picture costs as much as coming in 2 m.
namespace cost_of_a {
constexpr float metre_nearer = 0.15F;
constexpr float slide_off_shoulder = 1.2F;  // for each radian squared, as is the next
constexpr float change_of_slide = 0.5F;
constexpr float full_rise = 0.5F;
constexpr float touching_wall = 0.2F;
constexpr float metre_behind_wall = 0.15F;
constexpr float lost_picture = 3;
constexpr float intolerable_loss = 8;
constexpr float metre_behind_gate = 6;
}  // namespace cost_of_a

float angle_from(float from, float to) {
    return wrapped_angle(to - from);
}

void ease(Eased& eased, float goal, float smooth_seconds, float max_speed, float seconds) {
    const float rate = 2 / smooth_seconds;
    const float gap = std::clamp(eased.value - goal, -max_speed * smooth_seconds, max_speed * smooth_seconds);
    const float push = (eased.speed + rate * gap) * seconds;
    const float decay = std::exp(-rate * seconds);
    eased = {eased.value - gap + (gap + push) * decay, (eased.speed - rate * push) * decay};
    // So that it arrives, and the framing on open ground is exactly that of the parameters.
    if (std::abs(eased.value - goal) < 1e-3F && std::abs(eased.speed) < 0.01F) eased = {goal};
}

/// How the lens differs from the shot.
struct Dodge {
    float length = 0;
    float slide = 0;
    float rise = 0;
    float pinch = 0;
    float crop = 0;
};

Dodge dodge_of(const AvoidanceState& state) {
    const auto fraction = [](const Eased& eased) { return std::clamp(eased.value, 0.0F, 1.0F); };
    return {state.length.value, state.slide.value, fraction(state.rise), fraction(state.pinch),
            fraction(state.crop)};
}

/// Where that puts it, from the pivot.
struct Viewpoint {
    float back = 0;  ///< In plan.
    float angle = 0;
    float up = 0;
    float pitch = 0;
    float half_fov = 0;
};

/// The shot in polar form, and the viewpoints that can be made of it.
class Composer {
public:
    Composer(const AvoidanceSettings& settings, const AvoidanceInput& input)
        : settings_(settings), input_(input) {
        const vec3 offset = input.shot.camera.position - input.shot.pivot;
        const vec3 forward = input.shot.camera.forward();
        full = std::max(glm::length(offset), 1e-3F);
        least = std::min(settings.least_distance * std::min(input.height / usual_height, 1.0F), full);
        yaw = yaw_of(forward);
        own = {std::hypot(offset.x, offset.z), std::atan2(offset.x, offset.z), offset.y,
               std::asin(std::clamp(forward.y, -1.0F, 1.0F)),
               glm::radians(input.shot.fov_degrees.value_or(Framing().fov_degrees)) / 2};
        elevation = std::atan2(own.up, own.back);
        floor = input.feet.y - input.shot.pivot.y;
        const auto height_at = [&](float pitch) {
            return own.up + depth_of(own) * std::tan(std::clamp(pitch, -1.55F, 1.55F));
        };
        lowest_shown_ = std::max(height_at(own.pitch - own.half_fov), floor - 0.08F);
        highest_shown_ = std::min(height_at(own.pitch + own.half_fov), floor + input.height + room_over_head);
    }

    /// 0 at the shot's own distance, and 1 at the least. A shot that is near already is never tight.
    float tightness(float length) const {
        return std::clamp((full - length) / std::max(full - least, 1.0F), 0.0F, 1.0F);
    }

    Viewpoint view(const Dodge& dodge, float headroom) const {
        const float lifted = glm::mix(elevation, std::max(elevation, highest_rise), dodge.rise);
        // It sinks no lower than the shot, which keeps off the floor.
        const float up =
            std::clamp(dodge.length * std::sin(lifted), std::min({own.up, headroom, 0.0F}), headroom);
        const float back = std::sqrt(std::max(dodge.length * dodge.length - up * up, 1e-4F));
        Viewpoint view{back * (1 - 0.88F * dodge.pinch), own.angle + dodge.slide, up};

        const float widened =
            tightness(dodge.length) * (1 - dodge.rise) * glm::radians(settings_.widen_degrees) / 2;
        view.half_fov = glm::mix(std::min(own.half_fov + widened, std::max(own.half_fov, widest_half_fov)),
                                 std::min(own.half_fov, narrowest_half_fov), dodge.crop);
        // A crop leaves out no shoulder of a target that has slid aside.
        const float aside =
            std::abs(angle_from(yaw, view.angle)) + half_shoulders * input_.height / dodge.length;
        view.half_fov =
            std::max(view.half_fov,
                     std::min(std::atan(std::tan(std::min(aside, 1.5F)) / input_.aspect), own.half_fov));
        // It widens, and turns up or down, until it shows as much of the target as the shot does.
        const auto pitch_to = [&](float height) { return std::atan2(height - view.up, depth_of(view)); };
        const float lowest = pitch_to(glm::mix(
            lowest_shown_, std::max(lowest_shown_, floor + cropped_legs * input_.height), dodge.crop));
        const float highest = pitch_to(highest_shown_ - room_over_head * dodge.crop);
        view.half_fov = std::max(view.half_fov,
                                 std::min((highest - lowest) / 2,
                                          glm::mix(own.half_fov, widest_half_fov, tightness(dodge.length))));
        view.pitch = std::min(own.pitch + elevation - std::atan2(view.up, view.back), lowest + view.half_fov);
        view.pitch = std::clamp(std::max(view.pitch, highest - view.half_fov), -1.5F, 1.5F);
        return view;
    }

    /// The fraction of the picture that would not show the free space.
    float lost_from(const Viewpoint& view, vec2 eye, float view_yaw, const FreeSpace& space,
                    float ceiling) const {
        constexpr glm::ivec2 rays{8, 4};
        if (space.holds(eye)) return 0;
        const vec2 half = vec2(input_.aspect, 1) * std::tan(view.half_fov);
        const mat3 rotation = glm::mat3_cast(yaw_pitch_roll(view_yaw, view.pitch));
        const vec2 spacing = 2.0F * half / vec2(rays);
        const FreeSpace::Outside outside(space, eye);
        float shown = 0;
        for (int row = 0; row < rays.y; ++row) {
            vec3 direction =
                rotation * vec3(spacing * vec2(-0.5F, static_cast<float>(row) + 0.5F) - half, -1);
            for (int column = 0; column < rays.x; ++column) {
                direction += rotation[0] * spacing.x;
                const float entry = outside.entry({direction.x, direction.z});
                if (entry == FreeSpace::Outside::never) continue;
                // A ray counts in part where it passes near the floor's edge or the ceiling's.
                const float height = view.up + direction.y * entry;
                shown += std::clamp(
                    0.5F + std::min(height - floor, ceiling - height) / (entry * spacing.y + 1e-3F), 0.0F,
                    1.0F);
            }
        }
        return 1 - shown / (rays.x * rays.y);
    }

    Viewpoint own;
    float full = 0;
    float least = 0;
    float yaw = 0;
    float elevation = 0;
    float floor = 0;

private:
    float depth_of(const Viewpoint& view) const {
        return std::max(view.back * std::cos(view.angle - yaw), 0.01F);
    }

    const AvoidanceSettings& settings_;
    const AvoidanceInput& input_;
    float lowest_shown_ = 0;
    float highest_shown_ = 0;
};

/// Chooses the dodge to head for.
class DodgePlanner {
public:
    DodgePlanner(const AvoidanceSettings& settings, const AvoidanceState& state, const AvoidanceInput& input,
                 const Composer& composer, const WallCast& cast)
        : settings_(settings),
          state_(state),
          input_(input),
          composer_(composer),
          space_(cast, input.shot.pivot + world_up * ring_over_pivot, composer.full + 1.5F, input.prop_size) {
        constexpr float look_ahead_seconds = 0.3F;
        turn_ = state.turn_rate * look_ahead_seconds;
        vec2 walked = vec2(input.velocity.x, input.velocity.z) * look_ahead_seconds;
        const float room = std::max(space_.reach(std::atan2(walked.x, walked.y)) - 0.3F, 0.0F);
        walked *= std::min(1.0F, room / std::max(glm::length(walked), 1e-6F));
        for (std::size_t i = 0; i < walls_.size(); ++i) {
            const vec2 corner = space_.corners()[i / 2] - (i % 2 == 0 ? vec2(0) : walked);
            walls_[i] = {glm::length(corner), std::atan2(corner.x, corner.y)};
        }
        walked_ = walked / 2.0F;
        feel_above(cast);
    }

    float headroom() const { return ceiling_ - settings_.clearance; }

    /// From which the lens could get clear of every wall in time, were the view turned toward it.
    float safe_length(float slide) const {
        const float angle = composer_.own.angle + slide;
        const float slope = settings_.max_speed / glm::radians(settings_.turn_degrees_per_second);
        const float level = std::max(std::cos(composer_.elevation), 0.3F);
        const auto length_within = [&](float radius) {
            return std::max((radius - settings_.clearance) / level, composer_.least);
        };
        float length = std::min(
            {composer_.full, length_within(space_.reach(angle)), std::max(along_boom_, composer_.least)});
        for (const auto& [radius, direction] : walls_) {
            if (radius - settings_.clearance >= length * level + 1e-3F) continue;
            const float away = std::abs(angle_from(angle + turn_ / 2, direction)) - std::abs(turn_) / 2;
            length = std::min(length, length_within(radius) + slope * std::max(away, 0.0F));
        }
        return length;
    }

    /// A mean of the candidates, weighted toward the cheapest, so that it changes smoothly.
    Dodge best() const {
        constexpr int slides_each_way = 4;
        if (space_.is_open() && input_.gates.empty()) return {safe_length(0)};
        constexpr float temperature = 0.03F;
        vec3 sum(0);
        float total = 0;
        float least_cost = std::numeric_limits<float>::max();
        const auto consider = [&](const Dodge& dodge, float cost) {
            const float rescale = std::exp(std::min(cost - least_cost, 0.0F) / temperature);
            least_cost = std::min(least_cost, cost);
            const float weight = std::exp((least_cost - cost) / temperature);
            sum = sum * rescale + vec3(dodge.slide, dodge.rise, dodge.pinch) * weight;
            total = total * rescale + weight;
        };
        // The target has to stay well inside the picture.
        const float widest = std::min(glm::radians(settings_.slide_degrees),
                                      0.62F * std::atan(std::tan(composer_.own.half_fov) * input_.aspect));
        const float own_slide = angle_from(composer_.yaw, composer_.own.angle);
        bool is_free = true;
        for (int step = -slides_each_way; step <= slides_each_way; ++step) {
            const float slide =
                std::clamp(widest * static_cast<float>(step) / slides_each_way,
                           std::min(-widest - own_slide, 0.0F), std::max(widest - own_slide, 0.0F));
            const float length = safe_length(slide);
            const auto [cost, is_behind] = cost_of({length, slide});
            consider({length, slide}, cost);
            is_free = is_free && (step != 0 || (!is_behind && length >= composer_.full));
            if (!is_behind || input_.beyond_gate) continue;
            for (const auto& [rise, pinch] :
                 {std::pair{0.3F, 0.0F}, {0.6F, 0.0F}, {0.8F, 0.5F}, {1.0F, 1.0F}}) {
                const Dodge higher{length, slide, rise, pinch};
                if (pinch == 0 || !input_.gates.empty()) consider(higher, cost_of(higher).first);
            }
        }
        if (is_free) return {composer_.full};
        sum /= total;
        return {std::min(safe_length(sum.x), safe_length(state_.slide.value)), sum.x, sum.y, sum.z};
    }

    /// The least crop, for the place that the lens has eased to, that keeps the loss tolerable.
    float crop_for(Dodge dodge) const {
        dodge.crop = 0;
        const float whole = loss_of(dodge, turn_ / 3);
        if (whole <= 0.6F * tolerable_loss) return 0;
        dodge.crop = 1;
        return std::min((whole - 0.6F * tolerable_loss) / std::max(whole - loss_of(dodge, turn_ / 3), 1e-3F),
                        1.0F);
    }

    /// A wall that the view runs along takes half of the picture as soon as the lens is behind it. So it
    /// pushes the lens around the target, without waiting for the easing.
    float slide_clear(Dodge dodge) const {
        constexpr float step = 0.02F;
        constexpr int most_steps = 6;
        const auto loss_at = [&](float slide) {
            constexpr float margin = 0.05F;
            float worst = 0;
            for (const float aside : {-margin, margin})
                worst =
                    std::max(worst, loss_of({dodge.length, slide + aside, dodge.rise, dodge.pinch, 1}, 0));
            return worst;
        };
        float least = loss_at(dodge.slide);
        float best = dodge.slide;
        const float widest = 0.8F * std::atan(std::tan(composer_.own.half_fov) * input_.aspect);
        for (int i = 2; i < 2 * most_steps + 2 && least > 1.3F * tolerable_loss; ++i) {
            const float slide = dodge.slide + step * static_cast<float>(i % 2 == 0 ? i / 2 : -(i / 2));
            if (std::abs(angle_from(composer_.yaw, composer_.own.angle + slide)) > widest) continue;
            if (const float loss = loss_at(slide); loss < least - 0.05F)
                std::tie(best, least) = std::pair(slide, loss);
        }
        return best;
    }

private:
    float loss_of(const Dodge& dodge, float turn) const {
        const Viewpoint view = composer_.view(dodge, std::max(state_.headroom.value, 0.0F));
        return composer_.lost_from(view, along_angle(view.angle + turn) * view.back, composer_.yaw + turn,
                                   space_, ceiling_);
    }

    /// Ceilings, lintels, slopes and stairs, which the level ring does not meet.
    void feel_above(const WallCast& cast) {
        const vec3 pivot = input_.shot.pivot;
        const vec2 way = along_angle(composer_.own.angle + state_.slide.value);
        const auto toward = [&](float elevation) {
            return Ray{pivot, vec3(way.x, 0, way.y) * std::cos(elevation) + world_up * std::sin(elevation)};
        };
        if (const auto above = cast_for_wall(cast, {pivot, world_up}, no_ceiling, input_.prop_size))
            ceiling_ = above->distance;
        const float range = composer_.full + settings_.clearance;
        const Ray over = toward(std::clamp(composer_.elevation + 0.1F, 0.2F, 1.5F));
        // An upright wall is the ring's to judge, which knows its pillars better.
        if (const auto hit = cast_for_wall(cast, over, range, input_.prop_size); hit && hit->normal.y < -0.3F)
            along_boom_ = hit->distance - settings_.clearance;
        if (const auto hit = cast_for_wall(cast, toward(composer_.elevation), range, input_.prop_size);
            hit && hit->normal.y > 0.5F)
            along_boom_ = std::min(along_boom_, hit->distance - 2 * settings_.clearance);
    }

    /// Also whether the lens would be behind a wall, or too near one.
    std::pair<float, bool> cost_of(const Dodge& dodge) const {
        const Viewpoint view = composer_.view(dodge, std::max(headroom(), 0.0F));
        const float lead = turn_ / 2;
        const vec2 eye = along_angle(view.angle + lead) * view.back + walked_;
        const float clearance = space_.clearance(eye);
        const float own_slide = angle_from(composer_.yaw, composer_.own.angle);
        const float shoulder = glm::mix(
            0.0F, state_.side * glm::radians(settings_.shoulder_degrees) - own_slide,
            glm::smoothstep(0.3F, 0.9F,
                            composer_.tightness(state_.started ? state_.length.value : dodge.length)));
        const auto squared = [](float value) { return value * value; };
        using namespace cost_of_a;
        float cost = metre_nearer * (composer_.full - dodge.length) +
                     slide_off_shoulder * squared(dodge.slide - shoulder) +
                     change_of_slide * squared(dodge.slide - state_.slide.value) +
                     full_rise * (dodge.rise + dodge.pinch) +
                     touching_wall * (1 - glm::smoothstep(0.0F, settings_.clearance, clearance));
        if (clearance < 0) {
            const float lost =
                composer_.lost_from(composer_.view({dodge.length, dodge.slide, dodge.rise, dodge.pinch, 0.5F},
                                                   std::max(headroom(), 0.0F)),
                                    eye, composer_.yaw + lead, space_, ceiling_);
            cost += metre_behind_wall * -clearance + lost_picture * lost +
                    intolerable_loss * std::max(lost - tolerable_loss, 0.0F);
        }
        const float at_gates = cost_at_gates(input_.shot.pivot + vec3(eye.x, view.up, eye.y));
        return {cost + at_gates, clearance < 0 || at_gates > 0};
    }

    float cost_at_gates(vec3 eye) const {
        const vec3 pivot = input_.shot.pivot;
        float cost = 0;
        for (const Gate& gate : input_.gates) {
            const Opening& opening = gate.entry;
            const vec3 from = opening.pose.local_point(pivot);
            const vec3 to = opening.pose.local_point(eye);
            const float behind = 0.05F - to.z - depth_allowed_behind(opening, pivot, input_.velocity);
            if (from.z < 0 || behind <= 0 || std::abs(opening.normal().y) > 0.5F) continue;
            const vec2 met(glm::mix(from, to, std::min(from.z / std::max(from.z - to.z, 1e-3F), 1.0F)));
            if ((input_.may_enter_gates || input_.beyond_gate) &&
                glm::all(glm::lessThan(glm::abs(met), opening.half_size - 0.1F)))
                continue;
            cost += cost_of_a::metre_behind_gate * behind;
        }
        return cost;
    }

    const AvoidanceSettings& settings_;
    const AvoidanceState& state_;
    const AvoidanceInput& input_;
    const Composer& composer_;
    FreeSpace space_;
    std::array<std::pair<float, float>, 2 * FreeSpace::rays> walls_{};  ///< Radius and angle, now and soon.
    float turn_ = 0;  ///< The yaw that the view is about to gain.
    vec2 walked_{0};
    float ceiling_ = no_ceiling;
    float along_boom_ = std::numeric_limits<float>::max();
};

/// In at once, and out slowly after a wait, so that it does not pump.
void ease_distance(const AvoidanceSettings& settings, AvoidanceState& state, float goal, float full,
                   bool relaxed, float seconds) {
    Eased& length = state.length;
    if (goal >= full && length.value >= state.full) {
        length = {full};
    } else if (goal < length.value - 0.02F) {
        state.wait_left = settings.out_wait_seconds;
        ease(length, goal, 0.14F, settings.max_speed, seconds);
    } else if (relaxed) {
        ease(length, goal, 0.3F, std::max(settings.max_speed, far_closing_rate * length.value), seconds);
    } else {
        state.wait_left = std::max(0.0F, state.wait_left - seconds);
        const bool waits = state.wait_left > 0;
        ease(length, waits ? std::min(goal, length.value) : goal, waits ? 0.1F : 0.6F, settings.out_speed,
             seconds);
    }
    length.value = std::min(length.value, full);
}

void steer_dodge(const AvoidanceSettings& settings, AvoidanceState& state, const AvoidanceInput& input,
                 const Composer& composer, float seconds, const WallCast& cast) {
    constexpr float fastest_foreseen_turn = 4;
    const float turned = angle_from(std::exchange(state.yaw, composer.yaw), composer.yaw);
    if (state.started)
        state.turn_rate =
            damp(state.turn_rate, std::clamp(turned / seconds, -fastest_foreseen_turn, fastest_foreseen_turn),
                 12, seconds);
    std::optional<DodgePlanner> planner;
    if (!input.relaxed) planner.emplace(settings, state, input, composer, cast);
    const Dodge goal = planner ? planner->best() : Dodge{composer.full};
    const float headroom = planner ? planner->headroom() : no_ceiling;
    if (goal.slide * state.side < -0.6F * glm::radians(settings.shoulder_degrees)) state.side = -state.side;
    if (!state.started) {
        state.length = {goal.length};
        state.slide = {goal.slide};
        state.rise = {goal.rise};
        state.pinch = {goal.pinch};
        state.headroom = {headroom};
        state.crop = {planner ? planner->crop_for(goal) : 0};
        return;
    }
    ease_distance(settings, state, goal.length, composer.full, input.relaxed, seconds);
    ease(state.slide, goal.slide, 0.22F, 2, seconds);
    ease(state.rise, goal.rise, goal.rise > state.rise.value ? 0.2F : 0.4F, 3, seconds);
    ease(state.pinch, goal.pinch, goal.pinch > state.pinch.value ? 0.12F : 0.3F, 5, seconds);
    ease(state.headroom, headroom, headroom < state.headroom.value ? 0.1F : 0.4F, 8, seconds);
    if (const float slide = planner ? planner->slide_clear(dodge_of(state)) : state.slide.value;
        slide != state.slide.value)
        state.slide = {slide};
    const float crop = planner ? planner->crop_for(dodge_of(state)) : 0;
    ease(state.crop, crop, crop > state.crop.value ? 0.1F : 0.6F, 8, seconds);
}

}  // namespace

FollowShot step_avoidance(const AvoidanceSettings& settings, AvoidanceState& state,
                          const AvoidanceInput& input, float seconds, const WallCast& cast) {
    assert(seconds >= 0 && cast && settings.max_speed > 0 && settings.turn_degrees_per_second > 0);
    const Composer composer(settings, input);
    state.yaw += input.gate_turn;
    if (seconds > 0 || !state.started) {
        steer_dodge(settings, state, input, composer, seconds, cast);
        state.full = composer.full;
    }

    Dodge dodge = dodge_of(state);
    dodge.length = dodge.length >= state.full ? composer.full : std::min(dodge.length, composer.full);
    // With no ceiling in reach, the limit lets go gradually of a shot that is higher still.
    const float roofless =
        glm::smoothstep(no_ceiling - 1, no_ceiling - settings.clearance, state.headroom.value);
    const float headroom = std::max(state.headroom.value, -0.3F) + roofless * composer.full;
    const auto distance_of = [](const Viewpoint& view) { return std::hypot(view.back, view.up); };
    Viewpoint view = composer.view(dodge, headroom);
    if (std::exchange(state.started, true)) {
        // A far camera may close in faster, since that shows less.
        const float most = std::max(settings.max_speed, far_closing_rate * state.distance) * seconds;
        const float allowed = std::clamp(distance_of(view), state.distance - most, state.distance + most);
        if (std::abs(allowed - distance_of(view)) > 1e-4F) {
            dodge.length *= allowed / distance_of(view);
            view = composer.view(dodge, headroom);
        }
    }
    state.distance = distance_of(view);
    if (dodge.length == composer.full && dodge.slide == 0 && dodge.rise == 0 && dodge.pinch == 0 &&
        dodge.crop == 0 && composer.own.up <= headroom)
        return input.shot;

    const vec2 back = along_angle(view.angle) * view.back;
    const quat rotation =
        input.shot.camera.rotation * glm::angleAxis(view.pitch - composer.own.pitch, vec3(1, 0, 0));
    return {input.shot.pivot,
            {input.shot.pivot + vec3(back.x, view.up, back.y), rotation},
            glm::degrees(2 * view.half_fov)};
}

}  // namespace diorama
