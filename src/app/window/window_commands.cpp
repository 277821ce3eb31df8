#include "app/window/window_commands.h"

#include <algorithm>

#include "app/window/example_command.h"
#include "core/json.h"
#include "formats/image_file.h"
#include "formats/level_pack.h"
#include "formats/recording/recording_file.h"
#include "formats/text_file.h"
#include "sim/output_check.h"

namespace diorama {
namespace {

constexpr double most_timeline_ticks = std::numeric_limits<int>::max();

std::optional<std::string> optional_text(const Arguments& args, std::string_view name) {
    return args.has(name) ? std::optional(args.text(name)) : std::nullopt;
}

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
    const std::array parts{&state.panel_open, &state.console_open, &state.help_open, &state.hints_shown,
                           &state.timeline_open};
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
                {"selected", text_or_null(state.selected)},
                {"notices", std::move(texts)}};
}

Reply list_controls(Application& app, const Arguments& /*args*/) {
    Json controls = Json::array();
    for (const auto& [name, area] : app.state.controls)
        controls.push_back({{"name", name}, {"area", {area.min.x, area.min.y, area.size.x, area.size.y}}});
    return Json{{"controls", std::move(controls)}};
}

Reply open_file(Application& app, const Arguments& args) {
    const std::filesystem::path file = args.has("FILE") ? path_from_text(args.text("FILE"))
                                                        : apartment_file(app.simulation.stage().asset_folder);
    if (is_recording_file(file)) return app.execute("replay " + as_word(args.text("FILE")));
    app.document.open(file, {.room = path_from_text(args.text("room"))});
    return Json();
}

Reply reread_room(Application& app, const Arguments& args) {
    const Room* room = app.simulation.stage().world.room();
    if (room == nullptr) return fail("there is no room to read again");
    if (args.has("ceiling") && (args.has("unit") || args.has("up"))) return fail("ceiling= goes alone");
    double unit = room->guess.unit;
    if (args.has("unit")) {
        const auto given = parse_unit(args.text("unit"));
        if (!given) return given.error();
        unit = *given;
    } else if (args.has("ceiling")) {
        const Storey& storey = room->survey.storeys[room->survey.main_storey];
        if (storey.ceiling_y <= storey.floor_y) return fail("the room has no ceiling to measure; give unit=");
        unit *= args.number("ceiling") / (storey.ceiling_y - storey.floor_y);
    }
    app.document.rescale_room(
        {unit, static_cast<UpAxis>(args.choice("up", static_cast<int>(room->guess.up)))});
    return Json();
}

Reply save_level(Application& app, const Arguments& /*args*/) {
    // The document is the level that was opened last.
    if (app.session.timeline().has_load_ahead()) {
        if (Reply at_end = app.execute("seek"); !at_end) return at_end;
    }
    const std::filesystem::path file = app.state.document.file;
    if (file.empty()) return app.execute("browse save");
    const std::string word = as_word(path_text(file));
    return app.execute(is_level_pack(file) ? "pack " + word : "save " + word + " as=level");
}

Reply browse_files(Application& app, const Arguments& args) {
    if (args.text("FOR") == "relink") {
        if (!args.has("FILE")) return fail("name the file that is missing");
        app.state.relinking = {path_from_text(args.text("FILE")),
                               fmt::format("relink {} ", as_word(args.text("FILE")))};
    }
    if ((args.text("FOR") == "image") != args.has("then")) return fail("image and then= go together");
    app.state.image_command = args.text("then");
    app.state.browse(args.text("FOR") == "off" ? std::nullopt
                                               : std::optional(static_cast<FileAction>(args.choice("FOR"))));
    return Json();
}

Reply save_picture(Application& app, const Arguments& args) {
    const std::filesystem::path file = path_from_text(args.text("FILE"));
    if (!app.take_picture) return fail("there is no window to take a picture of");
    Status status = check_output(app.simulation.stage().world, file, OutputKind::picture);
    if (status) status = write_png(file, app.take_picture());
    if (status) app.session.event = {SessionEvent::Kind::pictured, file};
    return reply_of(status);
}

Reply play_as(Application& app, const Arguments& args) {
    Reply reply = app.execute("character " + as_word(args.text("FILE")));
    if (!reply) return reply;
    if (const RiggedFigure* figure = app.simulation.hero().look().figure()) {
        for (const std::string& warning : figure->source().warnings)
            app.messages.log({warning, Report::Severity::bad});
    }
    app.messages.say(
        fmt::format("{} is the character", path_text(path_from_text(args.text("FILE")).filename())),
        Report::Severity::good);
    return app.simulation.hero().present() ? reply : app.execute("mode follow on");
}

