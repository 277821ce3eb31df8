#include "techniques/character/character.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace diorama {
namespace {

constexpr float standstill_speed = 0.01F;
constexpr float timer_slack = 1e-4F;  // a timer of a whole number of steps must not depend on rounding

vec3 heading_of(float yaw) {
    return {-std::sin(yaw), 0, -std::cos(yaw)};
}

float turned_toward(float yaw, float target, float limit) {
    const float turn = std::remainder(target - yaw, glm::two_pi<float>());
    return std::remainder(yaw + std::clamp(turn, -limit, limit), glm::two_pi<float>());
}

/// Shows what is moving away from a capsule where it will be when the step ends. A flight would otherwise
/// run into a sinking lift that is no longer there. What comes nearer is left to `make_way`.
class Receding {
public:
    Receding(const Obstacles& obstacles, const Capsule& capsule, float travel, float seconds)
        : source_(obstacles), capsule_(capsule), travel_(travel), seconds_(seconds) {}

    Obstacles obstacles() {
        return {.owner = [this](std::size_t triangle, vec3 point) { return source_.at(triangle, point); },
                .fetch = [this](const Reach& wanted) { return fetch(wanted); }};
    }

private:
    TriangleRun fetch(const Reach& wanted) {
        const TriangleRun run = source_.within({wanted.shape, wanted.displacement, wanted.margin + travel_});
        moved_.clear();
        for (std::size_t i = 0; i < run.triangles.size(); ++i) {
            const auto move = [&](vec3 point) {
                return source_.at(run.first + i, point).velocity * seconds_;
            };
            const auto [a, b, c] = run.triangles[i];
            const auto recedes = [&] {
                const Proximity nearest = proximity(capsule_, run.triangles[i]);
                return glm::dot(move(nearest.point), nearest.normal) < -1e-5F;
            };
            const Triangle later{a + move(a), b + move(b), c + move(c)};
            const bool still = later.a == a && later.b == b && later.c == c;
            moved_.push_back(still || recedes() ? later : run.triangles[i]);
        }
        return {moved_, run.first};
    }

    const Obstacles& source_;
    Capsule capsule_;
    float travel_;
    float seconds_;
    SmallVector<Triangle, 64> moved_;
};

/// One step's work, so that its parts need not pass everything to each other.
struct Stepper {
    const CharacterSettings& settings;
    CharacterState& state;
    const CharacterInput& input;
    float seconds;
    vec3 wish = no_longer_than(level_part(input.move), 1);
    bool steering = glm::length(wish) > 1e-3F;
    CharacterStep step{};
    float on_ground = 1;  ///< The fraction of the step that is left after a landing.

    Gait wanted_gait() const {
        if (input.run) return Gait::run;
        return state.walked_seconds > settings.trot_after_seconds + timer_slack ? Gait::trot : Gait::walk;
    }

    float top_speed() const {
        if (input.run) return settings.run_speed;
        return wanted_gait() == Gait::trot ? settings.trot_speed : settings.walk_speed;
    }

    float turn_limit() const { return glm::radians(settings.turn_degrees_per_second) * seconds; }

    void steer_on_foot() {
        const float kept = std::exp(-settings.speed_smoothing * seconds);
        if (input.facing) {
            state.drive = glm::mix(wish * top_speed(), state.drive, kept);
        } else {
            const float speed = glm::length(state.drive);
            float course = speed > 0 ? yaw_of(state.drive) : state.yaw;
            if (steering) {
                const bool pivots = speed < settings.pivot_below * settings.walk_speed;
                const float limit = pivots ? glm::pi<float>() : turn_limit();
                course = turned_toward(course, yaw_of(wish), limit);
                state.yaw = turned_toward(state.yaw, yaw_of(wish), limit);
            }
            state.drive = heading_of(course) * glm::mix(glm::length(wish) * top_speed(), speed, kept);
        }
        if (!steering && glm::length(state.drive) < standstill_speed) state.drive = vec3(0);
    }

    void steer_in_air() {
        if (!steering) return;
        const vec3 level = level_part(state.drive);
        const vec3 steered = level + wish * ((settings.air_control + input.air_aid) * seconds);
        state.drive += no_longer_than(steered, std::max(glm::length(level), top_speed())) - level;
        if (!input.facing) state.yaw = turned_toward(state.yaw, yaw_of(wish), turn_limit());
    }

    void leave_ground() {
        state.grounded = false;
        state.drive += state.ground_velocity;
        state.ground_velocity = vec3(0);
    }

