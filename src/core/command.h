// Console commands. One declaration gives the parsing, the checks and the help, so a handler
// only ever sees well-formed arguments.
//
//     {"throw", {maybe(arg::number("speed", 0, 100))}, "Throws what is carried.",
//      [this](const Arguments& args) { return throw_carried(args.number("speed", 8)); }}
#pragma once

#include <functional>

#include <nlohmann/json_fwd.hpp>

#include "core/words.h"

namespace diorama {

using Json = nlohmann::ordered_json;

/// The fields of an answer, or why the command changed nothing. `Json()` is an answer with no fields.
using Reply = Result<Json>;

struct Argument {
    enum class Type { text, choice, toggle, integer, number, pair, vector, direction };

    /// In capitals for a bare word, which is matched by position; else the key of `key=value`.
    std::string_view name;
    Type type = Type::text;
    double min = -largest_number;  ///< Of each number in it.
    double max = largest_number;
    std::vector<std::string_view> choices;
    bool required = true;
    bool repeats = false;  ///< Takes all the bare words that are left.
};

namespace arg {
Argument text(std::string_view name);
Argument texts(std::string_view name);
Argument choice(std::string_view name, std::vector<std::string_view> choices);
Argument toggle(std::string_view name);
Argument integer(std::string_view name, double min, double max);
Argument number(std::string_view name, double min = -largest_number, double max = largest_number);
Argument pair(std::string_view name);
Argument vector(std::string_view name, double min = -largest_number, double max = largest_number);
/// A vector other than zero, given to the handler at unit length.
Argument direction(std::string_view name);
}  // namespace arg

Argument maybe(Argument argument);

/// The checked arguments of one call. A getter gives its fallback for one that was left out.
class Arguments {
public:
    static Result<Arguments> parse(std::span<const Argument> declared, std::span<const Word> words);

    bool has(std::string_view name) const { return find(name) != nullptr; }
    std::string text(std::string_view name) const;
    std::vector<std::string> texts(std::string_view name) const;
    /// Its index among the declared choices.
    int choice(std::string_view name, int fallback = 0) const { return integer(name, fallback); }
    bool toggle(std::string_view name, bool fallback = false) const { return integer(name, fallback) != 0; }
    int integer(std::string_view name, int fallback = 0) const;
    float number(std::string_view name, float fallback = 0) const { return vector(name, vec3(fallback)).x; }
    vec2 pair(std::string_view name, vec2 fallback = vec2(0)) const {
        return vector(name, vec3(fallback, 0));
    }
    vec3 vector(std::string_view name, vec3 fallback = vec3(0)) const;
    /// From `from=` and `dir=`.
    Ray ray() const { return {vector("from"), vector("dir")}; }

private:
    struct Value {
        std::string_view name;
        std::string text;
        dvec3 numbers{0};
    };
    const Value* find(std::string_view name) const;
    std::vector<Value> values_;
};

struct Command {
    std::string_view verb;
    std::vector<Argument> arguments;
    std::string_view help;
    std::function<Reply(const Arguments&)> run;
    /// Changes nothing. A mode's queries work while it is off.
    bool query = false;
    /// Changes parameters alone, so a rewound run plays on under it.
    bool tunes = false;
};

/// Null if there is none.
const Command* find_verb(std::span<const Command> commands, std::string_view verb);

/// Such as `box NAME at=X,Y,Z [mass=N]`.
std::string usage(const Command& command);

/// Checks one value, and gives its numbers: a choice's index, a toggle's 0 or 1.
Result<dvec3> parse_value(const Argument& declared, std::string_view text);

}  // namespace diorama