Reply import_and_pick(Application& app, const Arguments& args) {
    return app.catalogue.add_items(args.text("PATH"), optional_text(args, "unit"),
                                   [&](std::string_view line) { return app.execute(line); });
}

Reply use_tuning(Application& app, const Arguments& args) {
    const std::string name = args.text("NAME");
    if (name.empty()) return fail("a tuning needs a name");
    constexpr std::array actions{&Settings::save_tuning, &Settings::load_tuning, &Settings::forget_tuning};
    return reply_of((app.settings.*actions.at(args.choice("ACTION")))(name));
}

Reply start_here(Application& app, const Arguments& /*args*/) {
    const World& world = app.simulation.stage().world;
    const Pose camera = app.simulation.stage().camera.now.pose;
    const Hero& hero = app.simulation.hero();
    const Trace down = world.ray({hero.present() ? hero.center() : camera.position, -world_up}, largest_room,
                                 {.fixed_only = true, .through_gates = false});
    if (!down.hit) return fail("there is no floor below to start on");
    Reply reply = app.session.execute(
        fmt::format("spawn at={} yaw={}", as_word(down.hit->point), glm::degrees(yaw_of(camera.forward()))));
    if (reply)
        app.messages.say("The character will start here. Save the level to keep that.",
                         Report::Severity::good);
    return reply;
}

/// The room, if its guess has another reading.
Result<const Room*> room_in_doubt(const Application& app) {
    const Room* room = app.simulation.stage().world.room();
    if (room == nullptr || !room->guess.other) return fail("the room has no other likely reading");
    return room;
}

Reply compare_readings(Application& app, const Arguments& /*args*/) {
    const auto room = room_in_doubt(app);
    if (!room) return room.error();
    app.questions.offer_readings(**room);
    return Json();
}

Reply take_other_reading(Application& app) {
    const auto room = room_in_doubt(app);
    if (!room) return room.error();
    const RoomReading other = *(*room)->guess.other;
    return app.execute(fmt::format("reread unit={} up={}", other.unit, name_of(other.up)));
}

