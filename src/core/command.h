// Console commands. One declaration gives the parsing, the checks and the help, so a handler
// only ever sees well-formed arguments.
//
//     {"throw", {maybe(arg::number("speed", 0, 100))}, "Throws what is carried.",
//      [this](const Arguments& args) { return throw_carried(args.number("speed", 8)); }, Effect::plays}
#pragma once

#include <functional>

#include <nlohmann/json_fwd.hpp>

#include "core/words.h"

namespace diorama {

using Json = nlohmann::ordered_json;

/// The fields of a command's answer, or the error if it failed. `Json()` is an answer with no fields.
using Reply = Result<Json>;

struct Argument {
    enum class Type { text, choice, toggle, integer, number, pair, vector, direction, plan_point };

    /// A name in capitals is a positional argument. Any other name is the key of `key=value`.
    std::string_view name;
    Type type = Type::text;
    double min = -largest_number;  ///< `min` and `max` apply to each component.
    double max = largest_number;
    std::vector<std::string_view> choices;
    bool required = true;
    bool repeats = false;  ///< Takes all the remaining positional words.
    bool names_parameter = false;
};

namespace arg {
Argument text(std::string_view name);
Argument texts(std::string_view name);
/// An argument that names a parameter by its key.
Argument parameter(std::string_view name);
Argument choice(std::string_view name, std::vector<std::string_view> choices);
Argument toggle(std::string_view name);
Argument integer(std::string_view name, double min, double max);
Argument number(std::string_view name, double min = -largest_number, double max = largest_number);
Argument pair(std::string_view name);
/// Two numbers: world X and Z.
Argument plan_point(std::string_view name);
Argument vector(std::string_view name, double min = -largest_number, double max = largest_number);
/// A non-zero vector. The handler receives it normalised.
Argument direction(std::string_view name);
}  // namespace arg

Argument maybe(Argument argument);

/// The validated arguments of one call. Each getter returns its fallback if the argument was omitted.
class Arguments {
public:
    static Result<Arguments> parse(std::span<const Argument> declared, std::span<const Word> words);

    bool has(std::string_view name) const { return find(name) != nullptr; }
    std::string text(std::string_view name) const;
    std::vector<std::string> texts(std::string_view name) const;
    /// The index of the given value among the declared choices.
    int choice(std::string_view name, int fallback = 0) const { return integer(name, fallback); }
    bool toggle(std::string_view name, bool fallback = false) const { return integer(name, fallback) != 0; }
    int integer(std::string_view name, int fallback = 0) const;
    float number(std::string_view name, float fallback = 0) const { return vector(name, vec3(fallback)).x; }
    vec2 pair(std::string_view name, vec2 fallback = vec2(0)) const {
        return vector(name, vec3(fallback, 0));
    }
    vec3 vector(std::string_view name, vec3 fallback = vec3(0)) const;
    /// The ray given by `from=` and `dir=`.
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

/// What kind of change a command makes. The timeline, the unsaved-work tracking and the window depend on it.
enum class Effect {
    asks,      ///< Changes nothing in the run. Works even while its mode is off.
    views,     ///< Changes what the window shows, or whether time passes there.
    seeks,     ///< Moves along the timeline.
    tunes,     ///< Changes parameters. Recorded; a rewound run plays on under the new values.
    looks,     ///< Turns the view or uses a tool, such as selection. Keeps the recorded future.
    plays,     ///< Changes the game but not the level. Recorded, and drops the recorded future.
    edits,     ///< Changes the level, and can be undone. Counts as `looks` if it changes nothing.
    restarts,  ///< Like `plays`, but runs at the end of the timeline, where the level has every edit.
    replaces,  ///< Replaces the level or the recorded future. The timeline keeps the scene, not the command.
};

constexpr bool is_recorded(Effect effect) {
    return effect >= Effect::tunes && effect <= Effect::restarts;
}

/// Whether the command changes or replaces the run by any means other than a parameter.
constexpr bool acts_on_run(Effect effect) {
    return effect > Effect::tunes;
}

/// Whether the command may drop the recorded future.
constexpr bool drops_future(Effect effect) {
    return effect == Effect::plays || effect == Effect::edits || effect == Effect::replaces;
}

/// The progress of a slow command.
struct Preparation {
    std::string stage;
    std::optional<float> fraction;  ///< 0 to 1 within the stage. Unset if unknown.
};

struct Command {
    std::string_view verb;
    std::vector<Argument> arguments;
    std::string_view help;
    std::function<Reply(const Arguments&)> run;
    Effect effect = Effect::edits;
    /// Set if the command can discard unsaved work. Returns the subject of the window's confirmation prompt,
    /// such as "A reset", or an empty string if this call discards nothing.
    std::function<std::string_view(const Arguments&)> discards;
    /// The command sets the player's held input, so the window must not release that input afterwards.
    bool holds_controls = false;
    bool in_any_mode = false;  ///< The command works even while its own mode is off.
    /// Set if the command can be slow. Each call precomputes about a millisecond of its work, without
    /// changing the run. Returns nullopt once `run` would be quick.
    std::function<std::optional<Preparation>()> prepare;
};

/// Makes a `Command::discards` callback that ignores the arguments.
inline auto discards_as(std::string_view subject) {
    return [subject](const Arguments&) { return subject; };
}

/// The command with this verb, or null.
const Command* find_verb(std::span<const Command> commands, std::string_view verb);
/// The error for a verb that is not in `known`, with a spelling suggestion.
Error unknown_verb(std::string_view verb, std::span<const Command* const> known);

/// Splits a console line into words, the verb first. A blank line or a comment gives no words.
Result<std::vector<Word>> split_command(std::string_view line);
/// Validates the words after the verb and runs the command. The answer is a JSON object.
Reply run_command(const Command& command, std::span<const Word> words);

/// The command's usage line, such as `box NAME at=X,Y,Z [mass=N]`.
std::string usage(const Command& command);

/// Validates one value and returns it as numbers. A choice becomes its index, and a toggle 0 or 1.
Result<dvec3> parse_value(const Argument& declared, std::string_view text);

}  // namespace diorama
