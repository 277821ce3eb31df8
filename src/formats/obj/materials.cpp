#include "formats/obj/materials.h"

#include <algorithm>
#include <set>

#include "formats/encoding.h"
#include "formats/model/shading.h"
#include "formats/model/texture_set.h"
#include "formats/obj/statements.h"
#include "formats/text_file.h"

namespace diorama::obj {
namespace {

using Path = std::filesystem::path;

constexpr std::uintmax_t max_mtl_bytes = std::uintmax_t{64} << 20U;

/// Materials by name. The first of a name wins, and an exact name wins over a similar one.
class MaterialTable {
public:
    void add(std::vector<MtlEntry> entries, Warnings& warnings) {
        for (MtlEntry& entry : entries) {
            const std::string& name = entry.material.name;
            const auto [first, added] = exact_.try_emplace(name, entries_.size());
            if (!added && entries_[first->second].material.color != entry.material.color) {
                warnings.add(path_text(entry.file), 0,
                             fmt::format("material {} is defined twice; the first is used", excerpt(name)));
            }
            similar_.try_emplace(loose_key(before_tight_comment(name)), entries_.size());
            entries_.push_back(std::move(entry));
        }
    }

    const MtlEntry* find(const Mention& use) const {
        if (use.line == 0) return nullptr;
        if (const auto found = exact_.find(use.name); found != exact_.end()) return &entries_[found->second];
        const auto found = similar_.find(loose_key(before_tight_comment(use.name)));
        return found != similar_.end() ? &entries_[found->second] : nullptr;
    }

    const MtlEntry* only_entry() const { return entries_.size() == 1 ? &entries_.front() : nullptr; }

private:
    std::vector<MtlEntry> entries_;
    std::map<std::string, std::size_t> exact_;
    std::map<std::string, std::size_t> similar_;
};

/// Several names on one `mtllib` line are in quotes, or else each ends in `.mtl`.
std::vector<std::string> split_library_names(std::string_view rest) {
    std::vector<std::string> names;
    for (rest = trimmed(rest); !rest.empty() && !rest.starts_with('#'); rest = trimmed(rest)) {
        const bool quoted = rest.starts_with('"');
        std::string_view unread = rest;
        if (quoted) unread.remove_prefix(std::min(rest.find('"', 1), rest.size() - 1) + 1);
        while (!quoted && !unread.empty() && !lower_case(take_word(unread)).ends_with(".mtl")) continue;
        names.emplace_back(file_name_in(rest.substr(0, rest.size() - unread.size())));
        rest = unread;
    }
    return names;
}

class LibraryReader {
public:
    LibraryReader(const Grouping& grouping, MaterialContext& context)
        : grouping_(grouping),
          context_(context),
          folder_(context.obj_file.parent_path()),
          obj_name_(path_text(context.obj_file)) {}

    void read_named() {
        for (const Mention& library : grouping_.libraries) {
            if (const auto whole = context_.search.find(file_name_in(library.name), folder_)) {
                read(*whole);
                continue;
            }
            for (const std::string& name : split_library_names(library.name)) {
                auto found = context_.search.find(name, folder_);
                if (!found) found = context_.search.find(name + ".mtl", folder_);
                if (found) read(*found);
                if (!found) missing_.push_back({name, library.line});
            }
        }
    }

    /// Where the MTL is missing or was never named, one that was renamed may lie beside the OBJ.
    void read_stand_in() {
        const bool wanted = !missing_.empty() || (grouping_.libraries.empty() && count_gains(nullptr) > 0);
        const std::optional<Path> stand_in = wanted ? find_stand_in() : std::nullopt;
        const std::string outcome =
            stand_in ? fmt::format("; {} is used instead", excerpt(path_text(stand_in->filename()))) : "";
        for (const Mention& library : missing_) {
            warn(library.line,
                 fmt::format("material file {} was not found{}", excerpt(library.name), outcome));
        }
        if (stand_in && missing_.empty()) warn(0, "no mtllib line names a material file" + outcome);
        if (stand_in) read(*stand_in);
    }

    /// One for each material of the grouping. Its `file` is empty where no MTL defines it.
    std::vector<MtlEntry> entries_in_use() {
        const bool already_explained =
            (!missing_.empty() || unreadable_) && count_gains(nullptr) == grouping_.materials.size();
        std::vector<MtlEntry> entries;
        for (const Mention& use : grouping_.materials) {
            const MtlEntry* entry = table_.find(use);
            // Some scanners write one material, and no `usemtl`.
            if (use.line == 0 && grouping_.materials.size() == 1) entry = table_.only_entry();
            entries.push_back(entry != nullptr ? *entry : MtlEntry{{use.name}});
            std::string& name = entries.back().material.name;
            if (before_tight_comment(name) == use.name) name = use.name;
            const bool means_none = name.empty() || name == "(null)";
            if (entry == nullptr && !means_none && !already_explained) {
                warn(use.line, fmt::format("material {} is in no material file", excerpt(name)));
            }
            if (means_none) name = "default";
        }
        return entries;
    }

private:
    void warn(std::uint32_t line, std::string_view cause) { context_.warnings.add(obj_name_, line, cause); }