Reply answer_question(Application& app, Answer answer) {
    const bool chooses_reading = app.state.question && !app.state.question->pictures.empty();
    if (const Status closed = app.questions.close(answer); !closed) return closed.error();
    if (chooses_reading) return answer == Answer::other ? take_other_reading(app) : Json();
    if (answer == Answer::save) return app.execute("save_level");
    if (answer == Answer::relink) {
        app.state.browse(FileAction::relink);
        return Json();
    }
    const std::string line = app.questions.take_held_back();
    if (answer == Answer::recover) return reply_of(app.document.recover());
    if (line.empty()) app.unsaved.dismiss_left_behind(answer == Answer::discard);
    return answer == Answer::discard ? app.execute(line) : Json();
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

/// Adds a command whose handler takes the application.
struct CommandList {
    Application& app;

    Command& operator()(std::string_view verb, std::vector<Argument> arguments, std::string_view help,
                        Effect effect, Reply (*handler)(Application&, const Arguments&)) const {
        const auto run = [&owner = app, handler](const Arguments& args) { return handler(owner, args); };
        return app.state.commands.emplace_back(Command{verb, std::move(arguments), help, run, effect});
    }
};

void declare_view_commands(const CommandList& add) {
    const Argument state = maybe(arg::toggle("STATE"));
    add("toggle", {arg::choice("MODE", add.app.simulation.mode_names())},
        "Switches a mode on if it is off, else off.", Effect::plays, toggle_mode);
    add("show", {arg::choice("PART", {"panel", "console", "help", "hints", "timeline"}), state},
        "Opens or closes a part of the window.", Effect::views, show_part);
    add("observer",
        {maybe(arg::choice("STATE", {"off", "on", "home"})), maybe(arg::vector("at")),
         maybe(arg::vector("look"))},
        "Looks at the room and the game camera from outside; home frames the whole storey, and at= and "
        "look= place it.",
        Effect::views, observe);
    add("plan", {state}, "Shows the storey from straight above, to scale.", Effect::views, show_plan);
    add("split", {state},
        "Shows the observer and the game camera side by side, and not one inside the other.", Effect::views,
        show_split);
    add("mouse", {state}, "Captures the mouse, so that moving it looks around; or frees it.", Effect::views,
        [](Application& app, const Arguments& args) {
            app.playback.end_comparison();
            return flip(app.state.mouse_captured, args);
        });
    add("point", {state, maybe(arg::text("then"))},
        "Makes the next click in the picture highlight what it meets, or run then= with its from= and dir=.",
        Effect::views, [](Application& app, const Arguments& args) {
            app.playback.end_comparison();
            app.state.pointing_for = args.text("then");
            return flip(app.state.pointing, args);
        });
    add("highlight", {maybe(arg::text("NAME"))}, "Shows an object in the Scene tab and the picture; or none.",
        Effect::views, highlight);
    add("single_step", {}, "Pauses, and runs one tick.", Effect::seeks, single_step);
    add("back", {}, "Closes or frees the last thing that was opened or captured.", Effect::views, back_out);
    add("audit", {state},
        "Starts or stops the follow camera's audit of the room; the panel shows what it finds.",
        Effect::views, switch_audit);
    Command& tour =
        add("tour", {state}, "Opens the apartment and shows every mode; any key or click takes over.",
            Effect::replaces, switch_tour);
    tour.discards = [&player = add.app.tour](const Arguments& args) {
        return !player.running() && args.toggle("STATE", true) ? "The tour" : "";
    };
    add("window", {}, "What the window shows.", Effect::asks, describe_window);
    add("controls", {}, "The name and place of each button, field and slider that is in sight.", Effect::asks,
        list_controls);
    Command& quit =
        add("quit", {}, "Closes the window.", Effect::views, [](Application& app, const Arguments&) -> Reply {
            app.state.quitting = true;
            return Json();
        });
    quit.discards = discards_as("Quitting");
}

void declare_file_commands(const CommandList& add) {
    const auto opens_scene = discards_as("Opening another scene");
    add("open", {maybe(arg::text("FILE")), maybe(arg::text("room"))},
        "As load, but in the background. With no file, the apartment. A recording is replayed.",
        Effect::replaces, open_file)
        .discards = opens_scene;
    add("new", {}, "Starts a level that has only a floor.", Effect::replaces,
        [](Application& app, const Arguments&) { return reply_of(app.document.open_new()); })
        .discards = discards_as("A new level");
    add("save_level", {}, "Saves the level to its file, or asks for a name if it has none.", Effect::views,
        save_level);
    add("save_picture", {arg::text("FILE")},
        "Writes the view that is open as a PNG, without the panel and the hints.", Effect::asks,
        save_picture);
    add("cancel", {}, "Gives up what is being opened, or a slow command such as routes.", Effect::views,
        [](Application& app, const Arguments&) -> Reply {
            app.document.cancel_load();
            app.state.preparing.reset();
            return Json();
        });
    add("reread",
        {maybe(arg::text("unit")), maybe(arg::choice("up", {up_axis_names.begin(), up_axis_names.end()})),
         maybe(arg::number("ceiling", 0.5, 1000))},
        "Reads the room again with another unit or up axis, or scaled to a ceiling height in metres.",
        Effect::replaces, reread_room);
    add("readings", {}, "Shows the room's two likeliest scales or up axes side by side, to choose one.",
        Effect::views, compare_readings);
    add("browse",
        {arg::choice("FOR", {"open", "save", "export", "import", "record", "pack", "relink", "character",
                             "image", "plan", "picture", "tuning", "off"}),
         maybe(arg::text("FILE")), maybe(arg::text("then"))},
        "Opens or closes the file browser. FILE is the missing one, for relink. An image's path is put after "
        "then=, which is run.",
        Effect::views, browse_files);
    add("play_as", {arg::text("FILE")},
        "As character, but it switches follow on if no mode shows the character.", Effect::plays, play_as);
    add("add_items", {arg::text("PATH"), maybe(arg::text("unit"))},
        "As import, but it switches placement on, and takes a single item in hand.", Effect::plays,
        import_and_pick);
    add("tuning", {arg::choice("ACTION", {"save", "load", "forget"}), arg::text("NAME")},
        "Keeps the changed parameters under a name, brings them back, or forgets the name.", Effect::tunes,
        use_tuning);
    add("start_here", {}, "Moves the spawn point to the character, or to the floor under the camera.",
        Effect::edits, start_here);
    add("answer", {arg::choice("CHOICE", {answer_names.begin(), answer_names.end()})},
        "Answers the window's question.", Effect::views, [](Application& app, const Arguments& args) {
            return answer_question(app, static_cast<Answer>(args.choice("CHOICE")));
        });
    add("recover", {}, "Opens the unsaved work that a crash or a kill has left behind.", Effect::replaces,
        [](Application& app, const Arguments&) { return reply_of(app.document.recover()); })
        .discards = opens_scene;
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
        "Pauses, and seeks in the background: to a tick, or by so many.", Effect::seeks, scrub_timeline);
    add("compare_cameras",
        {maybe(arg::toggle("STATE")), maybe(arg::text("a")),
         maybe(arg::integer("from", 0, most_timeline_ticks)),
         maybe(arg::integer("to", 0, most_timeline_ticks))},
        "Loops the last walk under two follow cameras: a= as in versus, and the live one.", Effect::views,
        switch_comparison);
}

}  // namespace diorama
