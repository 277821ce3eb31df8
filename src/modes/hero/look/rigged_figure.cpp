#include "modes/hero/look/rigged_figure.h"

#include <algorithm>
#include <utility>

#include <glm/gtc/matrix_transform.hpp>

#include "modes/hero/look/clip_names.h"

namespace diorama {
namespace {

using enum ClipRole;

// Outside these a clip looks worse than feet that slide.
constexpr float slowest_rate = 0.45F;
constexpr float fastest_rate = 2.2F;
constexpr float most_strides_a_second = 2.8F;
constexpr float longest_landing = 0.5F;

/// The weights of walk, trot and run among themselves.
vec3 gait_weights(float pace) {
    const float trotting = std::clamp(pace - 1, 0.0F, 1.0F);
    const float running = std::clamp(pace - 2, 0.0F, 1.0F);
    return {1 - trotting, trotting - running, running};
}

mat4 turn_upright(UpAxis up) {
    return mat3(with_y_up(vec3(1, 0, 0), up), with_y_up(vec3(0, 1, 0), up), with_y_up(vec3(0, 0, 1), up));
}

Aabb upright_bounds(const CharacterModel& source, const RigPose& pose) {
    const std::vector<mat4> bones = bone_matrices(source.rig, pose, turn_upright(source.up));
    Aabb bounds;
    for (const SkinVertex& vertex : source.rig.vertices) bounds.add(skinned(vertex, bones));
    return bounds;
}

/// From the joints that are named left to those that are named right.
vec3 rightward(const Rig& rig, std::span<const mat4> joints) {
    std::array<vec4, 2> sums{};
    for (std::size_t i = 0; i < joints.size(); ++i) {
        for (const std::string& word : words_of_name(rig.joints[i].name)) {
            if (word == "l" || word == "left") sums[0] += joints[i][3];
            if (word == "r" || word == "right") sums[1] += joints[i][3];
        }
    }
    return sums[0].w > 0 && sums[1].w > 0 ? level_part(sums[1] / sums[1].w - sums[0] / sums[0].w) : vec3(0);
}

}  // namespace

ClipClocks interpolate(const ClipClocks& from, const ClipClocks& to, float fraction) {
    // A clock that has just been started again has no earlier time.
    const auto mix = [&](auto member) {
        return std::lerp(std::min(from.*member, to.*member), to.*member,
                         static_cast<std::decay_t<decltype(to.*member)>>(fraction));
    };
    return {mix(&ClipClocks::idle_seconds), mix(&ClipClocks::strides), mix(&ClipClocks::air_seconds),
            mix(&ClipClocks::landed_seconds), to.impact};
}

RiggedFigure::RiggedFigure(std::shared_ptr<const CharacterModel> source, const CharacterChoice& choice)
    : source_(std::move(source)), bone_bounds_(source_->rig.bones.size()) {
    const Rig& rig = source_->rig;
    for (const SkinVertex& vertex : rig.vertices) {
        for (int i = 0; i < 4; ++i) {
            if (vertex.weights[i] > 0) bone_bounds_[vertex.bones[i]].add(vertex.position);
        }
    }
    std::vector<std::string> names(rig.clips.size());
    std::ranges::transform(rig.clips, names.begin(), &Clip::name);
    ClipPlaces matched = match_clip_names(names);
    const RigPose standing = standing_pose(matched);
    stand_upright(standing);
    if (matched == ClipPlaces{}) {
        // Names such as `Take 001` say nothing, but the feet do.
        constexpr std::size_t most_tried = 8;
        const ClipSurveyor surveyor(rig, standing, figure_from_file_);
        for (std::size_t i = std::min(names.size(), most_tried); i-- > 0;)
            matched.of(surveyor.survey(rig.clips[i]).speed > 0 ? walk : idle) = i;
    }
    choose_clips(matched, choice);
    const float yaw = glm::radians(choice.turn_degrees) - facing_yaw({rig, standing, figure_from_file_});
    figure_from_file_ = to_matrix({vec3(0), yaw_pitch_roll(yaw)}) * figure_from_file_;

    const ClipSurveyor surveyor(rig, standing, figure_from_file_);
    for (Role& role : roles_) {
        if (role.clip) role = {role.clip, surveyor.survey(*role.clip), true};
    }
    fill_in_roles();
}

RigPose RiggedFigure::standing_pose(const ClipPlaces& matched) const {
    const Rig& rig = source_->rig;
    for (const ClipRole role : {idle, walk, run}) {
        if (const auto index = matched.of(role)) return sample_clip(rig, rig.clips[*index], 0);
    }
    if (rig.clips.empty()) return rest_pose(rig);
    // A nameless clip may begin in a crouch, and a rest pose may lie on its back.
    const RigPose rest = rest_pose(rig);
    const RigPose first = sample_clip(rig, rig.clips.front(), 0);
    return upright_bounds(*source_, rest).size().y > 1.1F * upright_bounds(*source_, first).size().y ? rest
                                                                                                     : first;
}

void RiggedFigure::choose_clips(const ClipPlaces& matched, const CharacterChoice& choice) {
    const Rig& rig = source_->rig;
    for (std::size_t role = 0; role < roles_.size(); ++role) {
        const std::optional<std::string>& name = choice.clips[role];
        if (const auto index = matched[role]; index && name != "") roles_[role].clip = &rig.clips[*index];
        if (const auto named = std::ranges::find(rig.clips, name, &Clip::name); named != rig.clips.end())
            roles_[role].clip = &*named;
    }
}

void RiggedFigure::stand_upright(const RigPose& pose) {
    const Aabb bounds = upright_bounds(*source_, pose);
    // The origin is between the feet as a rule, and the middle of the bounds is not where it holds a spear.
    const vec3 middle = bounds.contains({0, bounds.center().y, 0}) ? vec3(0) : bounds.center();
    const float height = std::max(bounds.size().y, 1e-3F * max_component(bounds.size()));
    figure_from_file_ = glm::translate(glm::scale(mat4(1), vec3(height > 0 ? 1 / height : 1)),
                                       -vec3(middle.x, bounds.min.y, middle.z)) *
                        turn_upright(source_->up);
}

float RiggedFigure::facing_yaw(const ClipSurveyor& surveyor) const {
    const Rig& rig = source_->rig;
    const vec3 right = rightward(rig, joint_matrices(rig, rest_pose(rig), figure_from_file_));
    const Clip* gait = clip_for(walk) ? clip_for(walk) : clip_for(run);
    const ClipMotion motion = gait ? surveyor.survey(*gait) : ClipMotion();
    // Where neither names nor steps tell, it faces +Z, as glTF asks and most tools export.
    const vec3 forward = glm::length(right) > 0.03F                           ? glm::cross(world_up, right)
                         : motion.speed > 0 && glm::length(motion.way) > 0.7F ? motion.way
                                                                              : vec3(0, 0, 1);
    return std::round(yaw_of(forward) / glm::half_pi<float>()) * glm::half_pi<float>();
}

void RiggedFigure::fill_in_roles() {
    const ByRole<Role> own = roles_;
    const std::vector<std::pair<ClipRole, std::vector<ClipRole>>> nearest{{idle, {walk, trot, run}},
                                                                          {walk, {trot, run, idle}},
                                                                          {trot, {run, walk, idle}},
                                                                          {run, {trot, walk, idle}},
                                                                          {jump, {run, trot, walk, idle}}};
    for (const auto& [role, others] : nearest) {
        for (const ClipRole other : others) {
            if (!clip_for(role)) roles_.of(role) = {own.of(other).clip, own.of(other).motion};
        }
    }
}

void RiggedFigure::advance(ClipClocks& clocks, const Animation& animation, const CharacterState& character,
                           float speed, float seconds) const {
    clocks.idle_seconds += static_cast<double>(seconds);
    clocks.landed_seconds += seconds;
    const bool was_in_air = std::exchange(clocks.in_air, !character.grounded);
    if (clocks.in_air) {
        clocks.air_seconds = (was_in_air ? clocks.air_seconds : 0) + seconds;
        return;
    }
    if (was_in_air) {
        clocks.impact = glm::smoothstep(0.1F, 0.4F, clocks.air_seconds);
        clocks.landed_seconds = 0;
    }
    const vec3 weights = gait_weights(animation.pace);
    for (const auto& [gait, weight] : {std::pair{walk, weights.x}, {trot, weights.y}, {run, weights.z}}) {
        const Role& role = roles_.of(gait);
        if (!role.clip || role.clip->seconds <= 0) continue;
        const float fastest = std::clamp(most_strides_a_second * role.clip->seconds, 1.0F, fastest_rate);
        const float rate =
            role.motion.speed > 0 ? std::clamp(speed / role.motion.speed, slowest_rate, fastest) : 1;
        clocks.strides += static_cast<double>(weight * rate / role.clip->seconds * seconds);
    }
}

RiggedFigure::Sample RiggedFigure::sample(ClipRole which, const Animation& animation,
                                          const ClipClocks& clocks) const {
    const auto& [clip, motion, is_own] = roles_.of(which);
    if (!clip) return {rest_pose(source_->rig)};
    const float seconds = std::max(clip->seconds, 1e-3F);
    const bool is_gait = which == walk || which == trot || which == run;
    float fraction = 0;
    if (is_gait) {
        fraction = glm::fract(static_cast<float>(glm::fract(clocks.strides)) + motion.first_step);
    } else if (!is_own) {
        // A gait stands in as one pose: in the air with its legs apart, and at rest with them side by side.
        fraction = glm::fract(motion.first_step + (which == idle ? 0.25F : 0));
    } else if (which == idle) {
        fraction = static_cast<float>(glm::fract(clocks.idle_seconds / static_cast<double>(seconds)));
    } else if (which == jump && motion.flight.y > 0) {
        fraction = glm::mix(motion.flight.x, motion.flight.y, 0.5F - 0.4F * animation.rising);
    } else {
        fraction = std::min((which == jump ? clocks.air_seconds : clocks.landed_seconds) / seconds, 1.0F);
    }
    vec3 offset = -motion.travel() * fraction;
    if (const Role& standing = roles_.of(idle); (which == jump || which == land) && standing.clip) {
        const vec3 moved = motion.center_at(fraction) - standing.motion.centers.front();
        offset = -vec3(moved.x, std::max(moved.y, 0.0F), moved.z);
    }
    return {sample_clip(source_->rig, *clip, fraction * seconds), offset};
}

std::vector<DrawItem> RiggedFigure::items(ObjectId object, const Pose& feet, float height,
                                          const Animation& animation, const ClipClocks& clocks) const {
    const float moving = glm::smoothstep(0.0F, 0.5F, animation.pace);
    const Clip* landing = clip_for(land);
    const float landed =
        landing ? clocks.landed_seconds / std::clamp(landing->seconds, 1e-3F, longest_landing) : 1;
    // It runs out of a landing sooner than it stands up from one.
    const float crouch = clocks.impact * (1 - 0.65F * moving) * (1 - glm::smoothstep(0.4F, 1.0F, landed));
    const float on_foot = (1 - animation.airborne) * (1 - crouch);
    const vec3 gaits = gait_weights(animation.pace) * moving * on_foot;
    const ByRole<float> weights{
        (1 - moving) * on_foot,           gaits.x, gaits.y, gaits.z, animation.airborne,
        (1 - animation.airborne) * crouch};

    Sample blended{rest_pose(source_->rig)};
    float total = 0;
    for (std::size_t role = 0; role < weights.size(); ++role) {
        if (weights[role] < 1e-3F) continue;
        const Sample next = sample(static_cast<ClipRole>(role), animation, clocks);
        total += weights[role];
        blend_pose(blended.pose, next.pose, weights[role] / total);
        blended.offset = glm::mix(blended.offset, next.offset, weights[role] / total);
    }

    const auto skin = std::make_shared<Skin>();
    skin->vertices = {source_, &source_->rig.vertices};
    skin->bones = bone_matrices(source_->rig, blended.pose,
                                glm::translate(mat4(1), blended.offset) * figure_from_file_);
    for (std::size_t bone = 0; bone < bone_bounds_.size(); ++bone) {
        if (bone_bounds_[bone].empty()) continue;
        for (const vec3 corner : Obb::of(bone_bounds_[bone]).corners())
            skin->bounds.add(vec3(skin->bones[bone] * vec4(corner, 1)));
    }
    DrawItem item{object, {source_, &source_->model}, 0, feet, vec3(height)};
    item.shades_walls = false;
    item.skin = skin;
    std::vector<DrawItem> parts;
    for (; item.part < source_->model.parts.size(); ++item.part) parts.push_back(item);
    return parts;
}

}  // namespace diorama
