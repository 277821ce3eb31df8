#include "formats/obj/block_parser.h"

#include <algorithm>
#include <limits>
#include <span>
#include <sstream>

#include <tiny_obj_loader.h>

#include "formats/obj/statements.h"
#include "formats/text_file.h"

namespace diorama::obj {
namespace {

bool fits_float(dvec3 value) {
    return glm::all(glm::lessThanEqual(glm::abs(value), dvec3(std::numeric_limits<float>::max())));
}

std::uint32_t count_words(std::string_view text) {
    std::uint32_t count = !text.empty();
    const auto starts_word = [&](std::size_t i) { return is_blank(text[i - 1]) > is_blank(text[i]); };
    // Runs of a fixed length become vector instructions.
    constexpr std::size_t run = 16;
    std::size_t at = 1;
    for (; at + run <= text.size(); at += run) {
        std::uint8_t starts = 0;
        for (std::size_t i = 0; i < run; ++i) starts += starts_word(at + i);
        count += starts;
    }
    for (; at < text.size(); ++at) count += starts_word(at);
    return count;
}

bool is_face(std::string_view keyword) {
    return keyword == "f" || keyword == "fo";
}

/// The first word that is not `v`, `v/vt`, `v//vn` or `v/vt/vn` in whole numbers that fit an int.
std::optional<std::string_view> find_bad_corner(std::string_view words) {
    const char* at = words.data();
    const char* end = at + words.size();
    while (at != end) {
        const char* word = at;
        bool good = true;
        for (int slot = 0; slot < 3 && good; ++slot) {
            const bool has_sign = at != end && (*at == '-' || *at == '+');
            at += has_sign;
            const char* digits = at;
            while (at != end && is_digit(*at)) ++at;
            good = at - digits <= 9 && (at != digits || (slot == 1 && !has_sign && at != end && *at == '/'));
            if (slot == 2 || at == end || *at != '/') break;
            ++at;
        }
        if (!good || (at != end && !is_blank(*at))) {
            std::string_view rest(word, end - word);
            return take_word(rest);
        }
        while (at != end && is_blank(*at)) ++at;
    }
    return std::nullopt;
}

/// Scripts write `3,` and `3.0`, and some tools `3//`, after which tinyobjloader would read on into the next
/// word.
std::string respelled_corners(std::string_view words) {
    std::string respelled;
    for (std::string_view word; !(word = take_word(words)).empty();) {
        while (word.size() > 1 && (word.back() == ',' || word.back() == '/')) word.remove_suffix(1);
        const std::size_t last = word.find_last_not_of('0');
        // `1.000` may as well be a thousand.
        if (last != std::string_view::npos && last > 0 && word[last] == '.' && word.size() - last != 4)
            word = word.substr(0, last);
        respelled.append(respelled.empty() ? "" : " ").append(word);
    }
    return respelled;
}

bool has_zero_after_slash(std::string_view words) {
    for (std::size_t at = 0; (at = words.find("/0", at)) != std::string_view::npos;) {
        at = words.find_first_not_of('0', at + 1);
        if (at == std::string_view::npos || !is_digit(words[at])) return true;
    }
    return false;
}

/// Statements as tinyobjloader reads them right, one to a line. It reports neither lines nor counts, so each
/// has an origin, in the same order.
struct CleanText {
    struct Origin {
        std::uint32_t line = 0;
        ElementCounts before;
        std::size_t offset = 0;  ///< In `text`.
    };

    std::string text;
    std::vector<Origin> origins;
};

/// Checks and respells a block's statements, has tinyobjloader read them, and checks their values.
class BlockParser {
public:
    BlockParser(const ElementCounts& before, SharedParse& shared)
        : seen_(before), shared_(shared), geometry_(shared.geometry) {}

    ParsedBlock parse(std::string_view text) {
        plain_.text.reserve(text.size() + 1);
        StatementReader statements(text, seen_.lines);
        while (const std::optional<Statement> next = block_.error ? std::nullopt : statements.next()) {
            statement_ = *next;
            line_ = next->line;
            check_statement();
        }
        read_plain();
        if (!colored_.origins.empty()) read_colored();

        std::ranges::stable_sort(warnings_, {}, &LineWarning::first);
        for (const auto& [line, cause] : warnings_) block_.warnings.add(shared_.file, line, cause);
        return std::move(block_);
    }

private:
    using LineWarning = std::pair<std::uint32_t, std::string>;

