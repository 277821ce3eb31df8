#include "formats/obj/mtl.h"

#include <algorithm>
#include <sstream>

#include <tiny_obj_loader.h>

#include "formats/model/shading.h"
#include "formats/obj/statements.h"
#include "formats/text_file.h"

namespace diorama::obj {
namespace {

/// An option of a `map_` statement, which takes up to so many numbers, or with 0 one word.
struct MapOption {
    std::string_view name;
    int max_numbers = 0;
};

constexpr MapOption map_options[] = {{"-s", 3},     {"-o", 3},      {"-t", 3},   {"-mm", 2},     {"-bm", 1},
                                     {"-boost", 1}, {"-texres", 1}, {"-blendu"}, {"-blendv"},    {"-clamp"},
                                     {"-cc"},       {"-imfchan"},   {"-type"},   {"-colorspace"}};

struct MapStatement {
    std::string options;  ///< Scale and offset, each with the three numbers that tinyobjloader expects.
    Mention image;
    std::string strength;  ///< Of a bump map.
};

/// Removes an option from the front of `rest`, if it starts with one.
bool take_map_option(std::string_view& rest, MapStatement& map) {
    std::string_view after = rest;
    const std::string name = lower_case(take_word(after));
    const auto* option = std::ranges::find(map_options, std::string_view(name), &MapOption::name);
    if (option == std::end(map_options)) return false;
    if (option->max_numbers == 0) take_word(after);

    std::vector<std::string> numbers;
    for (int i = 0; i < option->max_numbers; ++i) {
        std::string_view further = after;
        std::string number(take_word(further));
        if (number.empty() || respell_numbers(number)) break;
        numbers.push_back(number);
        after = further;
    }
    if (option->max_numbers > 0 && numbers.empty()) return false;
    if (name == "-s" || name == "-o") {
        numbers.resize(3, name == "-s" ? "1" : "0");
        map.options += fmt::format("{} {} {} {} ", name, numbers[0], numbers[1], numbers[2]);
    }
    if (name == "-bm") map.strength = numbers[0];
    rest = after;
    return true;
}

/// Options may stand before the name or after it, and the name may hold spaces.
MapStatement split_map_statement(const Statement& statement) {
    MapStatement map;
    std::string_view rest = statement.rest;
    while (take_map_option(rest, map)) continue;
    const std::string_view from_name = rest = trimmed(rest);
    std::size_t name_length = 0;
    while (!rest.empty()) {
        if (take_map_option(rest, map)) continue;
        take_word(rest);
        name_length = from_name.size() - rest.size();
    }
    map.image = {std::string(file_name_in(from_name.substr(0, name_length))), statement.line};
    return map;
}

bool is_unused_mtl_keyword(std::string_view keyword) {
    // As in scans from an iPhone.
    const bool from_apple =
        is_one_of(keyword, {"ao", "subsurface", "metallic", "speculartint", "roughness",
                            "anisotropicrotation", "sheen", "sheentint", "clearcoat", "clearcoatgloss"});
    return from_apple || keyword.starts_with("map_") ||
           is_one_of(keyword, {"ka", "ni", "km", "kr", "sharpness", "disp", "decal", "refl", "ps", "pc",
                               "pcr", "aniso", "anisor"});
}

MtlDialect dialect_of(std::string_view text) {
    const std::string head = lower_case(text.substr(0, std::min<std::size_t>(text.find("newmtl"), 1024)));
    if (head.starts_with("# blender")) return MtlDialect::blender;
    return head.find("sweet home 3d") != std::string::npos ? MtlDialect::sweet_home : MtlDialect::plain;
}

/// The statements of one material.
class MaterialDraft {
public:
    MaterialDraft(std::string_view name, MtlDialect dialect, const std::string& file, Warnings& warnings)
        : name_(name), dialect_(dialect), file_(file), warnings_(warnings) {}

