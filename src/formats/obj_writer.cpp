#include "formats/obj_writer.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include <fmt/format.h>

#include "core/hasher.h"
#include "formats/encoding.h"
#include "formats/image_file.h"
#include "formats/obj/header.h"
#include "formats/obj/statements.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

enum class NameUse {
    word,  ///< Other words may follow it.
    file,  ///< It may hold spaces.
    part,  ///< It may also hold a `#` that starts no comment.
};

/// OBJ has no way to quote, so what would end a name, or start a comment or a continued line, becomes `_`.
std::string writable_name(std::string_view text, NameUse use) {
    std::string name;
    std::string valid = to_utf8(std::string(text));
    make_marks_plain(valid);
    for (const char letter : obj::trimmed(valid)) {
        const bool fits = letter == ' ' ? use != NameUse::word && !name.ends_with(' ')
                                        : (letter & 0xE0) != 0 && letter != '\\' && letter != '"';
        name += fits ? letter : '_';
    }
    if (use != NameUse::part || obj::before_tight_comment(obj::name_in(name)) != name)
        std::replace(name.begin(), name.end(), '#', '_');
    if (name.starts_with('\'')) name.front() = '_';
    return name.empty() ? "unnamed" : name;
}

/// Gives out names that differ even where letter case is ignored, as it is by some disks.
class DistinctNames {
public:
    std::string claim(const std::string& wanted) {
        int& uses = uses_[obj::lower_case(wanted)];
        if (uses++ == 0) return wanted;
        while (uses_.contains(obj::lower_case(fmt::format("{}_{}", wanted, uses)))) ++uses;
        return claim(fmt::format("{}_{}", wanted, uses));
    }

private:
    std::map<std::string, int> uses_;
};

struct OutputFile {
    std::filesystem::path path;
    std::string bytes;
};

constexpr std::uintmax_t largest_compared = 1U << 30U;

/// Whether writing these bytes there loses nothing.
bool is_free_for(const std::filesystem::path& file, std::string_view bytes) {
    if (std::error_code ignored; !exists(symlink_status(file, ignored))) return true;
    const auto old = read_binary_file(file, bytes.size());
    return old && *old == bytes;
}

/// An MTL's first line, which tells whose it is and whether it has been edited since.
std::string library_stamp(const std::filesystem::path& model, std::string_view text) {
    Hasher checksum;
    checksum.add(std::string_view(path_text(model.filename())), text);
    return fmt::format("# Written by Diorama ({:016x})\n", checksum.value());
}

/// The model's own name, unless another file has it. An earlier export to the same model is replaced, if it
/// is as it was written.
std::string free_library_name(const std::filesystem::path& model) {
    for (DistinctNames names;;) {
        std::string name = names.claim(writable_name(path_text(model.stem()), NameUse::file)) + ".mtl";
        const std::filesystem::path file = model.parent_path() / path_from_text(name);
        if (is_free_for(file, "")) return name;
        const auto old = read_binary_file(file, largest_compared);
        if (old && old->starts_with(library_stamp(model, old->substr(old->find('\n') + 1)))) return name;
    }
}

/// The MTL text and its images. Materials that are alike, and images that are alike, are written once.
class MaterialLibrary {
public:
    MaterialLibrary(std::filesystem::path folder, std::string image_folder)
        : folder_(std::move(folder)), image_folder_(std::move(image_folder)) {}

    Result<std::string> name_of(const Material& material, std::optional<vec3> color) {
        const auto triple = [](vec3 value) { return fmt::format("{} {} {}", value.r, value.g, value.b); };
        const vec3 mean = material.roughness_metal_map ? material.roughness_metal_map->mean_color : vec3(1);
        // Ks and Ns are for readers that lack Pr.
        const float exponent = std::min(2 / std::pow(material.roughness, 4.0F) - 2, 1000.0F);
        std::string body =
            fmt::format("Kd {}\nKs {}\nKe {}\nNs {:.4g}\nPr {}\nPm {}\nd {}\nillum 2\n",
                        triple(color.value_or(material.color)), triple(vec3(exponent > 0 ? 0.4F : 0)),
                        triple(material.emission), exponent, material.roughness * mean.g,
                        material.metallic * mean.b, material.opacity);
        const vec2 scale = material.texture_scale;
        const vec2 offset = material.texture_offset;
        std::string map = scale == vec2(1) ? "" : fmt::format("-s {} {} 1 ", scale.x, scale.y);
        if (offset != vec2(0)) map += fmt::format("-o {} {} 0 ", offset.x, offset.y);
        const bool see_through =
            material.texture && material.texture->has_alpha && material.alpha_mode != AlphaMode::opaque;
        const std::pair<std::string, TexturePtr> maps[] = {
            {"map_Kd", material.texture},
            {"map_d", see_through ? material.texture : nullptr},
            {"map_Ke", material.emission_map},
            {fmt::format("norm -bm {}", material.normal_strength), material.normal_map}};
        for (const auto& [statement, texture] : maps) {
            if (texture == nullptr) continue;
            const auto image =
                image_name_of(texture->has_alpha && !see_through ? without_alpha(texture) : texture);
            if (!image) return image.error();
            body += fmt::format("{} {}{}\n", statement, map, *image);
        }
        const auto [known, added] = material_names_.try_emplace({material.name, body});
        if (added) {
            known->second = distinct_materials_.claim(writable_name(material.name, NameUse::word));
            text += fmt::format("\nnewmtl {}\n{}", known->second, body);
        }
        return known->second;
    }