    void refuse(std::string_view cause) {
        if (block_.error && error_line_ <= line_) return;
        block_.error = fail("{}:{}: {}", shared_.file, error_line_ = line_, cause);
    }
    void warn(std::string_view cause) { warnings_.emplace_back(line_, cause); }

    void add(CleanText& clean, std::string_view keyword, std::string_view words) const {
        clean.origins.push_back({line_, seen_, clean.text.size()});
        clean.text.append(keyword).append(words) += '\n';
    }

    /// Makes a statement the one that values and messages belong to.
    void return_to(const CleanText::Origin& origin) {
        line_ = origin.line;
        seen_ = origin.before;
    }

    /// By callbacks, which give indices as they are written, and faces of any size.
    void read_plain() {
        static constexpr auto at_next = [](void* self) -> BlockParser& {
            auto& parser = *static_cast<BlockParser*>(self);
            parser.return_to(parser.plain_.origins.at(parser.statements_read_++));
            return parser;
        };
        tinyobj::callback_t callbacks;
        callbacks.vertex_cb = [](void* self, double x, double y, double z, double w) {
            at_next(self).on_position({x, y, z}, w);
        };
        callbacks.normal_cb = [](void* self, double x, double y, double z) {
            at_next(self).on_normal({x, y, z});
        };
        callbacks.texcoord_cb = [](void* self, double u, double v, double /*w*/) {
            at_next(self).on_uv({u, v, 0});
        };
        callbacks.index_cb = [](void* self, tinyobj::index_t* indices, int count) {
            at_next(self).on_face({indices, static_cast<std::size_t>(count)});
        };
        std::istringstream stream(plain_.text);
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
    }

    /// By `ObjReader`, since the callbacks give no colours.
    void read_colored() {
        tinyobj::ObjReader reader;
        reader.ParseFromString(colored_.text, "");
        const tinyobj::attrib_t& read = reader.GetAttrib();
        std::call_once(shared_.colors_made,
                       [&] { geometry_.colors.assign(geometry_.positions.size(), vec3(-1)); });
        for (std::size_t i = 0; i < colored_.origins.size(); ++i) {
            const auto triple = [&](const std::vector<double>& values) {
                return dvec3(values.at(3 * i), values.at(3 * i + 1), values.at(3 * i + 2));
            };
            return_to(colored_.origins[i]);
            on_position(triple(read.vertices), 1);
            on_color(triple(read.colors));
        }
    }

    void check_statement() {
        const std::string_view keyword = statement_.keyword;
        if (is_face(keyword)) return check_face();
        if (keyword == "v") return check_position();
        if (keyword == "vt")
            return check_attribute("vt ", seen_.uvs, 1, "a texture coordinate needs 1 to 3 numbers");
        if (keyword == "vn") return check_attribute("vn ", seen_.normals, 3, "a normal needs 3 numbers");
        if (keyword == "o") return label(Label::Kind::object);
        if (keyword == "g") return label(Label::Kind::group);
        if (keyword == "s") return label(Label::Kind::smoothing);
        if (keyword == "usemtl") return label(Label::Kind::material);
        if (keyword == "mtllib") return label(Label::Kind::library);
        check_other(keyword);
    }

    void label(Label::Kind kind) {
        block_.labels.push_back(
            {kind, std::string(statement_.rest), statement_.line, 3 * block_.triangle_count});
    }