    void add(const Statement& statement) {
        const std::string_view keyword = statement.keyword;
        if (keyword == "kd") return add_numbers(statement, "Kd", 3);
        if (keyword == "ks") return add_numbers(statement, "Ks", 3);
        if (keyword == "ke") return add_numbers(statement, "Ke", 3);
        if (keyword == "tf" || keyword == "kt") return add_numbers(statement, "Tf", 3);
        if (keyword == "ns") return add_numbers(statement, "Ns", 1);
        if (keyword == "pr") return add_numbers(statement, "Pr", 1);
        if (keyword == "pm") return add_numbers(statement, "Pm", 1);
        if (keyword == "ka" && dialect_ == MtlDialect::blender) return add_numbers(statement, "Ka", 3);
        if (keyword == "d") return add_numbers(statement, "d", 1);
        if (keyword == "tr") return add_numbers(statement, "Tr", 1);
        if (keyword == "illum") return add_numbers(statement, "illum", 1);
        if (is_one_of(keyword, {"map_kd", "map_ka", "map_ke", "map_d", "norm", "bump", "map_bump", "map_pr",
                                "map_pm", "map_ns", "map_refl"})) {
            MapStatement map = split_map_statement(statement);
            if (map.image.name.empty()) return warn(statement.line, "a map names no image");
            maps_[std::string(keyword)] = std::move(map);
        } else if (!is_unused_mtl_keyword(keyword)) {
            warn(statement.line,
                 fmt::format("{} is not an MTL statement; the line is skipped", excerpt(keyword)));
        }
    }

    MtlEntry finish() {
        MtlEntry entry{.has_color = lines_.contains("Kd"),
                       .opacity_map = maps_["map_d"].image,
                       .emission_map = maps_["map_ke"].image,
                       .texture_replaces_color = dialect_ != MtlDialect::plain};
        const bool from_blender = dialect_ == MtlDialect::blender;
        const MapStatement& bumps = first_map({"norm", "map_bump", "bump"});
        entry.normal_map = bumps.image;
        entry.roughness_map = first_map({"map_pr", from_blender ? "map_ns" : ""}).image;
        entry.metal_map = first_map({"map_pm", from_blender ? "map_refl" : ""}).image;
        if (!bumps.strength.empty()) text_ += fmt::format("bump -bm {} image\n", bumps.strength);
        // A scan with its light baked in may have its only image in another slot.
        for (const char* slot : {"map_kd", "map_ka", "map_ke", "map_d"}) {
            const MapStatement& map = maps_[slot];
            if (map.image.name.empty()) continue;
            if (slot != std::string_view("map_d") && (!from_blender || slot == std::string_view("map_kd")))
                entry.color_map = map.image;
            text_ += fmt::format("map_Kd {}image\n", map.options);
            lines_["map_Kd"] = map.image.line;
            break;
        }
        std::map<std::string, int> numbers;
        std::vector<tinyobj::material_t> parsed;
        std::istringstream stream(text_);
        tinyobj::LoadMtl(&numbers, &parsed, &stream, nullptr, nullptr);
        entry.material = material_of(parsed.at(0));
        return entry;
    }

private:
    const MapStatement& first_map(std::initializer_list<const char*> slots) {
        for (const char* slot : slots) {
            if (!maps_[slot].image.name.empty()) return maps_[slot];
        }
        return maps_[""];
    }

    void warn(std::uint32_t line, std::string_view cause) { warnings_.add(file_, line, cause); }

    void add_numbers(const Statement& statement, const std::string& keyword, int wanted) {
        std::string words(before_comment(statement.rest));
        if (words.starts_with("-halo")) words.erase(0, 5);
        if (const auto cause = respell_numbers(words)) {
            return warn(statement.line, fmt::format("{}: {}; the line is skipped", keyword, *cause));
        }
        // One number is a grey, and a fourth is an alpha that no tool heeds.
        const int count = count_numbers(words).value_or(0);
        if (count != 1 && count != 3 && count != wanted + wanted / 3) {
            return warn(statement.line, fmt::format("{} needs {} but has {}; the line is skipped", keyword,
                                                    wanted == 1 ? "1 number" : "1 or 3 numbers", count));
        }
        if (keyword == "Kd" && lines_.contains(keyword))
            warn(statement.line, "a material has a second Kd, which is used");
        lines_[keyword] = statement.line;
        text_ += fmt::format(fmt::runtime(count == 1 ? "{0} {1} {1} {1}\n" : "{0} {1}\n"), keyword, words);
    }

    float bounded(const std::string& keyword, double value, double low, double high) {
        if (value >= low && value <= high) return static_cast<float>(value);
        warn(lines_[keyword],
             fmt::format("{} is out of range, and is held to {:g} to {:g}", keyword, low, high));
        return static_cast<float>(value > high ? high : low);
    }