    void jump_if_asked(const Obstacles& obstacles) {
        const bool can =
            (state.grounded || state.grace_left > timer_slack) && state.repeat_left < timer_slack;
        if (!can || !(input.jump || state.press_left > timer_slack) || settings.jump_height <= 0) return;
        if (step.footing) state.ground_velocity = obstacles.at(step.footing->triangle, state.feet).velocity;
        state.takeoff_rise = state.ground_velocity.y;
        state.drive.y = std::sqrt(2 * settings.gravity * settings.jump_height);
        leave_ground();
        state.jumping = step.jumped = true;
        state.press_left = state.grace_left = 0;
        step.footing.reset();
    }

    void walk(const CapsuleMover& mover, float duration) {
        if (state.drive == vec3(0)) return;
        MoverResult moved = mover.walk(state.feet, state.drive * duration, *step.footing);
        step.climbed = moved.feet.y - state.feet.y;
        step.footing = moved.footing;
        for (const MoverContact& contact : moved.contacts) step.contacts.push_back(contact);
        state.feet = moved.feet;
    }

    /// Moves the character with its platform. The sweep ignores that platform, which has not moved yet.
    void ride(const Obstacles& obstacles) {
        const std::size_t ground = step.footing->triangle;
        const vec3 halfway = state.feet + obstacles.at(ground, state.feet).velocity * (seconds / 2);
        const Obstacle platform = obstacles.at(ground, halfway);
        state.ground_velocity = platform.velocity;
        step.carried_turn = platform.yaw_rate * seconds * on_ground;
        state.yaw += step.carried_turn;
        if (platform.velocity == vec3(0)) return;

        vec3 move = platform.velocity * seconds;
        // A landing has met a sinking platform where it will be, and a rising one where it was.
        if (step.landing_speed) move = level_part(move) * on_ground + world_up * std::max(0.0F, move.y);
        SmallVector<Triangle, 32> others;
        const auto fetch_others = [&](const Reach& wanted) {
            const TriangleRun nearby = obstacles.within({wanted.shape, wanted.displacement, wanted.margin});
            others.clear();
            for (std::size_t i = 0; i < nearby.triangles.size(); ++i) {
                // The members of a turning group agree only to rounding.
                if (glm::distance(obstacles.at(nearby.first + i, halfway).velocity, platform.velocity) >
                    1e-4F * glm::length(platform.velocity))
                    others.push_back(nearby.triangles[i]);
            }
            return TriangleRun{others};
        };
        const vec3 feet =
            CapsuleMover(settings.shape, {.fetch = std::ref(fetch_others)}).fly(state.feet, move).feet;
        step.carried = feet - std::exchange(state.feet, feet);
    }

    void land(const CapsuleMover& mover, const Obstacles& obstacles, float fraction_left) {
        step.landing_speed =
            touch_down(settings, state, obstacles.at(step.footing->triangle, state.feet).velocity);
        on_ground = fraction_left;
        walk(mover, seconds * fraction_left);
    }

    /// The velocity of the platform that made all these contacts, if one did.
    static vec3 common_velocity(const Obstacles& obstacles, const MoverContacts& contacts) {
        const auto owner = [&](const MoverContact& contact) {
            return obstacles.at(contact.triangle, contact.point);
        };
        const bool driven = std::ranges::all_of(contacts, &Obstacle::driven, owner);
        return driven && !contacts.empty() ? owner(contacts.front()).velocity : vec3(0);
    }

    void fly(const Obstacles& obstacles) {
        const vec3 before = state.drive;
        const float fastest_fall = std::min(before.y, -settings.max_fall_speed);
        state.drive.y = std::max(before.y - settings.gravity * seconds, fastest_fall);
        const bool aided = input.air_aid > 0 && steering;
        // The mean of the two velocities gives the exact parabola at any time step.
        const vec3 move = (before + state.drive) * (seconds / 2);
        Receding receding(obstacles, settings.shape.at(state.feet), glm::length(move), seconds);
        const CapsuleMover mover(settings.shape,
                                 obstacles.owner && obstacles.may_move ? receding.obstacles() : obstacles);
        MoverResult moved = mover.fly(state.feet, move, aided ? wish : vec3(0));
        state.feet = moved.feet;
        const vec3 frame = common_velocity(obstacles, moved.contacts);
        state.velocity = frame + mover.deflect(state.drive - frame, moved.contacts);
        step.footing = moved.footing;
        step.contacts = std::move(moved.contacts);

        // It goes on pressing against the side of what it is trying to get onto.
        const bool rising = state.jumping && state.velocity.y > state.takeoff_rise + standstill_speed;
        const bool reaching = rising || (aided && state.drive.y < 0);
        if (!reaching || !steering || glm::length(level_part(state.drive)) > settings.run_speed * 1.01F) {
            state.drive = state.velocity;
        }
        step.apex = state.jumping && before.y > state.takeoff_rise &&
                    (state.drive.y <= state.takeoff_rise || step.footing);
        if (step.footing) land(mover, obstacles, moved.fraction_left);
    }