    void check_other(std::string_view keyword) {
        const std::size_t letters = keyword.find_first_of("0123456789+-.");
        if (keyword == "l" || keyword == "p") {
            block_.has_lines |= keyword == "l";
        } else if (is_one_of(keyword, {"curv", "surf"})) {
            if (block_.free_form_line == 0) block_.free_form_line = statement_.line;
        } else if (letters == 0 && is_digit(keyword[keyword.size() > 1 && !is_digit(keyword[0])])) {
            refuse(
                fmt::format("the line starts with {}, not with a keyword; is it the rest of a broken line?",
                            excerpt(keyword)));
        } else if (is_one_of(keyword.substr(0, letters), {"v", "vt", "vn", "f"})) {
            refuse(fmt::format("{} needs a space after its keyword", excerpt(keyword)));
        } else if (!is_one_of(keyword,
                              {"vp",     "cstype", "deg",        "bmat",      "step",     "curv2",
                               "parm",   "trim",   "hole",       "scrv",      "sp",       "end",
                               "con",    "mg",     "bevel",      "c_interp",  "d_interp", "lod",
                               "maplib", "usemap", "shadow_obj", "trace_obj", "ctech",    "stech"})) {
            warn(fmt::format("{} is not an OBJ statement that is read; the line is skipped",
                             excerpt(keyword)));
        }
    }

    void check_position() {
        std::string_view words = statement_.rest;
        std::optional<int> count = count_numbers(words);
        if (!count) {
            respelled_ = before_comment(words);
            const bool had_points = respelled_.find('.') != std::string::npos;
            if (const auto cause = respell_numbers(respelled_)) return refuse(*cause);
            const bool decimal_commas = !had_points && respelled_.find('.') != std::string::npos;
            if (decimal_commas && block_.decimal_comma_line == 0) block_.decimal_comma_line = statement_.line;
            count = count_numbers(words = respelled_);
        } else if (!block_.has_decimal_points) {
            block_.has_decimal_points = words.find('.') != std::string_view::npos;
        }
        const int numbers = count.value_or(0);
        if (numbers < 3 || numbers == 5 || numbers > 7)
            return refuse(fmt::format("a vertex needs 3 numbers (6 with a colour), but has {}", numbers));
        add(numbers < 6 ? plain_ : colored_, "v ", words);
        ++seen_.positions;
    }

    void check_attribute(std::string_view keyword, std::uint32_t& seen, int least_count,
                         std::string_view need) {
        std::string_view words = statement_.rest;
        std::optional<int> count = count_numbers(words);
        if (!count) {
            respelled_ = before_comment(words);
            // Exporters write NaN for faces that have no area. That is no reason to refuse the room.
            std::string_view rest = respelled_;
            while (!rest.empty()) {
                if (!spells_no_number(take_word(rest))) continue;
                warn_of_no_number();
                respelled_ = "0 0 0";
                break;
            }
            if (const auto cause = respell_numbers(respelled_)) return refuse(*cause);
            count = count_numbers(words = respelled_);
        }
        if (count < least_count || count > 3)
            return refuse(fmt::format("{}, but has {}", need, count.value_or(0)));
        add(plain_, keyword, words);
        ++seen;
    }

    void warn_of_no_number() {
        warn("a normal or texture coordinate is not a finite number, and is left out");
    }

    void check_face() {
        std::string_view words = statement_.rest;
        if (find_bad_corner(words)) {
            words = respelled_ = respelled_corners(before_comment(words));
            if (const auto word = find_bad_corner(words))
                return refuse(fmt::format("{} is not a vertex index, or is out of range", excerpt(*word)));
        }
        const std::uint32_t corners = count_words(words);
        if (corners < 3) return refuse(fmt::format("a face needs at least 3 vertices, but has {}", corners));
        add(plain_, "f ", words);
        block_.face_sizes.push_back(corners);
        block_.triangle_count += corners - 2;
    }

    void on_position(dvec3 position, double weight) {
        if (!fits_float(position)) refuse("a coordinate is too large (the limit is 3.4e38)");
        if (weight != 1) warn("a vertex has a fourth number other than 1, which is ignored");
        geometry_.positions[seen_.positions] = position;
    }

    void on_color(dvec3 color) {
        if (!fits_float(color)) return refuse("a vertex colour is too large");
        geometry_.colors[seen_.positions] = glm::max(color, 0.0);
    }

