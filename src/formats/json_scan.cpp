#include "formats/json_scan.h"

#include <algorithm>
#include <set>
#include <sstream>

#include "core/json.h"

namespace diorama {
namespace {

constexpr std::size_t deepest_json_nesting = 32;
/// Objects keep their order, so finding a key takes time in proportion to their number.
constexpr std::size_t most_json_keys = 1000;

/// Goes through the values in their order, and keeps the way to the present one.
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

    JsonWalk(const std::string& text, Visit visit) : text_(text), stream_(text), visit_(std::move(visit)) {}

    /// False where it has ended early.
    bool run() { return Json::sax_parse(stream_, this); }
    const std::string& fault() const { return fault_; }
    std::size_t line() {
        const std::string_view before = text_.substr(0, last_read());
        return 1 + static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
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

}  // namespace

std::optional<JsonFault> find_json_fault(const std::string& text) {
    JsonWalk walk(text, {});
    if (walk.run()) return std::nullopt;
    return JsonFault{walk.line(), walk.fault()};
}

std::size_t line_of_json_place(const std::string& text, std::string_view place) {
    JsonWalk walk(text, [&](auto way, const Json& /*value*/) { return !leads_to(way, place); });
    return !walk.run() && walk.fault().empty() ? walk.line() : 1;
}

std::optional<double> declared_version(const std::string& text, std::string_view format) {
    bool is_that_format = false;
    std::optional<double> version;
    JsonWalk(text, [&](auto way, const Json& value) {
        if (way.size() != 1) return true;
        if (way[0].key == "format") is_that_format = value == format;
        if (way[0].key == "version" && value.is_number()) version = value.get<double>();
        return !(is_that_format && version);
    }).run();
    return is_that_format ? version : std::nullopt;
}

}  // namespace diorama
