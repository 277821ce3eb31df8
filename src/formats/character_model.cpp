#include "formats/character_model.h"

#include <algorithm>
#include <set>

#include <glm/gtc/matrix_transform.hpp>

#include "formats/model_file.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

constexpr std::size_t most_bones = 4096;

Rig one_joint_for(const RawModel& raw) {
    Rig rig{.joints = {{}}, .bones = {{}}};
    const dvec3 center = (raw.low + raw.high) / 2.0;
    for (std::size_t i = 0; i < raw.positions.size(); ++i)
        rig.vertices.push_back({raw.positions[i] - center, raw.model.normals[i]});
    return rig;
}

/// Converters from COLLADA write one clip for each joint, which are all meant to play at once.
void join_clips_of_single_joints(std::vector<Clip>& clips) {
    std::set<std::uint32_t> joints;
    Clip whole{"clip"};
    for (const Clip& clip : clips) {
        const auto is_of_another = [&](const Channel& channel) {
            return channel.joint != clip.channels[0].joint;
        };
        if (clip.channels.empty() || std::ranges::any_of(clip.channels, is_of_another) ||
            !joints.insert(clip.channels[0].joint).second)
            return;
        whole.seconds = std::max(whole.seconds, clip.seconds);
        whole.channels.insert(whole.channels.end(), clip.channels.begin(), clip.channels.end());
    }
    if (clips.size() > 2) clips = {std::move(whole)};
}

/// A clip is chosen by its name, so each needs one of its own.
void name_clips(std::vector<Clip>& clips) {
    std::set<std::string> taken{"", "auto", "none"};
    for (Clip& clip : clips) {
        const std::string stem = clip.name.empty() ? "clip" : clip.name;
        for (int number = clip.name.empty() ? 1 : 2; !taken.insert(clip.name).second; ++number)
            clip.name = fmt::format("{} {}", stem, number);
    }
}

}  // namespace

bool is_character(const Rig& rig) {
    std::vector<bool> moves(rig.joints.size());
    for (const Clip& clip : rig.clips) {
        for (const Channel& channel : clip.channels) moves[channel.joint] = true;
    }
    for (std::size_t i = 0; i < moves.size(); ++i)
        moves[i] = moves[i] || (rig.joints[i].parent >= 0 && moves[rig.joints[i].parent]);
    const auto is_rigged = [&](const SkinVertex& vertex) {
        const Bone& bone = rig.bones[vertex.bones.x];
        return moves[bone.joint] || bone.inverse_bind != mat4(1);
    };
    // A model that only turns on its stand has one joint that moves.
    return rig.bones.size() > 3 &&
           4 * std::ranges::count_if(rig.vertices, is_rigged) > 3 * std::ssize(rig.vertices);
}

Result<CharacterModel> read_character_model(const std::filesystem::path& file) {
    auto raw = read_model(file);
    if (!raw) return raw.error();
    Rig rig = raw->rig ? std::move(*raw->rig) : one_joint_for(*raw);
    if (rig.bones.size() > most_bones)
        return fail("{}: it has {} bones, over a character's limit of {}", path_text(file), rig.bones.size(),
                    most_bones);
    join_clips_of_single_joints(rig.clips);
    name_clips(rig.clips);
    if (std::ranges::all_of(rig.clips, [](const Clip& clip) { return clip.channels.empty(); }))
        raw->warnings.push_back(path_text(file) + ": no clip in it moves a joint, so the character glides");

    Aabb bounds;
    for (const SkinVertex& vertex : rig.vertices) bounds.add(vertex.position);
    const float size = max_component(bounds.size());
    const dvec3 extent = raw->high - raw->low;
    if (!(size > 0 && std::isfinite(size))) return fail("{}: the model has no size", path_text(file));
    // The renderer judges a model by its size in metres, and would take a tall one for a building.
    for (Bone& bone : rig.bones) bone.inverse_bind = glm::scale(bone.inverse_bind, vec3(size));
    Model& model = raw->model;
    model.positions.resize(rig.vertices.size());
    for (std::size_t i = 0; i < rig.vertices.size(); ++i) {
        model.positions[i] = rig.vertices[i].position /= size;
        model.normals[i] = rig.vertices[i].normal;
    }
    model.lights.clear();
    fit_bounds(model);
    // A figure is taller than it is deep.
    const UpAxis up = raw->stated.up.value_or(extent.z > 1.5 * extent.y ? UpAxis::z : UpAxis::y);
    return CharacterModel{std::move(model), std::move(rig), up, std::move(raw->warnings),
                          std::move(raw->sources)};
}

}  // namespace diorama