    void on_normal(dvec3 normal) {
        const bool finite = fits_float(normal);
        if (!finite) warn_of_no_number();
        const double length = finite ? glm::length(normal) : 0;
        geometry_.normals[seen_.normals] = length > 1e-20 ? normal / length : dvec3(0);
    }

    void on_uv(dvec3 uv) {
        const bool finite = fits_float(uv);
        if (!finite) warn_of_no_number();
        geometry_.uvs[seen_.uvs] = finite ? vec2(uv) : vec2(0);
    }

    /// A positive index may point past this line, and a negative one counts back from it.
    static std::uint32_t resolve(int index, std::uint32_t seen, std::size_t total) {
        const std::int64_t found = index > 0 ? index - 1 : std::int64_t{seen} + index;
        const bool exists = index != 0 && found >= 0 && found < static_cast<std::int64_t>(total);
        return exists ? static_cast<std::uint32_t>(found) : no_index;
    }

    void refuse_index(int index) {
        if (index == 0) return refuse("vertex index 0 is out of range: indices start at 1");
        refuse(fmt::format("vertex index {} is out of range: the file has {} vertices{}", index,
                           index > 0 ? geometry_.positions.size() : seen_.positions,
                           index > 0 ? "" : " before this line"));
    }

    void on_face(std::span<const tinyobj::index_t> indices) {
        bool lost_uv = false;
        bool lost_normal = false;
        bool mixed = false;
        for (const tinyobj::index_t& index : indices) {
            const Corner corner{resolve(index.vertex_index, seen_.positions, geometry_.positions.size()),
                                resolve(index.texcoord_index, seen_.uvs, geometry_.uvs.size()),
                                resolve(index.normal_index, seen_.normals, geometry_.normals.size())};
            if (corner.position == no_index) return refuse_index(index.vertex_index);
            lost_uv |= index.texcoord_index != 0 && corner.uv == no_index;
            lost_normal |= index.normal_index != 0 && corner.normal == no_index;
            mixed |= (index.texcoord_index == 0) != (indices[0].texcoord_index == 0) ||
                     (index.normal_index == 0) != (indices[0].normal_index == 0);
            block_.corners.push_back(corner);
        }

        if (lost_uv) warn("a face names a texture coordinate that the file does not have");
        if (lost_normal) warn("a face names a normal that the file does not have; one is computed");
        const bool lacks_some = mixed || indices[0].texcoord_index == 0 || indices[0].normal_index == 0;
        auto from_face = std::string_view(plain_.text).substr(plain_.origins[statements_read_ - 1].offset);
        if (lacks_some && has_zero_after_slash(take_line(from_face))) {
            warn("a face has 0 as a texture coordinate or normal index; it is read as none");
        } else if (mixed) {
            warn("only some corners of a face have a texture coordinate or normal; is the line cut short?");
        }
    }

    ElementCounts seen_;  ///< Before `line_`.
    SharedParse& shared_;
    Geometry& geometry_;
    ParsedBlock block_;
    Statement statement_;
    std::string respelled_;
    CleanText plain_;
    CleanText colored_;                ///< The vertices that have a colour.
    std::size_t statements_read_ = 0;  ///< Of `plain_`.
    std::uint32_t line_ = 0;
    std::uint32_t error_line_ = 0;
    std::vector<LineWarning> warnings_;
};

}  // namespace

ElementCounts ElementCounts::of(std::string_view text) {
    ElementCounts counts;
    StatementReader statements(text);
    while (const auto statement = statements.next()) {
        counts.positions += statement->keyword == "v";
        counts.uvs += statement->keyword == "vt";
        counts.normals += statement->keyword == "vn";
        if (is_face(statement->keyword))
            counts.triangles += std::max(count_words(before_comment(statement->rest)), 2U) - 2;
    }
    counts.lines = statements.lines_read();
    return counts;
}

ElementCounts ElementCounts::operator+(const ElementCounts& other) const {
    return {lines + other.lines, positions + other.positions, uvs + other.uvs, normals + other.normals,
            triangles + other.triangles};
}

ParsedBlock parse_block(std::string_view text, const ElementCounts& before, SharedParse& shared) {
    return BlockParser(before, shared).parse(text);
}

}  // namespace diorama::obj
