#include "formats/json_file.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "formats/text_file.h"

namespace diorama {
namespace {

constexpr std::uintmax_t largest_json_bytes = 64U << 20U;
constexpr int deepest_json_nesting = 32;

std::string place_of_key(const std::string& parent, std::string_view key) {
    return parent.empty() ? std::string(key) : fmt::format("{}.{}", parent, key);
}

std::size_t line_at(std::string_view text, std::size_t bytes_read) {
    const std::string_view before = text.substr(0, bytes_read > 0 ? bytes_read - 1 : 0);
    return 1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
}

/// Parsed values do not know their lines, so after a fault the text is parsed again up to its place.
std::size_t line_of_place(const std::string& text, const std::string& wanted) {
    struct Level {
        std::string place;
        bool is_list = false;
        std::size_t count = 0;
    };
    using Event = Json::parse_event_t;
    std::istringstream stream(text);
    std::vector<Level> levels;
    std::string key;
    std::size_t line = 1;
    const auto visit = [&](int /*depth*/, Event event, Json& parsed) {
        if (event == Event::key) {
            key = parsed.get<std::string>();
        } else if (event == Event::object_end || event == Event::array_end) {
            levels.pop_back();
        } else {
            std::string place;
            if (!levels.empty()) {
                Level& level = levels.back();
                place = level.is_list ? fmt::format("{}[{}]", level.place, level.count++)
                                      : place_of_key(level.place, key);
            }
            if (place == wanted)
                line = line_at(text, stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
            if (event != Event::value) levels.push_back({place, event == Event::array_start});
        }
        return true;
    };
    [[maybe_unused]] const Json document = Json::parse(stream, visit, false);
    return line;
}

/// Notes where parsing fails. It builds nothing, so no nesting can exhaust the stack.
struct SyntaxCheck : nlohmann::json_sax<Json> {
    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool key(string_t& /*value*/) override { return true; }
    bool start_object(std::size_t /*size*/) override { return ++depth <= deepest_json_nesting; }
    bool start_array(std::size_t /*size*/) override { return ++depth <= deepest_json_nesting; }
    bool end_object() override { return --depth >= 0; }
    bool end_array() override { return --depth >= 0; }
    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                     const Json::exception& error) override {
        const std::string_view what = error.what();
        const std::size_t dash = what.find(" - ");
        cause = fmt::format("not valid JSON: {:.200}",
                            what.substr(dash == std::string_view::npos ? what.find(']') + 2 : dash + 3));
        return false;
    }

    int depth = 0;
    std::string cause = fmt::format("nested more than {} deep", deepest_json_nesting);
};

}  // namespace

void JsonField::refuse(std::string cause) const {
    throw Fault{place_, std::move(cause)};
}

std::optional<JsonField> JsonField::find(std::string_view key) const {
    if (!value_->is_object()) refuse("must be an object");
    const auto found = value_->find(std::string(key));
    if (found == value_->end() || found->is_null()) return std::nullopt;
    return JsonField(*found, place_of_key(place_, key));
}

JsonField JsonField::operator[](std::string_view key) const {
    auto field = find(key);
    if (!field) refuse(fmt::format("\"{}\" is missing", key));
    return *field;
}

void JsonField::allow_only(std::span<const std::string_view> keys) const {
    if (!value_->is_object()) refuse("must be an object");
    for (const auto& entry : value_->items()) {
        if (std::find(keys.begin(), keys.end(), entry.key()) != keys.end()) continue;
        throw Fault{place_of_key(place_, entry.key()), "no such field" + suggestion(entry.key(), keys)};
    }
}

std::vector<JsonField> JsonField::elements() const {
    if (!value_->is_array()) refuse("must be a list");
    std::vector<JsonField> fields;
    for (const Json& element : *value_)
        fields.emplace_back(element, fmt::format("{}[{}]", place_, fields.size()));
    return fields;
}

std::vector<JsonField> JsonField::elements(std::size_t count) const {
    if (!value_->is_array() || value_->size() != count)
        refuse(fmt::format("must be a list of {} numbers", count));
    return elements();
}

std::string JsonField::text() const {
    if (!value_->is_string()) refuse("must be text");
    return value_->get<std::string>();
}

bool JsonField::toggle() const {
    if (!value_->is_boolean()) refuse("must be true or false");
    return value_->get<bool>();
}

double JsonField::precise_number(double min, double max) const {
    if (!value_->is_number()) refuse("must be a number");
    const auto value = value_->get<double>();
    if (value < min || value > max) refuse(fmt::format("{} is outside {:g} to {:g}", value, min, max));
    return value;
}

float JsonField::number(double min, double max) const {
    return static_cast<float>(precise_number(min, max));
}

vec3 JsonField::vector(double min, double max) const {
    const auto parts = elements(3);
    return {parts[0].number(min, max), parts[1].number(min, max), parts[2].number(min, max)};
}

quat JsonField::rotation() const {
    const auto parts = elements(4);
    const quat value{parts[3].number(), parts[0].number(), parts[1].number(), parts[2].number()};
    const float length = glm::length(value);
    if (length < 1e-3F) refuse("a rotation cannot be all zeros");
    // One that is already of unit length is left alone, so that it is saved again with the same digits.
    return std::abs(length - 1) < 1e-5F ? value : value / length;
}

std::size_t JsonField::choice(std::span<const std::string_view> names) const {
    const auto found = std::find(names.begin(), names.end(), text());
    if (found == names.end()) refuse(fmt::format("'{}' is not one of {}", text(), fmt::join(names, ", ")));
    return static_cast<std::size_t>(found - names.begin());
}

void check_format(const JsonField& root, std::string_view format, int newest_version) {
    if (const auto named = root.find("format"); !named || named->json() != format) {
        named.value_or(root).refuse(fmt::format("this is not a {} file", format));
    }
    if (const double version = root["version"].precise_number(1); version > newest_version) {
        root["version"].refuse(
            fmt::format("{} needs a newer Diorama; this one reads up to {}", version, newest_version));
    }
}

Status read_json_text(const std::string& text, const std::filesystem::path& file, std::size_t lines_before,
                      const std::function<void(const JsonField&)>& read) {
    std::istringstream stream(text);
    if (SyntaxCheck check; !Json::sax_parse(stream, &check)) {
        const auto bytes_read = stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        return fail("{}:{}: {}", file.string(), lines_before + line_at(text, bytes_read), check.cause);
    }
    const Json document = Json::parse(text);
    try {
        read(JsonField(document, ""));
    } catch (const JsonField::Fault& fault) {
        return fail("{}:{}: {}{}{}", file.string(), lines_before + line_of_place(text, fault.place),
                    fault.place, fault.place.empty() ? "" : ": ", fault.cause);
    }
    return {};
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

Status write_json_file(const std::filesystem::path& file, std::string_view format, int version,
                       const Json& fields) {
    std::string text = fmt::format("{{\n  \"format\": \"{}\",\n  \"version\": {}", format, version);
    for (const auto& field : fields.items()) {
        text += fmt::format(",\n  {}: ", to_line(field.key()));
        if (!field.value().is_array() || field.value().empty()) {
            text += to_line(field.value());
            continue;
        }
        std::string_view separator = "[";
        for (const Json& element : field.value()) {
            text += fmt::format("{}\n    {}", std::exchange(separator, ","), to_line(element));
        }
        text += "\n  ]";
    }
    return write_file(file, text + "\n}\n");
}

}  // namespace diorama
