#include "app/window/window_commands.h"

#include <algorithm>

#include "app/window/command_list.h"
#include "app/window/example_command.h"
#include "core/json.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

constexpr double most_timeline_ticks = std::numeric_limits<int>::max();

/// Sets a switch as the optional word `STATE` says, or else flips it.
Reply flip(bool& on, const Arguments& args) {
    on = args.toggle("STATE", !on);
    return Json{{"on", on}};
}

Reply toggle_mode(Application& app, const Arguments& args) {
    const std::string name = args.text("MODE");
    const bool had_hero = app.simulation.hero().present();
    Reply reply =
        app.session.execute(fmt::format("mode {} {}", name, app.simulation.is_on(name) ? "off" : "on"));
    // Flying is done by `camera` commands, which would otherwise keep the picture from the new character.
    return reply && !had_hero && app.simulation.hero().present() ? app.session.execute("input") : reply;
}

Reply show_part(Application& app, const Arguments& args) {
    WindowState& state = app.state;
    const std::array parts{&state.panel_open,  &state.console_open,  &state.help_open,
                           &state.hints_shown, &state.timeline_open, &state.welcome_open};
    bool& open = *parts.at(args.choice("PART"));
    Reply reply = flip(open, args);
    if (open && &open != &state.hints_shown) state.mouse_captured = false;
    return reply;
}

Reply observe(Application& app, const Arguments& args) {
    const bool placed = args.has("at");
    if (placed != args.has("look") ||
        (placed && glm::distance(args.vector("look"), args.vector("at")) < 1e-3F))
        return fail("at= and look= go together, and must differ");
    app.view.set_observing(args.has("STATE") ? args.text("STATE") != "off" : placed || !app.state.observing);
    if (args.text("STATE") == "home") app.view.send_observer_home();
    if (placed) app.view.place_observer(args.vector("at"), args.vector("look"));
    app.playback.end_comparison();
    return Json{{"on", app.state.observing}};
}

Reply show_plan(Application& app, const Arguments& args) {
    app.view.set_plan(args.toggle("STATE", !app.state.plan));
    app.playback.end_comparison();
    return Json{{"on", app.state.plan}};
}

Reply show_split(Application& app, const Arguments& args) {
    app.playback.end_comparison();
    app.view.set_split(args.toggle("STATE", !app.state.split || !app.state.observing));
    return Json{{"on", app.state.split}};
}

Reply single_step(Application& app, const Arguments& /*args*/) {
    app.continue_seek();
    app.simulation.time().paused = true;
    if (app.playback.comparison() != nullptr) {
        app.playback.tick();
        return Json{{"paused", true}};
    }
    app.session.tick();
    return Json{{"tick", app.simulation.stage().tick}};
}

Reply switch_audit(Application& app, const Arguments& args) {
    app.continue_seek();
    const bool start = args.toggle("STATE", !app.audit.running());
    app.audit.stop();
    const Status status = start ? app.audit.start(app.simulation) : Status();
    app.state.audit = app.audit.report();
    return reply_of(status);
}

Reply switch_tour(Application& app, const Arguments& args) {
    if (!args.toggle("STATE", !app.tour.running())) {
        app.tour.end();
        return Json{{"on", false}};
    }
    const Status started =
        app.tour.start(app.simulation, [&app](std::string_view line) { return app.execute(line); });
    if (!started) return started.error();
    app.document.cancel_load();
    app.audit.stop();
    return Json{{"on", true}};
}

