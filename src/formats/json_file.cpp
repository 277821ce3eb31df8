#include "formats/json_file.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "formats/text_file.h"

namespace diorama {
namespace {

constexpr std::uintmax_t largest_json_bytes = 64U << 20U;

constexpr std::size_t deepest_json_nesting = 32;
/// Objects keep their order, so finding a key takes time in proportion to their number.
constexpr std::size_t most_json_keys = 1000;

/// A SAX pass that keeps the path to the present value. It builds no document, so no text can exhaust the
/// stack. Its faults are bad syntax, a key that stands twice, and more nesting or keys than the limits allow.
class JsonWalk : public nlohmann::json_sax<Json> {
public:
    struct Level {
        bool is_list = false;
        std::size_t count = 0;  ///< Of its values so far, the present one included.
        std::string key;
        std::set<std::string> keys;
    };
    /// Gets null for a list or an object. False ends the walk.
    using Visit = std::function<bool(std::span<const Level> way, const Json& value)>;

    explicit JsonWalk(const std::string& text, Visit visit = {})
        : text_(text), stream_(text), visit_(std::move(visit)) {}

    /// False where it has ended early.
    bool run() { return Json::sax_parse(stream_, this); }
    const std::string& fault() const { return fault_; }
    std::size_t line() {
        const std::string_view before = text_.substr(0, last_read());
        return 1 + static_cast<std::size_t>(std::ranges::count(before, '\n'));
    }