    void move(const Obstacles& obstacles) {
        const CapsuleMover mover(settings.shape, obstacles);
        state.feet = mover.push_out(state.feet, state.grounded);
        if (state.grounded) {
            step.footing = mover.footing(state.feet, {true, state.drive});
            // The ground may have moved a little from under it.
            if (!step.footing) {
                const MoverResult lowered = mover.fly(state.feet, world_up * -0.02F);
                if (lowered.footing) state.feet = lowered.feet;
                step.footing = lowered.footing;
            }
            if (!step.footing) leave_ground();
        }
        state.grounded ? steer_on_foot() : steer_in_air();
        jump_if_asked(obstacles);
        step.attempted_velocity = state.drive + state.ground_velocity;

        if (state.grounded) {
            const vec3 from = state.feet;
            walk(mover, seconds);
            // Only a walk that was hindered is measured: positions hold fewer digits than velocities.
            state.velocity = step.contacts.empty() ? state.drive : level_part(state.feet - from) / seconds;
        } else {
            fly(obstacles);
        }
        if (!state.grounded) return;
        if (step.footing) ride(obstacles);
        state.velocity += state.ground_velocity;
        if (!step.footing) leave_ground();
    }

    Gait shown_gait() const {
        if (!state.grounded) return Gait::jump;
        if (glm::length(state.velocity - state.ground_velocity) < 0.1F) return Gait::idle;
        return steering ? wanted_gait() : Gait::walk;
    }
};

}  // namespace

CharacterSettings scaled(CharacterSettings settings, float scale) {
    for (float* length : {&settings.shape.height, &settings.shape.radius, &settings.shape.step_height,
                          &settings.walk_speed, &settings.trot_speed, &settings.run_speed, &settings.gravity,
                          &settings.max_fall_speed, &settings.jump_height, &settings.air_control})
        *length *= scale;
    return settings;
}

std::string_view name_of(Gait gait) {
    constexpr std::array<std::string_view, 5> names{"idle", "walk", "trot", "run", "jump"};
    return names.at(static_cast<std::size_t>(gait));
}

float touch_down(const CharacterSettings& settings, CharacterState& state, vec3 ground_velocity) {
    const float speed = std::max(0.0F, ground_velocity.y - state.drive.y);
    state.velocity = state.drive = level_part(state.drive - ground_velocity);
    if (state.jumping) state.repeat_left = settings.jump_repeat_seconds;
    state.jumping = false;
    state.grounded = true;
    return speed;
}

CharacterStep step_character(const CharacterSettings& settings, CharacterState& state,
                             const CharacterInput& input, float seconds, const ObstacleQuery& query) {
    assert(seconds >= 0 && settings.shape.radius > 0 && query);
    Stepper stepper{settings, state, input, seconds};
    state.walked_seconds = stepper.steering && !input.run ? state.walked_seconds + seconds : 0;
    if (input.facing) state.yaw = *input.facing;
    if (input.jump) state.press_left = settings.jump_buffer_seconds + 2 * seconds;
    state.press_left = std::max(0.0F, state.press_left - seconds);
    state.repeat_left = std::max(0.0F, state.repeat_left - seconds);

    const float speed = std::max(glm::length(state.drive), stepper.top_speed()) +
                        glm::length(state.ground_velocity) + settings.gravity * seconds +
                        std::sqrt(2 * settings.gravity * settings.jump_height);
    constexpr float probe_reach = 0.06F;
    stepper.move(
        query(settings.shape.at(state.feet), speed * seconds + settings.shape.step_height + probe_reach));

    state.grace_left =
        state.grounded ? settings.jump_grace_seconds : std::max(0.0F, state.grace_left - seconds);
    state.gait = stepper.shown_gait();
    return std::move(stepper.step);
}

}  // namespace diorama