Reply describe_window(Application& app, const Arguments& /*args*/) {
    app.document.survey_play();
    const Simulation& simulation = app.simulation;
    const WindowState& state = app.state;
    Json modes = Json::array();
    for (const Section& section : simulation.sections()) {
        if (section.on && section.mode != nullptr) modes.push_back(section.mode->info().name);
    }
    Json texts = Json::array();
    for (const Report::Line& line : notices(app.session, state)) texts.push_back(line.text);
    Json figures;
    if (state.comparing && !state.comparing->measuring) {
        for (const WindowState::Comparing::Row& row : state.comparing->rows) figures[row.label] = row.values;
    }
    const Area& picture = state.layout.picture;
    return Json{{"file", text_or_null(path_text(simulation.scene().file))},
                {"document", state.document.name()},
                {"played", text_or_null(state.played)},
                {"modes", std::move(modes)},
                {"tick", simulation.stage().tick},
                {"paused", simulation.time().paused},
                {"pointer", {state.pointer.x, state.pointer.y}},
                {"picture", {picture.min.x, picture.min.y, picture.size.x, picture.size.y}},
                {"pictures_drawn", state.pictures_drawn},
                {"resolution", json_of(state.resolution)},
                {"panel", state.panel_open},
                {"console", state.console_open},
                {"help", state.help_open},
                {"browsing", state.browsing.has_value()},
                {"question", state.question ? Json(state.question->title) : Json()},
                {"unsaved", app.unsaved.any()},
                {"loading", state.loading.has_value()},
                {"auditing", app.audit.running()},
                {"tour", state.tour ? Json(state.tour->caption) : Json()},
                {"timeline", state.timeline_open},
                {"seeking", app.session.timeline().seeking().has_value()},
                {"comparing", state.comparing.has_value()},
                {"figures", std::move(figures)},
                {"mouse", state.mouse_captured},
                {"observer", state.observing ? json_of(app.view.observer().eye) : Json()},
                {"plan", state.plan},
                {"welcome", state.welcome_open},
                {"tool", state.tool},
                {"selected", text_or_null(state.selected)},
                {"notices", std::move(texts)}};
}

Reply list_controls(Application& app, const Arguments& /*args*/) {
    Json controls = Json::array();
    for (const auto& [name, area] : app.state.controls)
        controls.push_back({{"name", name}, {"area", {area.min.x, area.min.y, area.size.x, area.size.y}}});
    return Json{{"controls", std::move(controls)}};
}

Reply highlight(Application& app, const Arguments& args) {
    const std::optional<std::string> name = optional_text(args, "NAME");
    app.continue_seek();
    if (name) {
        const auto object = app.simulation.stage().world.named(*name);
        if (!object) return object.error();
    }
    app.state.selected = name.value_or("");
    app.state.pointing = false;
    // Choosing is part of the game, and would pause a replay.
    if (app.session.timeline().in_the_past() ||
        std::ranges::none_of(app.simulation.sections(), shows_coverage))
        return Json();
    return app.session.execute(name ? "choose " + as_word(*name) : "choose");
}

Reply back_out(Application& app, const Arguments& /*args*/) {
    WindowState& state = app.state;
    if (state.question) return answer_question(app, Answer::cancel);
    if (state.browsing) {
        state.browse(std::nullopt);
        return Json();
    }
    for (bool* on : {&state.help_open, &state.console_open, &state.pointing, &state.mouse_captured}) {
        if (std::exchange(*on, false)) return Json();
    }
    if (std::exchange(state.preparing, std::nullopt)) return Json();
    if (app.playback.comparison() == nullptr) {
        app.document.cancel_load();
        return Json();
    }
    app.playback.end_comparison();
    return Json{{"on", false}};
}

Reply scrub_timeline(Application& app, const Arguments& args) {
    if (args.has("TICK") == args.has("by")) return fail("give a tick, or by=");
    if (app.state.loading) return fail("wait for {} to open", app.state.loading->file);
    const Timeline& timeline = app.session.timeline();
    const std::int64_t from = timeline.seeking().value_or(timeline.now());
    const std::int64_t to =
        std::max<std::int64_t>(args.has("TICK") ? args.integer("TICK") : from + args.integer("by"), 0);
    if (const Status possible = timeline.check_seek(to); !possible) return possible.error();
    app.tour.end();
    app.playback.scrub(to);
    return Json{{"to", timeline.seeking().value_or(from)}};
}

Reply switch_comparison(Application& app, const Arguments& args) {
    app.continue_seek();
    std::optional<CameraTrial::Span> span;
    if (args.has("from") || args.has("to"))
        span = {args.integer("from"), args.has("to") ? args.integer("to") : app.session.timeline().length()};
    if (!args.toggle("STATE", app.playback.comparison() == nullptr || args.has("a") || span)) {
        app.playback.end_comparison();
        return Json{{"on", false}};
    }
    if (const Status started = app.playback.compare(span, optional_text(args, "a")); !started)
        return started.error();
    const TickRange shown = app.playback.comparison()->view().span;
    return Json{{"on", true}, {"from", shown.from}, {"to", shown.to}};
}

