// The command that chooses the character's model and its clips.
#include "core/json.h"
#include "editor/catalogue/catalogue.h"
#include "formats/text_file.h"
#include "sim/commands.h"
#include "sim/session.h"

namespace diorama {
namespace {

Json describe_character(const Simulation& simulation) {
    const RiggedFigure* figure = simulation.hero().look().figure();
    Json answer{{"file", text_or_null(path_text(simulation.stage().character.file))},
                {"all_clips", Json::array()},
                {"warnings", Json::array()}};
    for (std::size_t role = 0; role < clip_role_names.size(); ++role) {
        const Clip* clip = figure ? figure->clip_for(static_cast<ClipRole>(role)) : nullptr;
        answer["clips"][std::string(clip_role_names[role])] = clip ? Json(clip->name) : Json();
    }
    if (const std::string& fault = simulation.hero().look().fault(); !fault.empty())
        answer["warnings"].push_back(fault);
    if (!figure) return answer;
    for (const Clip& clip : figure->source().rig.clips) answer["all_clips"].push_back(clip.name);
    answer["warnings"] = figure->source().warnings;
    return answer;
}

Status check_clip(const CharacterModel& model, const std::string& name) {
    std::vector<std::string_view> names{"auto", "none"};
    for (const Clip& clip : model.rig.clips) names.emplace_back(clip.name);
    if (std::ranges::find(names, name) != names.end()) return {};
    return fail("{} has no clip named '{}'{}", path_text(model.sources.front()), name,
                suggestion(name, names));
}

Reply choose_character(Simulation& simulation, const Arguments& args) {
    const auto is_given = [&](std::string_view name) { return args.has(name); };
    const bool adjusts = args.has("turn") || std::ranges::any_of(clip_role_names, is_given);
    if (!args.has("FILE") && !adjusts) return describe_character(simulation);
    Stage& stage = simulation.stage();
    CharacterChoice choice = stage.character;
    if (args.has("FILE")) {
        const auto file = args.text("FILE") == "builtin" ? std::filesystem::path()
                                                         : whole_path(path_from_text(args.text("FILE")));
        // A file that has moved keeps its clips.
        if (file.filename() != choice.file.filename()) choice = {};
        choice.file = file;
    }
    if (choice.file.empty() && adjusts)
        return fail("the built-in character has no clips, and cannot be turned; give a FILE");
    const auto model = choice.file.empty() ? std::shared_ptr<const CharacterModel>()
                                           : stage.sources.character_model(choice.file);
    if (!model) return model.error();
    choice.turn_degrees = args.number("turn", choice.turn_degrees);
    for (std::size_t role = 0; role < clip_role_names.size(); ++role) {
        if (!args.has(clip_role_names[role])) continue;
        const std::string name = args.text(clip_role_names[role]);
        if (const Status known = *model ? check_clip(**model, name) : Status(); !known) return known.error();
        choice.clips[role] = name == "auto" ? std::nullopt : std::optional(name == "none" ? "" : name);
    }
    stage.character = std::move(choice);
    simulation.hero().update_look(true);
    return describe_character(simulation);
}

}  // namespace

void add_character_commands(Session& session, std::vector<Command>& commands) {
    std::vector<Argument> arguments{maybe(arg::text("FILE"))};
    for (const std::string_view role : clip_role_names) arguments.push_back(maybe(arg::text(role)));
    arguments.push_back(maybe(arg::number("turn", -360, 360)));
    commands.push_back({"character", std::move(arguments),
                        "Uses a model as the character, scaled to hero.height; builtin restores the default. "
                        "Each animation takes a clip's name, auto or none. turn= is in degrees to the left.",
                        [&](const Arguments& args) { return choose_character(session.simulation(), args); }});
}

}  // namespace diorama
