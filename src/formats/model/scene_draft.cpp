#include "formats/model/scene_draft.h"

#include <algorithm>
#include <set>

#include "formats/encoding.h"
#include "formats/model/mesh_builder.h"
#include "formats/model/stage.h"
#include "formats/obj/statements.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

using glm::dmat3;

template <typename Vector>
bool is_finite(const Vector& vector) {
    return !glm::any(glm::isnan(vector)) && !glm::any(glm::isinf(vector));
}

/// Zero where it has no direction.
vec3 unit_or_zero(dvec3 vector) {
    const double length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? vec3(vector / length) : vec3(0);
}

/// The inverse transpose up to a positive factor. It exists where a node is squashed flat, too.
dmat3 normal_matrix(const dmat3& linear) {
    const dmat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                          glm::cross(linear[0], linear[1]));
    return glm::determinant(linear) < 0 ? -cofactors : cofactors;
}

/// UTF-8 on one line, and short enough to be part of an object's name.
std::string tidy_name(const std::string& written) {
    constexpr std::size_t max_bytes = 900;
    std::string name = to_utf8(written);
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
    std::size_t length = std::min(name.size(), max_bytes);
    while (length < name.size() && (name[length] & 0xC0) == 0x80) --length;
    return std::string(obj::trimmed(std::string_view(name).substr(0, length)));
}

/// Blender's first frame is 1, and clips cut from one timeline start later still. A loop would stall there.
void start_at_zero(Clip& clip) {
    float start = std::numeric_limits<float>::max();
    for (const Channel& channel : clip.channels) {
        if (channel.times.size() > 1) start = std::min(start, channel.times.front());
    }
    for (Channel& channel : clip.channels) {
        for (float& time : channel.times) time = channel.times.size() > 1 ? time - start : 0;
    }
}

/// Keys are finite and in rising order, and rotations are of unit length.
void tidy_clip(Clip& clip) {
    clip.name = tidy_name(clip.name);
    start_at_zero(clip);
    for (Channel& channel : clip.channels) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < channel.times.size(); ++i) {
            const float time = channel.times[i];
            vec4 value = channel.values[i];
            if (channel.property == Channel::Property::rotation) value = glm::normalize(value);
            if (!is_finite(value) || !std::isfinite(time) || (kept > 0 && time <= channel.times[kept - 1]))
                continue;
            channel.times[kept] = time;
            channel.values[kept++] = value;
            clip.seconds = std::max(clip.seconds, time);
        }
        channel.times.resize(kept);
        channel.values.resize(kept);
    }
    std::erase_if(clip.channels, [](const Channel& channel) { return channel.times.empty(); });
}

/// A toon outline is a copy of a shape, a little larger and inside out, of which only the far side is meant
/// to show. We draw both sides, so it would hide the shape. A room is inside out too, so the name has to
/// tell.
bool is_outline_hull(const DraftMesh& mesh, const Material& material) {
    if (obj::lower_case(material.name).find("outline") == std::string::npos) return false;
    dvec3 center(0);
    for (const vec3 position : mesh.positions)
        center += dvec3(position) / static_cast<double>(mesh.positions.size());
    double volume = 0;
    double area = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t slot) {
            return dvec3(mesh.positions[mesh.indices[i + slot]]) - center;
        };
        const dvec3 across = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        volume += glm::dot(corner(0), across);
        area += glm::length(across);
    }
    return volume < -1e-4 * std::pow(area, 1.5);
}

class Flattener {
public:
    Flattener(SceneDraft& draft, const std::filesystem::path& file, Progress& progress)
        : draft_(draft), file_(file), name_(path_text(file)), progress_(progress) {}

    Result<RawModel> run() {
        for (const std::string& cause : draft_.warnings) warnings_.add(name_, 0, to_utf8(cause));
        drop_outline_hulls();
        place_nodes();
        if (const Status placed = place_instances(); !placed) return placed.error();
        draft_.meshes = {};
        const auto vertices = index_corners(lists_, runs_, part_names_, raw_, progress_);
        if (!vertices) return cancelled(name_);
        corners_ = {};
        copy_vertices(lists_, *vertices, raw_);
        if (raw_.rig) finish_rig(*vertices);
        lists_ = {};
        place_lights();

        raw_.sources = {file_};
        raw_.sources.insert(raw_.sources.end(), draft_.sources.begin(), draft_.sources.end());
        if (!make_materials()) return cancelled(name_);
        raw_.stated = draft_.stated;
        raw_.hint = draft_.hint;
        if (draft_.is_own_export)
            raw_.known_units = {1, UpAxis::y, "Diorama wrote this file, in metres with +Y up."};
        raw_.warnings = warnings_.lines();
        return std::move(raw_);
    }

private:
    void drop_outline_hulls() {
        std::vector<bool> hulls;
        for (const DraftMesh& mesh : draft_.meshes)
            hulls.push_back(is_outline_hull(mesh, draft_.materials[mesh.material].material));
        const auto is_hull = [&](const DraftInstance& instance) { return hulls[instance.mesh]; };
        if (!std::ranges::all_of(draft_.instances, is_hull) && std::erase_if(draft_.instances, is_hull) > 0)
            warnings_.add(name_, 0, "its toon outlines are left out");
    }

