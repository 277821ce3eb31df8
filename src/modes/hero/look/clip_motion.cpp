#include "modes/hero/look/clip_motion.h"

#include <algorithm>
#include <iterator>

namespace diorama {
namespace {

// In the figure's heights, and the last in heights a second.
constexpr float sole_height = 0.06F;
constexpr float touching = 0.025F;
constexpr float slowest_gait = 0.12F;

std::vector<SkinVertex> some_of(const std::vector<SkinVertex>& all) {
    constexpr std::size_t enough = 96;
    std::vector<SkinVertex> some;
    for (std::size_t i = 0; i < all.size(); i += all.size() / enough + 1) some.push_back(all[i]);
    return some;
}

float median_of(std::vector<float> values) {
    std::ranges::sort(values);
    return values.empty() ? 0 : values[values.size() / 2];
}

}  // namespace

vec3 ClipMotion::center_at(float fraction) const {
    const float place = std::clamp(fraction, 0.0F, 1.0F) * samples;
    const int below = std::min(static_cast<int>(place), samples - 1);
    return glm::mix(centers[below], centers[below + 1], place - static_cast<float>(below));
}

ClipSurveyor::ClipSurveyor(const Rig& rig, const RigPose& standing, const mat4& figure_from_file)
    : rig_(rig), figure_from_file_(figure_from_file), body_(some_of(rig.vertices)) {
    const std::vector<mat4> bones = bone_matrices(rig, standing, figure_from_file);
    std::ranges::copy_if(rig.vertices, std::back_inserter(soles_),
                         [&](const SkinVertex& vertex) { return skinned(vertex, bones).y < sole_height; });
    soles_ = soles_.empty() ? body_ : some_of(soles_);
}

ClipMotion ClipSurveyor::survey(const Clip& clip) const {
    constexpr int samples = ClipMotion::samples;
    ClipMotion motion;
    std::array<std::vector<vec3>, samples + 1> soles;
    std::array<std::size_t, samples + 1> lowest{};
    for (int i = 0; i <= samples; ++i) {
        const RigPose pose = sample_clip(rig_, clip, clip.seconds * static_cast<float>(i) / samples);
        const std::vector<mat4> bones = bone_matrices(rig_, pose, figure_from_file_);
        for (const SkinVertex& vertex : body_)
            motion.centers[i] += skinned(vertex, bones) / static_cast<float>(body_.size());
        for (const SkinVertex& vertex : soles_) soles[i].push_back(skinned(vertex, bones));
        lowest[i] =
            std::ranges::min_element(soles[i], {}, [](vec3 point) { return point.y; }) - soles[i].begin();
    }
    if (clip.seconds <= 0) return motion;
    const auto lift = [&](int i) { return soles[i][lowest[i]].y; };
    float ground = lift(0);
    for (int i = 0; i <= samples; ++i) ground = std::min(ground, lift(i));

    // A planted foot moves back under the body as fast as the ground would.
    std::vector<float> slips;
    for (int i = 0; i < samples; ++i) {
        if (lift(i) > ground + touching) continue;
        const vec3 slip =
            level_part(soles[i + 1][lowest[i]] - soles[i][lowest[i]]) - motion.travel() / float{samples};
        slips.push_back(glm::length(slip));
        motion.way -= slip;
    }
    motion.speed = median_of(slips) * samples / clip.seconds;
    motion.way /= std::max(median_of(slips) * static_cast<float>(slips.size()), 1e-6F);
    if (const float travelled = glm::length(motion.travel()); travelled > 0.1F) {
        motion.speed = travelled / clip.seconds;
        motion.way = motion.travel() / travelled;
    }
    if (motion.speed < slowest_gait) motion.speed = 0;

    const auto behind = [&](int i) { return soles[i][0].z - motion.centers[i].z; };
    int step = 0;
    int highest = 0;
    for (int i = 0; i < samples; ++i) {
        if (behind(i) < behind(step)) step = i;
        if (lift(i) > lift(highest)) highest = i;
    }
    motion.first_step = static_cast<float>(step) / samples;
    glm::ivec2 flight(highest);
    while (flight.x > 0 && lift(flight.x) > touching) --flight.x;
    while (flight.y < samples && lift(flight.y) > touching) ++flight.y;
    if (lift(highest) > 4 * touching && std::max(lift(flight.x), lift(flight.y)) <= touching)
        motion.flight = vec2(flight) / float{samples};
    return motion;
}

}  // namespace diorama