    std::string text;
    std::vector<OutputFile> images;  ///< Relative to the MTL.

private:
    /// MTL has no way to say that an alpha is to be ignored.
    TexturePtr without_alpha(const TexturePtr& texture) {
        TexturePtr& known = opaque_copies_[texture];
        if (known) return known;
        Texture copy = *texture;
        Image image = *texture->image.pixels();
        for (std::size_t i = 3; i < image.rgba.size(); i += 4) image.rgba[i] = 255;
        copy.image = std::move(image);
        return known = std::make_shared<const Texture>(std::move(copy));
    }

    Result<std::string> image_name_of(const TexturePtr& shared) {
        const Texture& texture = *shared;
        for (const auto& [known, name] : image_names_) {
            if (known == shared) return name;
            if (known->file == texture.file && known->image == texture.image) {
                return name;
            }
        }
        auto bytes = exported_image(texture);
        if (!bytes) return bytes.error();
        const std::string stem =
            texture.file.empty() ? "image" : writable_name(path_text(texture.file.stem()), NameUse::word);
        std::string name;
        while (name.empty() || !is_free_for(folder_ / path_from_text(name), *bytes))
            name = fmt::format("{}/{}{}", image_folder_, distinct_images_.claim(stem),
                               bytes->starts_with("\x89PNG") ? ".png" : ".jpg");
        images.push_back({path_from_text(name), std::move(*bytes)});
        return image_names_.emplace_back(shared, name).second;
    }

    std::filesystem::path folder_;
    std::string image_folder_;
    std::map<std::pair<std::string, std::string>, std::string> material_names_;
    std::vector<std::pair<TexturePtr, std::string>> image_names_;
    std::map<TexturePtr, TexturePtr> opaque_copies_;
    DistinctNames distinct_materials_;
    DistinctNames distinct_images_;
};

/// The `v`, `vt` or `vn` lines. Equal ones in a part are shared, so that its faces stay joined in an editor.
class AttributeLines {
public:
    std::uint32_t number_of(std::string line, FileStretch& text) {
        const auto [known, added] = numbers_.try_emplace(std::move(line), count_ + 1);
        if (added) text.add(known->first);
        count_ += added;
        return known->second;
    }
    void start_part() { numbers_ = decltype(numbers_)(); }

private:
    std::unordered_map<std::string, std::uint32_t> numbers_;
    std::uint32_t count_ = 0;
};

/// What has to be known before the first line is written.
struct ObjOutline {
    /// Some readers want a colour, and f3d wants a UV, on every vertex or on none.
    bool with_colors = false;
    bool with_uvs = false;
    Aabb bounds;

    Status add(const ExportedPart& exported, MaterialLibrary& library) {
        const Model& model = *exported.model;
        with_colors = with_colors || !model.colors.empty();
        with_uvs = with_uvs || !model.uvs.empty();
        for (const Surface& surface : model.parts[exported.part].surfaces) {
            const auto material = library.name_of(model.materials[surface.material], exported.color);
            if (!material) return material.error();
            for (const std::uint32_t vertex :
                 std::span(model.indices).subspan(surface.first_index, surface.index_count))
                bounds.add(exported.pose.point(model.positions[vertex] * exported.scale));
        }
        return {};
    }
};

class ObjText {
public:
    ObjText(const ObjOutline& outline, FileStretch& text)
        : text_(text), with_colors_(outline.with_colors), with_uvs_(outline.with_uvs) {}

