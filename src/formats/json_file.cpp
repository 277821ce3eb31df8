#include "formats/json_file.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "formats/json_scan.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

constexpr std::uintmax_t largest_json_bytes = 64U << 20U;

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
    std::replace(name.begin(), name.end(), '\\', '/');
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
    const auto found = std::find(names.begin(), names.end(), text());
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
    return text ? declared_version(*text, format) : std::nullopt;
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
        if (const auto fault = find_json_fault(text))
            return fail("{}:{}: {}", path_text(file), lines_before + fault->line, fault->cause);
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

Status write_json_file(const std::filesystem::path& file, std::string_view format, int version,
                       const Json& fields) {
    if (Status older = check_not_newer(file, format, version); !older) return older;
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
    if (const auto fault = find_json_fault(text))
        return fail("{}: it could not be opened again: {}", path_text(file), fault->cause);
    return write_file(file, text);
}

}  // namespace diorama
