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

/// The fields of an answer, or why the command changed nothing. `Json()` is an answer with no fields.
using Reply = Result<Json>;

struct Argument {
    enum class Type { text, choice, toggle, integer, number, pair, vector, direction, plan_point };

    /// In capitals for a bare word, which is matched by position; else the key of `key=value`.
    std::string_view name;
    Type type = Type::text;
    double min = -largest_number;  ///< Of each number in it.
    double max = largest_number;
    std::vector<std::string_view> choices;
    bool required = true;
    bool repeats = false;  ///< Takes all the bare words that are left.
    bool names_parameter = false;
};

namespace arg {
Argument text(std::string_view name);
Argument texts(std::string_view name);
/// The key of a parameter.
Argument parameter(std::string_view name);
Argument choice(std::string_view name, std::vector<std::string_view> choices);
Argument toggle(std::string_view name);
Argument integer(std::string_view name, double min, double max);
Argument number(std::string_view name, double min = -largest_number, double max = largest_number);
Argument pair(std::string_view name);
/// A pair that is the world's X and Z.
Argument plan_point(std::string_view name);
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

/// What a command does. The timeline, the tracking of unsaved work and the window all go by this.
enum class Effect {
    asks,   ///< Changes nothing in the run. It works while its mode is off.
    views,  ///< Changes what the window shows, or whether time passes there.
    seeks,  ///< Moves along the timeline.
    tunes,  ///< Changes parameters. Recorded; a rewound run plays on under the new values.
    looks,  ///< Turns the view or uses a tool, such as the selection. In the past it leaves the future alone.
    plays,  ///< Changes the game, and not the level. Recorded, and drops the recorded future.
    edits,  ///< What it changes is a change of the level, and can be undone. If that is nothing, it `looks`.
    restarts,  ///< As `plays`, but at the end of the timeline, where the level has every edit.
    replaces,  ///< Replaces the level or the recorded future. The timeline keeps the scene, not the command.
};

constexpr bool is_recorded(Effect effect) {
    return effect >= Effect::tunes && effect <= Effect::restarts;
}

/// Whether it changes the run, or replaces it, other than by a parameter.
constexpr bool acts_on_run(Effect effect) {
    return effect > Effect::tunes;
}

/// Whether it may do so.
constexpr bool drops_future(Effect effect) {
    return effect == Effect::plays || effect == Effect::edits || effect == Effect::replaces;
}

/// How far the work of a slow command has come.
struct Preparation {
    std::string stage;
    std::optional<float> fraction;  ///< Of that stage, where its size is known.
};

struct Command {
    std::string_view verb;
    std::vector<Argument> arguments;
    std::string_view help;
    std::function<Reply(const Arguments&)> run;
    Effect effect = Effect::edits;
    /// Set if it can discard unsaved work. Gives the subject of the window's question, such as "A reset",
    /// or nothing where this call discards none.
    std::function<std::string_view(const Arguments&)> discards;
    /// It sets the controls that the player holds, so the window does not release them after it.
    bool holds_controls = false;
    bool in_any_mode = false;  ///< It works while its own mode is off.
    /// Set if it can take long. Does about a millisecond of its work ahead, and changes nothing in the run.
    /// Gives nothing once `run` would be quick.
    std::function<std::optional<Preparation>()> prepare;
};

/// For `Command::discards`, where the arguments do not matter.
inline auto discards_as(std::string_view subject) {
    return [subject](const Arguments&) { return subject; };
}

/// Null if there is none.
const Command* find_verb(std::span<const Command> commands, std::string_view verb);
/// The error for a verb that is none of `known`, with a suggestion.
Error unknown_verb(std::string_view verb, std::span<const Command* const> known);

/// The words of a console line, the verb first. None for a blank line or a comment.
Result<std::vector<Word>> split_command(std::string_view line);
/// Checks the words after the verb, and runs the command. The answer is an object.
Reply run_command(const Command& command, std::span<const Word> words);

/// Such as `box NAME at=X,Y,Z [mass=N]`.
std::string usage(const Command& command);

/// Checks one value, and gives its numbers: a choice's index, a toggle's 0 or 1.
Result<dvec3> parse_value(const Argument& declared, std::string_view text);

}  // namespace diorama