    vec3 color_of(const std::string& keyword, const double (&value)[3], double high) {
        const double brightest = std::max({value[0], value[1], value[2]});
        const double white = high == 1 && brightest > 2 && brightest <= 255 ? 255 : 1;
        if (white != 1) warn(lines_[keyword], fmt::format("{} is over 1, and is read as 0 to 255", keyword));
        return {bounded(keyword, value[0] / white, 0, high), bounded(keyword, value[1] / white, 0, high),
                bounded(keyword, value[2] / white, 0, high)};
    }

    float opacity_of(const tinyobj::material_t& parsed) {
        if (lines_.contains("d")) return bounded("d", parsed.dissolve, 0, 1);
        if (lines_.contains("Tr")) return bounded("Tr", parsed.dissolve, 0, 1);
        // Maya states opacity only as Tf, with illum 4. Others write Tf 0 0 0 for what is opaque.
        const double filter =
            (parsed.transmittance[0] + parsed.transmittance[1] + parsed.transmittance[2]) / 3;
        return parsed.illum == 4 && filter > 0 && filter < 1 ? static_cast<float>(filter) : 1;
    }

    void set_finish(const tinyobj::material_t& parsed, Material& material) {
        const bool matte = lines_.contains("illum") && parsed.illum < 2;
        const float exponent = lines_.contains("Ns") && parsed.shininess > 0
                                   ? static_cast<float>(std::min(parsed.shininess, 1000.0))
                                   : 0;
        if (dialect_ == MtlDialect::blender) {
            material.roughness = 1 - std::sqrt(exponent / 1000);
            // With reflections on, it is a metal to the degree of its ambient colour.
            if (parsed.illum == 3 || parsed.illum == 6)
                material.metallic = bounded("Ka", parsed.ambient[0], 0, 1);
        } else if (!matte) {
            material.roughness = roughness_from_phong(color_of("Ks", parsed.specular, 1), exponent);
        }
        if (lines_.contains("Pr")) material.roughness = bounded("Pr", parsed.roughness, 0, 1);
        if (lines_.contains("Pm")) material.metallic = bounded("Pm", parsed.metallic, 0, 1);
        material.normal_strength =
            static_cast<float>(std::clamp(parsed.bump_texopt.bump_multiplier, 0.0, 10.0));
    }

    Material material_of(const tinyobj::material_t& parsed) {
        constexpr double far_too_much = 1e6;
        Material material{name_};
        if (lines_.contains("Kd")) material.color = color_of("Kd", parsed.diffuse, 1);
        material.opacity = opacity_of(parsed);
        material.emission = color_of("Ke", parsed.emission, far_too_much);
        if (dialect_ == MtlDialect::blender) {
            if (material.emission == vec3(0) && !maps_["map_ke"].image.name.empty())
                material.emission = vec3(1);
            if (lines_.contains("Kd")) material.color = srgb_from_linear(material.color);
            material.emission = srgb_from_linear(material.emission);
        }
        set_finish(parsed, material);
        const tinyobj::texture_option_t& options = parsed.diffuse_texopt;
        for (int i = 0; i < 2; ++i) {
            material.texture_scale[i] = bounded("map_Kd", options.scale[i], -far_too_much, far_too_much);
            material.texture_offset[i] =
                bounded("map_Kd", options.origin_offset[i], -far_too_much, far_too_much);
        }
        return material;
    }

    std::string name_;
    MtlDialect dialect_;
    const std::string& file_;
    Warnings& warnings_;
    std::string text_ = "newmtl draft\n";
    std::map<std::string, std::uint32_t> lines_;  ///< Of the statements in `text_`, by keyword.
    std::map<std::string, MapStatement> maps_;
};

}  // namespace

std::vector<MtlEntry> parse_mtl(std::string_view text, const std::filesystem::path& file, Warnings& warnings,
                                std::optional<MtlDialect> dialect) {
    const MtlDialect spoken = dialect.value_or(dialect_of(text));
    const std::string shown = path_text(file);
    std::vector<MtlEntry> entries;
    std::optional<MaterialDraft> draft;
    const auto finish_draft = [&] {
        if (draft) entries.emplace_back(draft->finish()).file = file;
    };
    StatementReader statements(text);
    while (const auto statement = statements.next()) {
        if (statement->keyword == "newmtl") {
            finish_draft();
            draft.emplace(name_in(statement->rest), spoken, shown, warnings);
        } else if (draft) {
            draft->add(*statement);
        } else {
            warnings.add(shown, statement->line, "a line before the first newmtl is skipped");
        }
    }
    finish_draft();
    return entries;
}

}  // namespace diorama::obj
