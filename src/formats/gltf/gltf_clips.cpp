#include "formats/gltf/gltf_clips.h"

#include <algorithm>

namespace diorama::gltf {
namespace {

/// Each key has three values: the tangent into it, itself, and the tangent out of it.
void resample_spline(const Elements& times, const Elements& values, Channel& channel) {
    constexpr double keys_a_second = 60;
    constexpr double most_between = 32;
    for (std::size_t key = 0; key < times.count; ++key) {
        channel.times.push_back(static_cast<float>(times.at(key)));
        channel.values.push_back(values.vector(3 * key + 1));
        const auto span = static_cast<float>(key + 1 < times.count ? times.at(key + 1) - times.at(key) : 0);
        const int steps =
            span > 0 ? static_cast<int>(std::min(std::round(span * keys_a_second), most_between)) : 0;
        for (int step = 1; step < steps; ++step) {
            const float t = static_cast<float>(step) / static_cast<float>(steps);
            const float rest = 1 - t;
            channel.times.push_back(static_cast<float>(times.at(key)) + t * span);
            channel.values.push_back(
                rest * rest *
                    ((1 + 2 * t) * values.vector(3 * key + 1) + t * span * values.vector(3 * key + 2)) +
                t * t *
                    ((1 + 2 * rest) * values.vector(3 * key + 4) - rest * span * values.vector(3 * key + 3)));
        }
    }
}

void read_keys(GltfDocument& document, const tinygltf::AnimationSampler& sampler, Channel& channel) {
    const Elements times = document.elements(sampler.input, 1);
    const Elements values =
        document.elements(sampler.output, channel.property == Channel::Property::rotation ? 4 : 3);
    const bool is_spline = sampler.interpolation == "CUBICSPLINE";
    if (values.count < times.count * (is_spline ? 3 : 1))
        refuse_draft("an animation has {} values for {} keys", values.count, times.count);
    channel.steps = sampler.interpolation == "STEP";
    if (is_spline) return resample_spline(times, values, channel);
    for (std::size_t key = 0; key < times.count; ++key) {
        channel.times.push_back(static_cast<float>(times.at(key)));
        channel.values.push_back(values.vector(key));
    }
}

}  // namespace

std::vector<Clip> read_clips(GltfDocument& document, std::span<const std::uint32_t> joints) {
    constexpr std::array<std::string_view, 3> paths{"translation", "rotation", "scale"};
    std::vector<Clip> clips;
    std::size_t keys = 0;
    for (const tinygltf::Animation& animation : document.model().animations) {
        Clip clip{animation.name.empty() ? fmt::format("clip_{}", clips.size() + 1) : animation.name};
        for (const tinygltf::AnimationChannel& given : animation.channels) {
            const auto path =
                static_cast<std::size_t>(std::ranges::find(paths, given.target_path) - paths.begin());
            if (path == paths.size() || given.target_node < 0) continue;
            Channel channel{entry_of(joints, given.target_node, "node"),
                            static_cast<Channel::Property>(path)};
            if (channel.joint == no_index) continue;
            read_keys(document, entry_of(animation.samplers, given.sampler, "animation sampler"), channel);
            keys += channel.times.size();
            if (keys > max_keys) refuse_draft("its animations are over the limit of 20 million keys");
            clip.channels.push_back(std::move(channel));
        }
        clips.push_back(std::move(clip));
    }
    return clips;
}

}  // namespace diorama::gltf