void declare_view_commands(const CommandList& add) {
    const Argument state = maybe(arg::toggle("STATE"));
    add("toggle", {arg::choice("MODE", add.app.simulation.mode_names())},
        "Switches a mode on if it is off, and off if it is on.", Effect::plays, toggle_mode);
    add("show", {arg::choice("PART", {"panel", "console", "help", "hints", "timeline", "welcome"}), state},
        "Opens or closes a part of the window.", Effect::views, show_part);
    std::vector<std::string_view> tools = add.app.simulation.mode_names();
    tools.insert(tools.begin(), {"next", walk_tool});
    add("use_tool", {arg::choice("TOOL", tools)},
        "Chooses the toolbar's tool, which decides what a click in the picture does.", Effect::views,
        [](Application& app, const Arguments& args) {
            app.continue_seek();
            app.playback.end_comparison();
            const std::string name = args.text("TOOL");
            if (name == "next") app.tools.take_next();
            return reply_of(name == "next" ? Status() : app.tools.take(name));
        });
    add("observer",
        {maybe(arg::choice("STATE", {"off", "on", "home"})), maybe(arg::vector("at")),
         maybe(arg::vector("look"))},
        "Shows the room and the game camera from a second, free camera. home frames the whole storey; at= "
        "and look= set its position and target.",
        Effect::views, observe);
    add("plan", {state}, "Shows the storey as a floor plan, from straight above and to scale.", Effect::views,
        show_plan);
    add("split", {state},
        "Shows the observer and the game camera side by side, instead of picture in picture.", Effect::views,
        show_split);
    add("mouse", {state}, "Captures the mouse for mouse look, or frees it.", Effect::views,
        [](Application& app, const Arguments& args) {
            app.playback.end_comparison();
            return flip(app.state.mouse_captured, args);
        });
    add("point", {state, maybe(arg::text("then"))},
        "Makes the next click in the picture highlight an object. With then=, the click runs that command "
        "instead, adding its ray as from= and dir=.",
        Effect::views, [](Application& app, const Arguments& args) {
            app.playback.end_comparison();
            app.state.pointing_for = args.text("then");
            return flip(app.state.pointing, args);
        });
    add("highlight", {maybe(arg::text("NAME"))},
        "Highlights an object in the Scene tab and the picture. With no name, clears the highlight.",
        Effect::views, highlight);
    add("single_step", {}, "Pauses, and runs one tick.", Effect::seeks, single_step);
    add("back", {}, "Closes the topmost dialog, frees the mouse, or cancels what is in progress.",
        Effect::views, back_out);
    add("audit", {state},
        "Starts or stops the audit, which walks the room and measures the follow camera. The panel shows the "
        "results.",
        Effect::views, switch_audit);
    Command& tour =
        add("tour", {state}, "Opens the apartment and shows every mode; any key or click takes over.",
            Effect::replaces, switch_tour);
    tour.discards = [&player = add.app.tour](const Arguments& args) {
        return !player.running() && args.toggle("STATE", true) ? "The tour" : "";
    };
    add("window", {}, "Reports the window's state: the open file, modes, panels and messages.", Effect::asks,
        describe_window);
    add("controls", {}, "Lists the name and screen area of each visible button, field and slider.",
        Effect::asks, list_controls);
    Command& quit =
        add("quit", {}, "Closes the window.", Effect::views, [](Application& app, const Arguments&) -> Reply {
            app.state.quitting = true;
            return Json();
        });
    quit.discards = discards_as("Quitting");
}

}  // namespace

void declare_window_commands(Application& app) {
    const CommandList add{app};
    declare_view_commands(add);
    declare_file_commands(add);
    app.state.commands.push_back(example_command(app));
    add("scrub",
        {maybe(arg::integer("TICK", 0, most_timeline_ticks)),
         maybe(arg::integer("by", -most_timeline_ticks, most_timeline_ticks))},
        "Pauses, and seeks in the background to a tick, or by= a number of ticks.", Effect::seeks,
        scrub_timeline);
    add("compare_cameras",
        {maybe(arg::toggle("STATE")), maybe(arg::text("a")),
         maybe(arg::integer("from", 0, most_timeline_ticks)),
         maybe(arg::integer("to", 0, most_timeline_ticks))},
        "Loops the last walk under two follow cameras, side by side. a= sets the first, as in versus; the "
        "second uses the live parameters.",
        Effect::views, switch_comparison);
}

}  // namespace diorama