    void place_nodes() {
        for (DraftNode& node : draft_.nodes) {
            const int parent = node.joint.parent;
            node.joint.name = tidy_name(node.joint.name);
            world_.push_back(parent < 0 ? node.transform : world_[parent] * node.transform);
            named_by_.push_back(node.joint.name.empty() && parent >= 0 ? named_by_[parent]
                                                                       : named_by_.size());
        }
        for (Clip& clip : draft_.clips) tidy_clip(clip);
        std::erase_if(draft_.clips, [](const Clip& clip) { return clip.channels.empty(); });
        if (draft_.skins.empty() && draft_.clips.empty()) return;
        Rig& rig = raw_.rig.emplace();
        for (const DraftNode& node : draft_.nodes) rig.joints.push_back(node.joint);
        rig.clips = std::move(draft_.clips);
        for (const std::vector<Bone>& skin : draft_.skins) {
            first_bones_.push_back(static_cast<std::uint32_t>(rig.bones.size()));
            for (const Bone& bone : skin) add_bone(rig, bone);
        }
    }

    std::uint32_t add_bone(Rig& rig, const Bone& bone) {
        rig.bones.push_back(bone);
        rest_bones_.push_back(world_[bone.joint] * dmat4(bone.inverse_bind));
        return static_cast<std::uint32_t>(rig.bones.size() - 1);
    }

    dmat4 rest_matrix(const SkinVertex& vertex) const {
        dmat4 sum(0);
        for (int i = 0; i < 4; ++i) {
            if (vertex.weights[i] > 0) sum += rest_bones_[vertex.bones[i]] * double{vertex.weights[i]};
        }
        return sum;
    }

    void start_part(std::uint32_t node) {
        const std::string& own = draft_.nodes[named_by_[node]].joint.name;
        const std::string stem = own.empty() ? "default" : own;
        std::string name = stem;
        int& uses = name_uses_[stem];
        while (!taken_names_.insert(name).second) name = fmt::format("{}_{}", stem, ++uses + 1);
        part_names_.push_back(name);
    }

    Status place_instances() {
        progress_.stage = "Placing";
        std::size_t corners = 0;
        std::size_t vertices = 0;
        for (const DraftInstance& instance : draft_.instances) {
            const DraftMesh& mesh = draft_.meshes[instance.mesh];
            corners += mesh.indices.size();
            vertices += mesh.positions.size();
            has_colors_ |= !mesh.colors.empty();
        }
        corners_.reserve(corners);  // The runs point into it.
        lists_.positions.reserve(vertices);
        std::uint32_t node = no_index;
        for (const DraftInstance& instance : draft_.instances) {
            if (progress_.cancelled) return cancelled(name_);
            progress_.fraction = static_cast<float>(corners_.size()) / static_cast<float>(corners);
            if (std::exchange(node, instance.node) != instance.node) start_part(node);
            if (part_names_.size() > max_parts)
                return fail("{}: the file has parts over the limit of {}; join some", name_, max_parts);
            if (!place(instance))
                return fail("{}: a position in {} is not a finite number", name_,
                            obj::excerpt(part_names_.back()));
        }
        if (materials_in_use_.size() > max_parts)
            return fail("{}: the file has materials over the limit of {}; join some", name_, max_parts);
        std::ranges::stable_sort(runs_, {}, [](const Run& run) { return std::pair(run.part, run.material); });
        return {};
    }

    /// A vertex that no bone has a weight on hangs on its mesh's node.
    SkinVertex bind(const DraftInstance& instance, std::size_t index, std::uint32_t& own_bone) {
        const DraftMesh& mesh = draft_.meshes[instance.mesh];
        SkinVertex vertex{mesh.positions[index]};
        if (instance.skin != no_index && !mesh.weights.empty()) {
            const vec4 weights = glm::max(mesh.weights[index], 0.0F);
            if (const float sum = weights.x + weights.y + weights.z + weights.w;
                sum > 0 && std::isfinite(sum)) {
                vertex.weights = weights / sum;
                for (int i = 0; i < 4; ++i)
                    vertex.bones[i] =
                        first_bones_[instance.skin] + (weights[i] > 0 ? mesh.bones[index][i] : 0);
                return vertex;
            }
        }
        if (own_bone == no_index) own_bone = add_bone(*raw_.rig, {instance.node, instance.offset});
        vertex.bones = glm::uvec4(own_bone);
        return vertex;
    }

