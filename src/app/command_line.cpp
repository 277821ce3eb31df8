#include "app/command_line.h"

#include <charconv>
#include <limits>

#include <CLI/CLI.hpp>

#include "app/output.h"
#include "core/command.h"
#include "core/model.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

constexpr int largest_picture_side = 8192;

constexpr const char* help_footer = R"(Examples:
  diorama                                  the built-in apartment
  diorama --tour                           a tour of it; any key takes over
  diorama room.obj --mode follow,portals   your own room
  echo help | diorama --headless --script -   the console's commands

Exit status: 0 done, 1 bad file, script or machine, 2 bad usage.)";

Result<glm::ivec2> parse_size(std::string_view text) {
    const auto read_side = [](std::string_view digits, int& side) {
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), side);
        return error == std::errc() && end == digits.data() + digits.size() && side >= 1 &&
               side <= largest_picture_side;
    };
    glm::ivec2 size(0);
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string_view::npos || !read_side(text.substr(0, cross), size.x) ||
        !read_side(text.substr(cross + 1), size.y)) {
        return fail("'{}' is not WIDTHxHEIGHT, each from 1 to {}, such as 1280x720", text,
                    largest_picture_side);
    }
    return size;
}

Result<UpAxis> parse_up_axis(std::string_view text) {
    for (std::size_t axis = 0; axis < up_axis_names.size(); ++axis) {
        if (CLI::ignore_case(std::string(text)) == up_axis_names[axis]) return static_cast<UpAxis>(axis);
    }
    return fail("'{}' is not an axis: use y, z, x, -y, -z or -x", text);
}

Result<unsigned> parse_seed(std::string_view text) {
    unsigned seed = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    if (error != std::errc() || end != text.data() + text.size())
        return fail("'{}' is not a whole number from 0 to {}", text, std::numeric_limits<unsigned>::max());
    return seed;
}

Result<std::filesystem::path> parse_path(std::string_view text) {
    if (text.empty()) return fail("the file name is empty");
    return path_from_text(text);
}

/// An option whose text `parse` turns into the value of `target`, or refuses.
template <typename Target, typename Parse>
CLI::Option* add_parsed(CLI::App& app, const std::string& name, const std::string& value_name, Target& target,
                        Parse parse, const std::string& help) {
    const auto store = [&target, name, parse](const std::string& text) {
        const auto value = parse(text);
        if (!value) throw CLI::ValidationError(name, value.error().message);
        target = *value;
    };
    CLI::Option* option = app.add_option_function<std::string>(name, store, help)->type_name(value_name);
    // The last one counts, so that a wrapper's defaults can be overridden.
    return option->get_positional() ? option : option->take_last();
}

void add_unit_options(CLI::App& app, RoomUnits& units) {
    add_parsed(app, "--unit", "U", units.unit, parse_unit,
               "The file's unit: m, cm, mm, in, ft or a number of metres. Default: detected");
    add_parsed(app, "--up", "AXIS", units.up, parse_up_axis,
               "The file's up axis: y, z, x, -y, -z or -x. Default: detected");
}

void add_scene_options(CLI::App& app, RunOptions& options) {
    add_parsed(
        app, "FILE", "", options.file, parse_path,
        "A room (OBJ, glTF, FBX, COLLADA, PLY or STL) or a saved scene. Default: the built-in apartment");
    app.add_option("--set", options.settings, "Sets a parameter; the command 'params' lists them")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    add_unit_options(app, options.units);
    add_parsed(app, "--size", "WxH", options.size, parse_size,
               "The size of the window or picture. Default: 1280x720");
}