    /// The library has its materials already.
    void add(const ExportedPart& exported, MaterialLibrary& library) {
        for (AttributeLines* lines : {&positions_, &uvs_, &normals_}) lines->start_part();
        const Model& model = *exported.model;
        const bool mirrored = exported.scale.x * exported.scale.y * exported.scale.z < 0;
        std::unordered_map<std::uint32_t, std::string> corners;
        std::string faces;
        for (const Surface& surface : model.parts[exported.part].surfaces) {
            faces += fmt::format("usemtl {}\n",
                                 *library.name_of(model.materials[surface.material], exported.color));
            for (std::uint32_t i = 0; i < surface.index_count; i += 3) {
                faces += 'f';
                for (const std::uint32_t slot : {0, mirrored ? 2 : 1, mirrored ? 1 : 2}) {
                    const std::uint32_t vertex = model.indices[surface.first_index + i + slot];
                    std::string& corner = corners[vertex];
                    if (corner.empty()) corner = add_vertex(exported, vertex);
                    faces += corner;
                }
                faces += '\n';
            }
        }
        text_.add(faces);
    }

private:
    /// Returns how a face names it.
    std::string add_vertex(const ExportedPart& exported, std::uint32_t vertex) {
        const Model& model = *exported.model;
        const vec3 at = exported.pose.point(model.positions[vertex] * exported.scale);
        const vec3 color = model.colors.empty() ? vec3(1) : model.colors[vertex];
        const std::uint32_t position = positions_.number_of(
            with_colors_ ? fmt::format("v {} {} {} {} {} {}\n", at.x, at.y, at.z, color.r, color.g, color.b)
                         : fmt::format("v {} {} {}\n", at.x, at.y, at.z),
            text_);
        const vec3 facing = exported.pose.direction(glm::normalize(model.normals[vertex] / exported.scale));
        const std::uint32_t normal =
            normals_.number_of(fmt::format("vn {:.6g} {:.6g} {:.6g}\n", facing.x, facing.y, facing.z), text_);
        if (!with_uvs_) return fmt::format(" {}//{}", position, normal);
        const vec2 uv = model.uvs.empty() ? vec2(0) : model.uvs[vertex];
        return fmt::format(" {}/{}/{}", position,
                           uvs_.number_of(fmt::format("vt {} {}\n", uv.x, uv.y), text_), normal);
    }

    FileStretch& text_;
    bool with_colors_;
    bool with_uvs_;
    AttributeLines positions_;
    AttributeLines uvs_;
    AttributeLines normals_;
};

}  // namespace

Status write_obj(const std::filesystem::path& file, const ExportedObjects& objects,
                 const std::function<Status(const std::filesystem::path&)>& may_write) {
    if (objects.count == 0) return fail("{}: there is nothing to export", path_text(file));
    if (obj::lower_case(path_text(file.extension())) == ".mtl") {
        return fail("{}: an OBJ file cannot have the name of its own material file", path_text(file));
    }
    const std::string stem = path_text(file.stem());
    // A leading `-` would read as an option of `map_Kd`.
    const std::string image_folder =
        (stem.starts_with('-') ? "_" : "") + writable_name(stem, NameUse::word) + "_textures";
    const std::filesystem::path folder = file.parent_path();
    MaterialLibrary library(folder, image_folder);
    ObjOutline outline;
    for (std::size_t i = 0; i < objects.count; ++i) {
        for (const ExportedPart& part : objects.parts_of(i)) {
            if (Status added = outline.add(part, library); !added) return added;
        }
    }
    const std::string library_name = free_library_name(file);
    library.text.insert(0, library_stamp(file, library.text));

    const auto write_geometry = [&](const WriteAt& write) {
        FileStretch text(write, 0);
        text.add(fmt::format("{}\nmtllib {}\n", obj::export_stamp(outline.bounds), library_name));
        ObjText geometry(outline, text);
        DistinctNames names;
        for (std::size_t i = 0; i < objects.count && !text.has_failed(); ++i) {
            const std::vector<ExportedPart> parts = objects.parts_of(i);
            text.add(fmt::format("o {}\n", names.claim(writable_name(parts.front().name, NameUse::part))));
            for (const ExportedPart& part : parts) geometry.add(part, library);
        }
        text.flush();
    };
    std::vector<FileContent> files{{file, {}, write_geometry},
                                   {folder / path_from_text(library_name), library.text}};
    for (const OutputFile& image : library.images) files.push_back({folder / image.path, image.bytes});
    for (const FileContent& content : files) {
        if (Status allowed = may_write ? may_write(content.file) : Status(); !allowed) return allowed;
    }
    std::error_code ignored;  // Writing into the folder tells what is wrong.
    const std::filesystem::path images = folder / path_from_text(image_folder);
    const bool made_folder = !library.images.empty() && std::filesystem::create_directory(images, ignored);
    Status written = write_files(files);
    if (!written && made_folder) std::filesystem::remove(images, ignored);
    return written;
}

}  // namespace diorama