    bool place(const DraftInstance& instance) {
        const DraftMesh& mesh = draft_.meshes[instance.mesh];
        const auto end_of = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
        const Corner first{end_of(lists_.positions), end_of(lists_.uvs), end_of(lists_.normals)};
        dmat4 matrix = world_[instance.node] * dmat4(instance.offset);
        dmat3 turn = normal_matrix(matrix);
        std::uint32_t own_bone = no_index;
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            if (raw_.rig) skin_.push_back(bind(instance, i, own_bone));
            if (instance.skin != no_index) turn = normal_matrix(matrix = rest_matrix(skin_.back()));
            if (!is_finite(lists_.positions.emplace_back(matrix * glm::dvec4(mesh.positions[i], 1))))
                return false;
            if (!mesh.normals.empty()) lists_.normals.push_back(unit_or_zero(turn * dvec3(mesh.normals[i])));
        }
        for (const vec2 uv : mesh.uvs)
            lists_.uvs.push_back(is_finite(uv) ? glm::clamp(uv, -1e9F, 1e9F) : vec2(0));
        for (const vec3 color : mesh.colors)
            lists_.colors.push_back(is_finite(color) ? glm::clamp(color, 0.0F, 1.0F) : vec3(1));
        if (has_colors_) lists_.colors.resize(lists_.positions.size(), vec3(1));

        // A mirror turns the winding round, and this turns it back.
        const bool mirrored = glm::determinant(dmat3(matrix)) < 0;
        const std::size_t first_corner = corners_.size();
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            for (const int slot : {0, mirrored ? 2 : 1, mirrored ? 1 : 2}) {
                const std::uint32_t index = mesh.indices[i + slot];
                corners_.push_back({first.position + index, mesh.uvs.empty() ? no_index : first.uv + index,
                                    mesh.normals.empty() ? no_index : first.normal + index});
            }
        }
        const auto [material, added] =
            material_numbers_.try_emplace(mesh.material, end_of(materials_in_use_));
        if (added) materials_in_use_.push_back(mesh.material);
        runs_.push_back({std::span(corners_).subspan(first_corner), end_of(part_names_) - 1, material->second,
                         mesh.flat ? smoothing_off : smoothing_unstated});
        return true;
    }

    void finish_rig(std::span<const Corner> vertices) {
        Rig& rig = *raw_.rig;
        rig.vertices.reserve(vertices.size());
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            SkinVertex& vertex = rig.vertices.emplace_back(skin_[vertices[i].position]);
            // Taken back from the rest pose, since some normals were only made there.
            const vec3 normal = unit_or_zero(dvec3(raw_.model.normals[i]) * dmat3(rest_matrix(vertex)));
            vertex.normal = normal == vec3(0) ? world_up : normal;
        }
        skin_ = {};
    }

    void place_lights() {
        for (DraftLight& placed : draft_.lights) {
            Light& light = placed.light;
            light.position = world_[placed.node] * glm::dvec4(light.position, 1);
            light.direction = unit_or_zero(dmat3(world_[placed.node]) * dvec3(light.direction));
            if (light.direction == vec3(0)) light.direction = -world_up;
            light.cone = light.cone > 0 ? glm::min(light.cone, glm::half_pi<float>()) : Light().cone;
            light.intensity = glm::min(light.intensity, 1e9F);
            if (is_finite(light.position) && is_finite(light.color) && light.intensity > 0)
                raw_.model.lights.push_back(light);
        }
    }

    bool make_materials() {
        std::string code_page;
        FileSearch search(file_.parent_path(), code_page);
        TextureSet textures(search, warnings_);
        std::map<std::uint32_t, std::uint32_t> numbers;
        const auto number_of = [&](std::uint32_t index) {
            const auto [known, added] = numbers.try_emplace(index);
            if (!added) return known->second;
            const DraftImage& image = draft_.images[index];
            const std::string name = to_utf8(image.name, &code_page);
            known->second = image.embedded ? textures.add_embedded(name, image.bytes, file_)
                                           : textures.request(name, file_);
            if (image.nearest) textures.keep_sharp(known->second);
            return known->second;
        };
        std::vector<MaterialImages> images;
        for (const std::uint32_t material : materials_in_use_)
            images.push_back(draft_.materials[material].images);
        // Slot by slot, so that colours are the last to be left out of a model that has too many pixels.
        for (std::size_t slot = 0; slot < MaterialImages().all().size(); ++slot) {
            for (MaterialImages& of_one : images) {
                std::uint32_t& image = *of_one.all().at(slot);
                if (image != no_index && !progress_.cancelled) image = number_of(image);
            }
        }
        if (!textures.decode(raw_.sources, progress_)) return false;
        for (std::size_t i = 0; i < images.size(); ++i)
            raw_.model.materials.push_back(
                finished(draft_.materials[materials_in_use_[i]], images[i], textures));
        return true;
    }

    static Material finished(const DraftMaterial& draft, const MaterialImages& images, TextureSet& textures) {
        Material material = draft.material;
        material.name = tidy_name(material.name);
        if (material.name.empty()) material.name = "default";
        const auto hold = [](float& value, float most) { value = value > 0 ? std::min(value, most) : 0; };
        for (float* value : {&material.color.r, &material.color.g, &material.color.b, &material.opacity,
                             &material.alpha_cutoff, &material.roughness, &material.metallic})
            hold(*value, 1);
        for (float* value :
             {&material.emission.r, &material.emission.g, &material.emission.b, &material.normal_strength})
            hold(*value, 1e6F);

        textures.apply(images, material);
        if (draft.texture_replaces_color && textures.get(images.color)) material.color = vec3(1);
        // The numbers beside a map are mostly 1, which is no use once the map is lost.
        if (draft.images.emission != no_index && !material.emission_map) material.emission = vec3(0);
        if (draft.images.roughness_metal != no_index && !material.roughness_metal_map) material.metallic = 0;
        if (material.emission != vec3(0) && material.texture && !material.emission_map)
            material.emission_map = white_texture();

        // Clear glass keeps some opacity, which stands in for its reflections.
        const TexturePtr clear = textures.get(images.transmission);
        const float metal = material.metallic *
                            (material.roughness_metal_map ? material.roughness_metal_map->mean_color.b : 1);
        material.opacity *= 1 - 0.8F * draft.transmission * (clear ? clear->mean_color.r : 1) * (1 - metal);
        return material;
    }

    SceneDraft& draft_;
    const std::filesystem::path& file_;
    std::string name_;
    Progress& progress_;
    Warnings warnings_;
    RawModel raw_;

    std::vector<dmat4> world_;           ///< Of each node.
    std::vector<std::size_t> named_by_;  ///< The node itself, or its nearest ancestor that has a name.
    std::vector<std::string> part_names_;
    std::set<std::string> taken_names_;
    std::map<std::string, int> name_uses_;
    std::map<std::uint32_t, std::uint32_t> material_numbers_;
    std::vector<std::uint32_t> materials_in_use_;

    bool has_colors_ = false;
    VertexLists lists_;
    std::vector<Corner> corners_;
    std::vector<Run> runs_;

    std::vector<std::uint32_t> first_bones_;  ///< Of each skin, among the rig's.
    std::vector<dmat4> rest_bones_;
    std::vector<SkinVertex> skin_;  ///< One for each position of `lists_`.
};

}  // namespace

