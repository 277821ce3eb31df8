#include "formats/obj/block_parser.h"

#include <algorithm>
#include <istream>
#include <limits>
#include <span>

#include <tiny_obj_loader.h>

#include "formats/obj/statements.h"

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

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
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

/// The stream that tinyobjloader reads. It is given one statement at a time, so that its callbacks know the
/// line, and never one that it would misread.
class BlockParser : public std::streambuf {
public:
    BlockParser(std::string_view text, const Census& before, SharedParse& shared)
        : statements_(text, before.lines), seen_(before), shared_(shared), geometry_(shared.geometry) {}

    ParsedBlock parse() {
        tinyobj::callback_t callbacks;
        callbacks.vertex_cb = [](void* self, double x, double y, double z, double w) {
            static_cast<BlockParser*>(self)->on_position({x, y, z}, w);
        };
        callbacks.normal_cb = [](void* self, double x, double y, double z) {
            static_cast<BlockParser*>(self)->on_normal_or_color({x, y, z});
        };
        callbacks.texcoord_cb = [](void* self, double u, double v, double /*w*/) {
            static_cast<BlockParser*>(self)->on_uv({u, v, 0});
        };
        callbacks.index_cb = [](void* self, tinyobj::index_t* indices, int count) {
            static_cast<BlockParser*>(self)->on_face({indices, static_cast<std::size_t>(count)});
        };
        std::istream stream(this);
        stream.exceptions(std::ios::badbit);  // Or it would swallow std::bad_alloc.
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
        return std::move(block_);
    }

protected:
    int_type underflow() override {
        for (fed_.clear(); fed_.empty();) {
            const std::optional<Statement> next = block_.error ? std::nullopt : statements_.next();
            if (!next) return traits_type::eof();
            statement_ = *next;
            check_statement();
        }
        setg(fed_.data(), fed_.data(), fed_.data() + fed_.size());
        return traits_type::to_int_type(fed_.front());
    }

private:
    void refuse(std::string_view cause) {
        if (!block_.error) block_.error = fail("{}:{}: {}", shared_.file, statement_.line, cause);
    }
    void warn(std::string_view cause) { block_.warnings.add(shared_.file, statement_.line, cause); }
    void feed(std::string_view keyword, std::string_view words) {
        (fed_.append(keyword).append(words)) += '\n';
    }

    void check_statement() {
        const std::string_view keyword = statement_.keyword;
        if (is_face(keyword)) return check_face();
        if (keyword == "v") return check_position();
        if (keyword == "vt") return check_attribute("vt ", 1, "a texture coordinate needs 1 to 3 numbers");
        if (keyword == "vn") return check_attribute("vn ", 3, "a normal needs 3 numbers");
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
        number_count_ = count.value_or(0);
        if (number_count_ < 3 || number_count_ == 5 || number_count_ > 7) {
            return refuse(
                fmt::format("a vertex needs 3 numbers (6 with a colour), but has {}", number_count_));
        }
        feed("v ", words);
        if (number_count_ < 6) return;
        // The callbacks know no colours, but read a normal as three numbers.
        for (int i = 0; i < 3; ++i) take_word(words);
        feed("vn ", words);
    }

    void check_attribute(std::string_view keyword, int least_count, std::string_view need) {
        std::string_view words = statement_.rest;
        std::optional<int> count = count_numbers(words);
        if (!count) {
            respelled_ = before_comment(words);
            // Exporters write NaN for faces that have no area. That is no reason to refuse the room.
            std::string_view rest = respelled_;
            while (!rest.empty()) {
                if (!spells_no_number(take_word(rest))) continue;
                warn_of_no_number();
                return feed(keyword, "0 0 0");
            }
            if (const auto cause = respell_numbers(respelled_)) return refuse(*cause);
            count = count_numbers(words = respelled_);
        }
        if (count < least_count || count > 3)
            return refuse(fmt::format("{}, but has {}", need, count.value_or(0)));
        feed(keyword, words);
    }

    void warn_of_no_number() {
        warn("a normal or texture coordinate is not a finite number, and is left out");
    }

    void check_face() {
        face_words_ = statement_.rest;
        if (find_bad_corner(face_words_)) {
            face_words_ = respelled_ = respelled_corners(before_comment(face_words_));
            if (const auto word = find_bad_corner(face_words_)) {
                return refuse(fmt::format("{} is not a vertex index, or is out of range", excerpt(*word)));
            }
        }
        if (face_words_.empty()) return refuse("a face needs at least 3 vertices, but has 0");
        feed("f ", face_words_);
    }

    void on_position(dvec3 position, double weight) {
        if (!fits_float(position)) refuse("a coordinate is too large (the limit is 3.4e38)");
        if (number_count_ == 4 && weight != 1)
            warn("a vertex has a fourth number other than 1, which is ignored");
        geometry_.positions[seen_.positions++] = position;
    }

    void on_normal_or_color(dvec3 value) {
        const bool finite = fits_float(value);
        if (statement_.keyword == "v") {
            std::call_once(shared_.colors_made,
                           [&] { geometry_.colors.assign(geometry_.positions.size(), vec3(-1)); });
            if (!finite) return refuse("a vertex colour is too large");
            geometry_.colors[seen_.positions - 1] = glm::max(value, 0.0);
            return;
        }
        if (!finite) warn_of_no_number();
        const double length = finite ? glm::length(value) : 0;
        geometry_.normals[seen_.normals++] = length > 1e-20 ? value / length : dvec3(0);
    }

    void on_uv(dvec3 uv) {
        const bool finite = fits_float(uv);
        if (!finite) warn_of_no_number();
        geometry_.uvs[seen_.uvs++] = finite ? vec2(uv) : vec2(0);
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
        if (indices.size() < 3) {
            return refuse(fmt::format("a face needs at least 3 vertices, but has {}", indices.size()));
        }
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
        block_.face_sizes.push_back(static_cast<std::uint32_t>(indices.size()));
        block_.triangle_count += indices.size() - 2;

        if (lost_uv) warn("a face names a texture coordinate that the file does not have");
        if (lost_normal) warn("a face names a normal that the file does not have; one is computed");
        const bool lacks_some = mixed || indices[0].texcoord_index == 0 || indices[0].normal_index == 0;
        if (lacks_some && has_zero_after_slash(face_words_)) {
            warn("a face has 0 as a texture coordinate or normal index; it is read as none");
        } else if (mixed) {
            warn("only some corners of a face have a texture coordinate or normal; is the line cut short?");
        }
    }

    StatementReader statements_;
    Census seen_;
    SharedParse& shared_;
    Geometry& geometry_;
    ParsedBlock block_;
    Statement statement_;
    int number_count_ = 0;
    std::string_view face_words_;
    std::string respelled_;
    std::string fed_;
};

}  // namespace

Census Census::of(std::string_view text) {
    Census census;
    StatementReader statements(text);
    while (const auto statement = statements.next()) {
        census.positions += statement->keyword == "v";
        census.uvs += statement->keyword == "vt";
        census.normals += statement->keyword == "vn";
        if (is_face(statement->keyword))
            census.triangles += std::max(count_words(before_comment(statement->rest)), 2U) - 2;
    }
    census.lines = statements.lines_read();
    return census;
}

Census Census::operator+(const Census& other) const {
    return {lines + other.lines, positions + other.positions, uvs + other.uvs, normals + other.normals,
            triangles + other.triangles};
}

ParsedBlock parse_block(std::string_view text, const Census& before, SharedParse& shared) {
    return BlockParser(text, before, shared).parse();
}

}  // namespace diorama::obj