    bool null() override { return reach({}); }
    bool boolean(bool value) override { return reach(value); }
    bool number_integer(number_integer_t value) override { return reach(value); }
    bool number_unsigned(number_unsigned_t value) override { return reach(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return reach(value); }
    bool string(string_t& value) override { return reach(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return reach({}); }
    bool start_object(std::size_t /*size*/) override { return enter(false); }
    bool start_array(std::size_t /*size*/) override { return enter(true); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        Level& level = way_.back();
        if (!level.keys.insert(level.key = name).second)
            return refuse(fmt::format("\"{:.200}\" stands twice in one object", name));
        return level.keys.size() <= most_json_keys ||
               refuse(fmt::format("an object has more than {} keys", most_json_keys));
    }

    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                     const Json::exception& error) override {
        // As Python and JavaScript write them. The parser has stopped within their first two letters.
        std::string_view word = text_.substr(std::max<std::size_t>(last_read(), 1) - 1, 10);
        if (word.find_first_of("NnIi") == 1) word.remove_prefix(1);
        word = word.substr(0, word.find_first_of(" \t\n,]}"));
        if (word == "NaN" || word == "nan" || word == "Infinity" || word == "Inf" || word == "inf")
            return refuse("not valid JSON: NaN and infinity are not finite numbers");
        const std::string_view what = error.what();
        const std::size_t dash = what.find(" - ");
        return refuse(
            fmt::format("not valid JSON: {:.200}",
                        what.substr(dash == std::string_view::npos ? what.find(']') + 2 : dash + 3)));
    }

private:
    std::size_t last_read() {
        const std::streamoff count = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        return static_cast<std::size_t>(std::max<std::streamoff>(count, 1)) - 1;
    }
    bool refuse(std::string cause) {
        fault_ = std::move(cause);
        return false;
    }
    bool reach(const Json& value) {
        if (!way_.empty()) ++way_.back().count;
        return !visit_ || visit_(way_, value);
    }
    bool enter(bool is_list) {
        if (way_.size() == deepest_json_nesting)
            return refuse(fmt::format("nested more than {} deep", deepest_json_nesting));
        if (!reach({})) return false;
        way_.push_back({is_list});
        return true;
    }
    bool leave() {
        way_.pop_back();
        return true;
    }

    std::string_view text_;
    std::istringstream stream_;
    Visit visit_;
    std::vector<Level> way_;
    std::string fault_;
};

bool leads_to(std::span<const JsonWalk::Level> way, std::string_view place) {
    const auto take = [&](std::string_view step) {
        const bool follows = place.starts_with(step);
        if (follows) place.remove_prefix(step.size());
        return follows;
    };
    return std::ranges::all_of(way,
                               [&](const JsonWalk::Level& level) {
                                   if (level.is_list) return take(fmt::format("[{}]", level.count - 1));
                                   return (&level == way.data() || take(".")) && take(level.key);
                               }) &&
           place.empty();
}

/// The line of a place such as `objects[2].size`; 1 where there is no such place.
std::size_t line_of_json_place(const std::string& text, std::string_view place) {
    JsonWalk walk(text, [&](auto way, const Json& /*value*/) { return !leads_to(way, place); });
    return !walk.run() && walk.fault().empty() ? walk.line() : 1;
}

std::string place_of_key(const std::string& parent, std::string_view key) {
    return parent.empty() ? std::string(key) : fmt::format("{}.{}", parent, key);
}

Error fault_with_line(const std::string& text, const std::filesystem::path& file, std::size_t lines_before,
                      const JsonField::Fault& fault) {
    return fail("{}:{}: {:.200}{}{}", path_text(file), lines_before + line_of_json_place(text, fault.place),
                fault.place, fault.place.empty() ? "" : ": ", fault.cause);
}

std::string newer_cause(double version, int newest_version) {
    return fmt::format("{} needs a newer Diorama; this one reads up to {}", version, newest_version);
}

}  // namespace

void JsonField::require(const Status& status) const {
    if (!status) refuse(status.error().message);
}

void JsonField::refuse(std::string cause) const {
    throw Fault{place_, std::move(cause)};
}

std::optional<JsonField> JsonField::find(std::string_view key) const {
    if (!value_->is_object()) refuse("must be an object");
    const auto found = value_->find(std::string(key));
    if (found == value_->end() || found->is_null()) return std::nullopt;
    return JsonField(*found, place_of_key(place_, key));
}

std::vector<JsonField> JsonField::list(std::string_view key, std::size_t most) const {
    const auto field = find(key);
    return field ? field->elements(most) : std::vector<JsonField>();
}

std::vector<std::pair<std::string, JsonField>> JsonField::members(std::string_view key) const {
    std::vector<std::pair<std::string, JsonField>> all;
    const auto field = find(key);
    if (!field) return all;
    if (!field->json().is_object()) field->refuse("must be an object");
    for (const auto& item : field->json().items()) all.emplace_back(item.key(), (*field)[item.key()]);
    return all;
}

JsonField JsonField::operator[](std::string_view key) const {
    auto field = find(key);
    if (!field) refuse(fmt::format("\"{}\" is missing", key));
    return *field;
}

void JsonField::allow_only(std::span<const std::string_view> keys) const {
    if (!value_->is_object()) refuse("must be an object");
    for (const auto& entry : value_->items()) {
        if (std::ranges::find(keys, entry.key()) != keys.end()) continue;
        throw Fault{place_of_key(place_, entry.key()), "no such field" + suggestion(entry.key(), keys)};
    }
}

std::vector<JsonField> JsonField::elements(std::size_t most) const {
    if (!value_->is_array()) refuse("must be a list");
    if (value_->size() > most)
        refuse(fmt::format("has {} entries, over the limit of {}", value_->size(), most));
    std::vector<JsonField> fields;
    for (const Json& element : *value_)
        fields.emplace_back(element, fmt::format("{}[{}]", place_, fields.size()));
    return fields;
}

std::vector<JsonField> JsonField::numbers(std::size_t count) const {
    if (!value_->is_array() || value_->size() != count)
        refuse(fmt::format("must be a list of {} numbers", count));
    return elements();
}

std::string JsonField::text() const {
    if (!value_->is_string()) refuse("must be text");
    return value_->get<std::string>();
}

std::filesystem::path JsonField::path() const {
    constexpr std::size_t longest_path = 4096;
    std::string name = text();
    if (name.empty()) refuse("cannot be empty");
    if (name.size() > longest_path) refuse(fmt::format("a path can have at most {} bytes", longest_path));
    if (name.find('\0') != std::string::npos) refuse("a path cannot hold a zero byte");
    std::ranges::replace(name, '\\', '/');
    return path_from_text(name);
}

bool JsonField::toggle() const {
    if (!value_->is_boolean()) refuse("must be true or false");
    return value_->get<bool>();
}

double JsonField::precise_number(double min, double max) const {
    if (!value_->is_number()) refuse("must be a number");
    const auto value = value_->get<double>();
    if (std::isnan(value) || value < min || value > max)
        refuse(fmt::format("{} is outside {:g} to {:g}", value, min, max));
    return value;
}

float JsonField::number(double min, double max) const {
    return static_cast<float>(precise_number(min, max));
}

vec3 JsonField::vector(double min, double max) const {
    const auto parts = numbers(3);
    return {parts[0].number(min, max), parts[1].number(min, max), parts[2].number(min, max)};
}

quat JsonField::rotation() const {
    const auto parts = numbers(4);
    const quat value{parts[3].number(), parts[0].number(), parts[1].number(), parts[2].number()};
    const float length = glm::length(value);
    if (length < 1e-3F) refuse("a rotation cannot be all zeros");
    // One that is already of unit length is left alone, so that it is saved again with the same digits.
    return std::abs(length - 1) < 1e-5F ? value : value / length;
}

std::size_t JsonField::choice(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, text());
    if (found == names.end()) refuse(fmt::format("'{}' is not one of {}", text(), fmt::join(names, ", ")));
    return static_cast<std::size_t>(found - names.begin());
}

void check_format(const JsonField& root, std::string_view format, int newest_version) {
    if (const auto named = root.find("format"); !named || named->json() != format) {
        named.value_or(root).refuse(fmt::format("this is not a {} file", format));
    }
    const JsonField field = root["version"];
    const double version = field.precise_number(-HUGE_VAL, HUGE_VAL);
    if (version < 1) field.refuse("the first version is 1");
    if (version > newest_version) field.refuse(newer_cause(version, newest_version));
}

std::optional<double> version_of_file(const std::filesystem::path& file, std::string_view format) {
    // All of a scene, since a tool may have sorted its keys.
    const auto text = read_start_of_text_file(file, largest_json_bytes);
    if (!text) return std::nullopt;
    bool is_that_format = false;
    std::optional<double> version;
    // Only the first document counts. What follows it may be anything.
    JsonWalk(*text, [&](auto way, const Json& value) {
        if (way.size() != 1) return true;
        if (way[0].key == "format") is_that_format = value == format;
        if (way[0].key == "version" && value.is_number()) version = value.get<double>();
        return !(is_that_format && version);
    }).run();
    return is_that_format ? version : std::nullopt;
}

Status check_not_newer(const std::filesystem::path& file, std::string_view format, int newest_version) {
    const double version = version_of_file(file, format).value_or(0);
    if (version <= newest_version) return {};
    return fail("{}: version {}, so it is left as it is", path_text(file),
                newer_cause(version, newest_version));
}

Error fault_in_json_file(const std::filesystem::path& file, const JsonField::Fault& fault) {
    const auto text = read_text_file(file, largest_json_bytes);
    return fault_with_line(text ? *text : "", file, 0, fault);
}

Status read_json_text(const std::string& text, const std::filesystem::path& file, std::size_t lines_before,
                      const std::function<void(const JsonField&)>& read) {
    try {
        if (JsonWalk walk(text); !walk.run())
            return fail("{}:{}: {}", path_text(file), lines_before + walk.line(), walk.fault());
        const Json document = Json::parse(text);
        read(JsonField(document, ""));
        return {};
    } catch (const JsonField::Fault& fault) {
        return fault_with_line(text, file, lines_before, fault);
    } catch (const std::bad_alloc&) {
        return out_of_memory(file);
    }
}

Status read_json_file(const std::filesystem::path& file, std::string_view format, int newest_version,
                      const std::function<void(const JsonField&)>& read) {
    const auto text = read_text_file(file, largest_json_bytes);
    if (!text) return text.error();
    return read_json_text(*text, file, 0, [&](const JsonField& root) {
        check_format(root, format, newest_version);
        read(root);
    });
}

Result<std::string> json_file_text(const std::filesystem::path& file, std::string_view format, int version,
                                   const Json& fields) {
    if (Status older = check_not_newer(file, format, version); !older) return older.error();
    std::string text = fmt::format("{{\n  \"format\": \"{}\",\n  \"version\": {}", format, version);
    for (const auto& field : fields.items()) {
        text += fmt::format(",\n  {}: ", to_line(field.key()));
        if (!field.value().is_array() || field.value().empty()) {
            text += to_line(field.value());
            continue;
        }
        if (field.value().size() > JsonField::most_elements) {
            return fail("{}: it would have more than {} {}, and could not be opened again", path_text(file),
                        JsonField::most_elements, field.key());
        }
        std::string_view separator = "[";
        for (const Json& element : field.value()) {
            text += fmt::format("{}\n    {}", std::exchange(separator, ","), to_line(element));
        }
        text += "\n  ]";
    }
    text += "\n}\n";
    if (text.size() > largest_json_bytes) {
        return fail("{}: it would be over the limit of {} MiB, and could not be opened again",
                    path_text(file), largest_json_bytes >> 20U);
    }
    if (JsonWalk walk(text); !walk.run())
        return fail("{}: it could not be opened again: {}", path_text(file), walk.fault());
    return text;
}

Status write_json_file(const std::filesystem::path& file, std::string_view format, int version,
                       const Json& fields) {
    const auto text = json_file_text(file, format, version, fields);
    return text ? write_file(file, *text) : text.error();
}

}  // namespace diorama