void DraftMesh::add_influence(std::size_t vertex, std::uint32_t bone, float weight) {
    int lightest = 0;
    for (int i = 1; i < 4; ++i) {
        if (weights[vertex][i] < weights[vertex][lightest]) lightest = i;
    }
    if (!(weight > weights[vertex][lightest])) return;
    weights[vertex][lightest] = weight;
    bones[vertex][lightest] = bone;
}

void check_draft_size(std::size_t nodes, std::size_t triangles) {
    if (nodes > max_nodes)
        refuse_draft("the file is over the limit of 1 million nodes and instances; join some");
    if (triangles > max_triangles)
        refuse_draft("the file is over the limit of 20 million triangles, with each instance counted");
}

dmat4 matrix_from_trs(dvec3 translation, glm::dquat rotation, dvec3 scale) {
    dmat4 matrix = glm::mat4_cast(glm::normalize(rotation));
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= scale[axis];
    matrix[3] = {translation, 1};
    return matrix;
}

DraftNode node_from_matrix(const dmat4& transform) {
    dmat3 axes(transform);
    dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    if (glm::determinant(axes) < 0) scale.x = -scale.x;
    for (int axis = 0; axis < 3; ++axis)
        axes[axis] = scale[axis] != 0 ? axes[axis] / scale[axis] : dmat3(1)[axis];
    return {{.rest = {vec3(transform[3]), quat(glm::normalize(glm::quat_cast(axes))), vec3(scale)}},
            transform};
}

Result<RawModel> flatten_draft(SceneDraft draft, const std::filesystem::path& file, Progress& progress) {
    return Flattener(draft, file, progress).run();
}

}  // namespace diorama
