#include "formats/obj/materials.h"

#include <algorithm>
#include <array>
#include <set>

#include "formats/encoding.h"
#include "formats/image_file.h"
#include "formats/obj/stage.h"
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
        table_.add(parse_mtl(*text, file, context_.warnings), context_.warnings);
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

using TexturePtr = std::shared_ptr<const Texture>;

TexturePtr share_texture(std::filesystem::path file, Image image) {
    std::uint8_t all_alphas = 255;
    glm::u64vec3 sum{0};
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
        sum += glm::u64vec3(image.rgba[i], image.rgba[i + 1], image.rgba[i + 2]);
        all_alphas &= image.rgba[i + 3];
    }
    const vec3 mean = dvec3(sum) / (255.0 * image.width * image.height);
    return std::make_shared<Texture>(Texture{std::move(file), std::move(image), all_alphas != 255, mean});
}

/// The mask is its alpha, or its brightness if it has none. Without `color` the result is white.
TexturePtr masked_texture(const Texture* color, const Texture& mask) {
    const Image& cut = mask.image;
    // At the larger size, so that a plain colour does not blur a fine mask.
    const bool finer_mask = color == nullptr || cut.rgba.size() > color->image.rgba.size();
    Image image = finer_mask ? cut : color->image;
    const auto pixel_of = [&](const Image& source, std::size_t x, std::size_t y) {
        return &source.rgba[4 * (y * source.height / image.height * source.width +
                                 x * source.width / image.width)];
    };
    std::uint8_t* pixel = image.rgba.data();
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x, pixel += 4) {
            for (int i = 0; i < 3; ++i) pixel[i] = color != nullptr ? pixel_of(color->image, x, y)[i] : 255;
            const std::uint8_t* cover = pixel_of(cut, x, y);
            pixel[3] = mask.has_alpha ? cover[3] : (cover[0] + cover[1] + cover[2]) / 3;
        }
    }
    return share_texture(color != nullptr ? color->file : mask.file, std::move(image));
}

/// Decodes each image once, however many materials name it.
class TextureSet {
public:
    explicit TextureSet(MaterialContext& context) : context_(context) {}

    /// Returns a ticket for `get`, once `decode` has run.
    std::uint32_t request(const Mention& image, const std::filesystem::path& named_in) {
        if (image.name.empty()) return no_index;
        const auto file = context_.search.find_image(image.name, named_in.parent_path());
        if (!file) {
            context_.warnings.add(path_text(named_in), image.line,
                                  fmt::format("image {} was not found", excerpt(image.name)));
            return no_index;
        }
        const auto [known, added] = tickets_.try_emplace(*file, static_cast<std::uint32_t>(slots_.size()));
        if (added) slots_.push_back({*file, path_text(named_in), image.line});
        return known->second;
    }

    bool decode(Progress& progress) {
        // In their order, so that the same ones are left out each time.
        for (Slot& slot : slots_) {
            const auto bytes = progress.cancelled ? std::string() : read_image_bytes(slot.file);
            if (const Status fits = budget_.take(bytes ? declared_pixels(*bytes) : 0); !fits)
                slot.problem = fits.error().message;
        }
        const bool finished = run_stage(progress, "Decoding images", slots_.size(), [&](std::size_t i) {
            if (!slots_[i].problem.empty()) return;
            Result<Image> image = read_image(slots_[i].file);
            if (image) slots_[i].texture = share_texture(slots_[i].file, std::move(*image));
            if (!image) slots_[i].problem = image.error().message;
        });
        for (const Slot& slot : slots_) {
            context_.sources.push_back(slot.file);
            if (!slot.texture)
                context_.warnings.add(slot.named_in, slot.line, "an image is left out: " + slot.problem);
        }
        return finished;
    }

    TexturePtr get(std::uint32_t ticket) const {
        return ticket == no_index ? nullptr : slots_[ticket].texture;
    }

    TexturePtr get_masked(std::uint32_t color, std::uint32_t mask) {
        // Blender names the colour image as the mask too, and means its alpha.
        if (!get(mask) || mask == color) return get(color);
        TexturePtr& masked = masked_[{color, mask}];
        if (masked) return masked;
        const std::size_t bytes =
            std::max(get(mask)->image.rgba.size(), get(color) ? get(color)->image.rgba.size() : 0);
        if (const Status fits = budget_.take(static_cast<std::int64_t>(bytes / 4)); !fits) {
            context_.warnings.add(slots_[mask].named_in, slots_[mask].line,
                                  "a mask is left out: " + fits.error().message);
            return masked = get(color);
        }
        return masked = masked_texture(get(color).get(), *get(mask));
    }

private:
    struct Slot {
        std::filesystem::path file;
        std::string named_in;
        std::uint32_t line = 0;
        TexturePtr texture;
        std::string problem;
    };

    MaterialContext& context_;
    PixelBudget budget_;
    std::vector<Slot> slots_;
    std::map<std::filesystem::path, std::uint32_t> tickets_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, TexturePtr> masked_;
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

    TextureSet textures(context);
    std::vector<std::array<std::uint32_t, 3>> tickets;
    for (const MtlEntry& entry : entries) {
        if (progress.cancelled) return false;
        tickets.push_back({textures.request(entry.color_map, entry.file),
                           textures.request(entry.opacity_map, entry.file),
                           textures.request(entry.emission_map, entry.file)});
    }
    if (!textures.decode(progress)) return false;

    bool all_invisible = true;
    bool all_pictured = !model.uvs.empty();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const auto [color, mask, glow] = tickets[i];
        Material& material = model.materials.emplace_back(std::move(entries[i].material));
        material.texture = textures.get_masked(color, mask);
        if (!entries[i].has_color && (textures.get(color) || !model.colors.empty())) material.color = vec3(1);
        if (!entries[i].emission_map.name.empty()) {
            material.emission *= textures.get(glow) ? textures.get(glow)->mean_color : vec3(0);
        }
        all_invisible &= material.opacity == 0;
        all_pictured &= textures.get(color) != nullptr;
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