    void read(const Path& file) {
        if (!files_read_.insert(file).second) return;
        context_.sources.push_back(file);
        const auto text = read_statements(file, max_mtl_bytes, context_.code_page);
        unreadable_ |= !text;
        if (!text) return warn(0, "a material file is left out: " + text.error().message);
        table_.add(parse_mtl(*text, file, context_.warnings, context_.dialect), context_.warnings);
    }

    /// How many materials are still undefined, and (if it is given) defined in `other`.
    std::size_t count_gains(const MaterialTable* other) const {
        return std::ranges::count_if(grouping_.materials, [&](const Mention& use) {
            return use.line > 0 && table_.find(use) == nullptr &&
                   (other == nullptr || other->find(use) != nullptr);
        });
    }

    std::optional<Path> find_stand_in() {
        FileSearch& search = context_.search;
        const std::string own_name = path_text(context_.obj_file.filename());
        for (const std::string& name : {path_text(context_.obj_file.stem()) + ".mtl", own_name + ".mtl"}) {
            if (auto found = search.find_in(folder_, name); found && !files_read_.contains(*found))
                return found;
        }
        std::optional<Path> best;
        std::size_t best_gains = 0;
        for (const Path& file : search.files_in(folder_)) {
            if (lower_case(path_text(file.extension())) != ".mtl" || files_read_.contains(file)) continue;
            const bool belongs_to_another =
                search.find_in(folder_, path_text(file.stem()) + ".obj").has_value();
            if (belongs_to_another) continue;
            std::string code_page = context_.code_page;
            const auto text = read_statements(file, max_mtl_bytes, code_page);
            Warnings unheeded;
            MaterialTable candidate;
            if (text) candidate.add(parse_mtl(*text, file, unheeded), unheeded);
            if (const std::size_t gains = count_gains(&candidate); gains > best_gains) {
                best = file;
                best_gains = gains;
            }
        }
        return best;
    }

    const Grouping& grouping_;
    MaterialContext& context_;
    Path folder_;
    std::string obj_name_;
    MaterialTable table_;
    std::set<Path> files_read_;
    std::vector<Mention> missing_;
    bool unreadable_ = false;
};

/// Scans and baked models often travel as just an OBJ and an image of the same name.
void adopt_image_beside(MtlEntry& entry, MaterialContext& context) {
    const std::filesystem::path& obj_file = context.obj_file;
    const auto image = context.search.find_image_by_stem(obj_file.parent_path(), path_text(obj_file.stem()));
    if (!image) return;
    entry.file = obj_file;
    entry.color_map.name = path_text(image->filename());
    context.warnings.add(
        path_text(obj_file), 0,
        fmt::format("there is no material, so {} is used as the texture", excerpt(entry.color_map.name)));
}

}  // namespace

bool load_materials(Model& model, const Grouping& grouping, MaterialContext& context, Progress& progress) {
    progress.stage = "Reading materials";
    progress.fraction = 0;
    LibraryReader libraries(grouping, context);
    libraries.read_named();
    libraries.read_stand_in();
    std::vector<MtlEntry> entries = libraries.entries_in_use();
    if (entries.size() == 1 && entries[0].file.empty() && !model.uvs.empty() && model.colors.empty()) {
        adopt_image_beside(entries[0], context);
    }

    TextureSet textures(context.search, context.warnings);
    std::vector<MaterialImages> images(entries.size());
    // Colours first, so that they are the last to be left out of a model that has too many pixels.
    for (const bool colors : {true, false}) {
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (progress.cancelled) return false;
            const MtlEntry& entry = entries[i];
            const auto request = [&](const Mention& image) {
                return textures.request(image.name, entry.file, image.line);
            };
            if (colors) {
                images[i] = {request(entry.color_map), request(entry.opacity_map),
                             request(entry.emission_map)};
                continue;
            }
            images[i].normal = request(entry.normal_map);
            images[i].roughness = request(entry.roughness_map);
            images[i].metal = request(entry.metal_map);
        }
    }
    if (!textures.decode(context.sources, progress)) return false;

    bool all_invisible = true;
    bool all_pictured = !model.uvs.empty();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const MtlEntry& entry = entries[i];
        Material& material = model.materials.emplace_back(entry.material);
        textures.apply(images[i], material);
        const TexturePtr picture = textures.get(images[i].color);
        if (picture)
            material.color =
                entry.texture_replaces_color ? vec3(1) : tint_of_texture(material.color, *picture);
        if (!entry.has_color && (picture || !model.colors.empty())) material.color = vec3(1);
        if (!entry.emission_map.name.empty() && !material.emission_map) material.emission = vec3(0);
        all_invisible &= material.opacity == 0;
        all_pictured &= picture != nullptr;
    }
    // Scanners write the same picture into both, and the product of the two would be too dark.
    if (all_pictured) model.colors = {};
    if (all_invisible) {
        for (Material& material : model.materials) material.opacity = 1;
        context.warnings.add(path_text(entries[0].file), 0,
                             "every material is invisible (d 0 or Tr 1), so all are shown opaque");
    }
    return true;
}

}  // namespace diorama::obj
