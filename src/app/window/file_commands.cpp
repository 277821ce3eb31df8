// The window's commands that open, save and import.
#include "app/window/command_list.h"
#include "core/json.h"
#include "formats/image_file.h"
#include "formats/level_pack.h"
#include "formats/recording/recording_file.h"
#include "formats/text_file.h"
#include "sim/output_check.h"

namespace diorama {
namespace {

Reply open_file(Application& app, const Arguments& args) {
    const std::filesystem::path file = args.has("FILE") ? path_from_text(args.text("FILE"))
                                                        : apartment_file(app.simulation.stage().asset_folder);
    if (is_recording_file(file)) return app.execute("replay " + as_word(args.text("FILE")));
    app.document.open(file, {.room = path_from_text(args.text("room"))});
    return Json();
}

Reply start_new_room(Application& app, const Arguments& /*args*/) {
    if (const Status opened = app.document.open_new(); !opened) return opened.error();
    const Reply switched = app.execute("mode placement on");
    return switched ? app.execute("tool wall") : switched;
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
    const Result<Image> picture = status ? app.take_picture() : status.error();
    status = picture ? write_png(file, *picture) : picture.error();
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

}  // namespace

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

void declare_file_commands(const CommandList& add) {
    const auto opens_scene = discards_as("Opening another scene");
    add("open", {maybe(arg::text("FILE")), maybe(arg::text("room"))},
        "Opens a file like load, but in the background. With no file, opens the apartment. A recording is "
        "replayed.",
        Effect::replaces, open_file)
        .discards = opens_scene;
    add("new", {}, "Starts a level that has only a floor.", Effect::replaces,
        [](Application& app, const Arguments&) { return reply_of(app.document.open_new()); })
        .discards = discards_as("A new level");
    add("new_room", {}, "Starts a level that has only a floor, with the wall tool in hand.", Effect::replaces,
        start_new_room)
        .discards = discards_as("A new level");
    add("save_level", {}, "Saves the level to its file, or asks for a name if it has none.", Effect::views,
        save_level);
    add("save_picture", {arg::text("FILE")},
        "Saves the current view as a PNG, without the panel and the hints.", Effect::asks, save_picture);
    add("cancel", {}, "Cancels a file that is loading, or a slow command such as routes.", Effect::views,
        [](Application& app, const Arguments&) -> Reply {
            app.document.cancel_load();
            app.state.preparing.reset();
            return Json();
        });
    add("reread",
        {maybe(arg::text("unit")), maybe(arg::choice("up", {up_axis_names.begin(), up_axis_names.end()})),
         maybe(arg::number("ceiling", 0.5, 1000))},
        "Reloads the room with another unit or up axis, or scales it to a ceiling height in metres.",
        Effect::replaces, reread_room);
    add("readings", {}, "Shows the room's two likeliest scales or up axes side by side, to choose one.",
        Effect::views, compare_readings);
    add("browse",
        {arg::choice("FOR", {"open", "save", "export", "import", "record", "pack", "relink", "character",
                             "image", "plan", "picture", "tuning", "off"}),
         maybe(arg::text("FILE")), maybe(arg::text("then"))},
        "Opens the file browser for a purpose, or closes it. For relink, FILE is the missing file. For "
        "image, then= is a command to run with the chosen path appended.",
        Effect::views, browse_files);
    add("play_as", {arg::text("FILE")},
        "Makes a model the character, and switches follow on if no mode shows the character.", Effect::plays,
        play_as);
    add("add_items", {arg::text("PATH"), maybe(arg::text("unit"))},
        "Imports models into the catalogue and switches placement on. A single item is also picked.",
        Effect::plays, import_and_pick);
    add("tuning", {arg::choice("ACTION", {"save", "load", "forget"}), arg::text("NAME")},
        "Saves the changed parameters as a named tuning, loads a tuning, or deletes one.", Effect::tunes,
        use_tuning);
    add("start_here", {}, "Moves the spawn point to the character, or to the floor under the camera.",
        Effect::edits, start_here);
    add("answer", {arg::choice("CHOICE", {answer_names.begin(), answer_names.end()})},
        "Answers the open dialog, such as the question about unsaved work.", Effect::views,
        [](Application& app, const Arguments& args) {
            return answer_question(app, static_cast<Answer>(args.choice("CHOICE")));
        });
    add("recover", {}, "Opens the autosave that was left when Diorama crashed or was killed.",
        Effect::replaces, [](Application& app, const Arguments&) { return reply_of(app.document.recover()); })
        .discards = opens_scene;
}

}  // namespace diorama