void add_run_options(CLI::App& app, RunOptions& options) {
    add_scene_options(app, options);
    app.add_option("--mode", options.modes,
                   "The modes to switch on: any of visibility,follow,placement,portals, or all, or none")
        ->type_name("LIST")
        ->delimiter(',')
        ->allow_extra_args(false);
    app.add_flag("--headless", options.headless,
                 "Runs the script and takes the screenshot without a window, then exits");
    add_parsed(app, "--script", "FILE|-", options.script, parse_path,
               "Console commands, from a file or standard input; each is answered in JSON");
    app.add_flag("--tour", options.tour,
                 "Shows every mode in two minutes. With --headless, writes the manual's pictures to the "
                 "current folder");
    add_parsed(app, "--screenshot", "OUT.png", options.screenshot, parse_path, "Saves a picture, then exits");
    add_parsed(app, "--record", "FILE", options.record, parse_path, "Records the whole run to a file");
    add_parsed(app, "--replay", "FILE", options.replay, parse_path,
               "Plays a recording, and names the first tick that differs");
}

void add_inspect_options(CLI::App& app, InspectOptions& options) {
    add_parsed(app, "FILE", "", options.file, parse_path, "A model file")->required();
    app.add_flag("--json", options.json, "Print one JSON object");
    add_unit_options(app, options.units);
}

void add_audit_options(CLI::App& app, AuditOptions& options) {
    const auto number = [](const Argument& declared) {
        return [declared](std::string_view text) -> Result<double> {
            const auto value = parse_value(declared, text);
            if (!value) return value.error();
            return value->x;
        };
    };
    add_scene_options(app, options.scene);
    app.add_flag("--json", options.json, "Print one JSON object");
    add_parsed(app, "--seconds", "N", options.seconds, number(arg::number("N", 0.01, 86'400)),
               "How long the character walks. Default: until it has been everywhere");
    add_parsed(app, "--seed", "N", options.seed, parse_seed, "Chooses the route");
    add_parsed(app, "--map", "OUT.png", options.map, parse_path,
               "Draws the floor plan, with the trouble spots");
    add_parsed(app, "--fail-below", "X", options.fail_below, number(arg::number("X", 0)),
               "Exit with status 1 if hero_visible or own_room is below this");
}

Error unexpected_argument(const CLI::App& app, const std::vector<std::string>& extras) {
    const std::string& word = extras.front();
    if (!word.starts_with('-'))
        return fail("'{}' is one argument too many; only one file can be named", word);
    std::vector<std::string> names;
    for (const CLI::Option* option : app.get_options()) names.push_back(option->get_name());
    const std::string typed = word.substr(0, word.find('='));
    return fail("there is no option {}{}", typed,
                suggestion(typed, std::vector<std::string_view>(names.begin(), names.end())));
}

}  // namespace

Invocation parse_command_line(int argc, const char* const* argv) {
    CLI::App app("A sandbox for screen visibility, follow cameras, furniture placement and portals.",
                 "diorama");
    app.allow_extras();
    app.set_version_flag("--version", "diorama " DIORAMA_VERSION);
    RunOptions run;
    add_run_options(app, run);
    InspectOptions inspect;
    CLI::App& inspect_app = *app.add_subcommand("inspect", "Describes a model file as it is read");
    add_inspect_options(inspect_app, inspect);
    AuditOptions audit;
    CLI::App& audit_app =
        *app.add_subcommand("audit", "Walks the character everywhere, and measures the follow camera");
    add_audit_options(audit_app, audit);
    app.require_subcommand(0, 1);
    app.footer(help_footer);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return ExitStatus::done;
    } catch (const CLI::ParseError& error) {
        return report_bad_usage({error.what()});
    }

    std::vector<std::string> extras = app.remaining(true);
    std::erase(extras, "--");
    const CLI::App& used = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
    if (!extras.empty()) return report_bad_usage(unexpected_argument(used, extras));
    if (run.tour && !run.file.empty())
        return report_bad_usage({"--tour plays in the built-in apartment, so it takes no FILE"});
    if (run.tour && !run.replay.empty()) return report_bad_usage({"--tour and --replay cannot both play"});
    if (&used == &app) return run;
    for (const CLI::Option* option : app.get_options()) {
        if (option->count() > 0) {
            return report_bad_usage(fail("'{}' comes first, before {}", used.get_name(), option->get_name()));
        }
    }
    return inspect_app ? Invocation(inspect) : Invocation(audit);
}

}  // namespace diorama
