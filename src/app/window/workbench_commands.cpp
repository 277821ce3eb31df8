// The window's own commands for the view and for files.
#include "app/window/workbench.h"
#include "core/json.h"
#include "formats/recording/recording_file.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

/// Sets a switch as the optional word `STATE` says, or else flips it.
Reply flip(bool& on, const Arguments& args) {
    on = args.toggle("STATE", !on);
    return Json{{"on", on}};
}

}  // namespace

void Workbench::declare_view_commands() {
    const Argument state = maybe(arg::toggle("STATE"));
    declare(Bearing::plays, {"toggle",
                             {arg::choice("MODE", simulation_.mode_names())},
                             "Switches a mode on if it is off, else off.",
                             [this](const Arguments& args) { return toggle_mode(args); }});
    declare(Bearing::none, {"show",
                            {arg::choice("PART", {"panel", "console", "help", "hints", "timeline"}), state},
                            "Opens or closes a part of the window.",
                            [this](const Arguments& args) { return show(args); }});
    declare(Bearing::view,
            {"observer",
             {maybe(arg::choice("STATE", {"off", "on", "home"})), maybe(arg::vector("at")),
              maybe(arg::vector("look"))},
             "Looks at the room and the game camera from outside; home frames the whole storey, and at= and "
             "look= place it.",
             [this](const Arguments& args) { return observe(args); }});
    declare(Bearing::view, {"plan",
                            {state},
                            "Shows the storey from straight above, to scale.",
                            [this](const Arguments& args) { return show_plan(args); }});
    declare(Bearing::view,
            {"split",
             {state},
             "Shows the observer and the game camera side by side, and not one inside the other.",
             [this](const Arguments& args) {
                 state_.split = args.toggle("STATE", !state_.split || !state_.observing);
                 state_.observing |= state_.split;
                 state_.mouse_captured &= !state_.observing;
                 resize(state_.layout.window, state_.layout.scale);
                 send_observer_home();
                 return Json{{"on", state_.split}};
             }});
    declare(Bearing::view, {"mouse",
                            {state},
                            "Captures the mouse, so that moving it looks around; or frees it.",
                            [this](const Arguments& args) { return flip(state_.mouse_captured, args); }});
    declare(Bearing::view, {"point",
                            {state},
                            "Makes the next click in the picture highlight what it meets.",
                            [this](const Arguments& args) { return flip(state_.pointing, args); }});
    declare(Bearing::reads, {"highlight",
                             {maybe(arg::text("NAME"))},
                             "Shows an object in the Scene tab and the picture; or none.",
                             [this](const Arguments& args) { return highlight(args); }});
    declare(Bearing::reads, {"single_step", {}, "Pauses, and runs one tick.", [this](const Arguments&) {
                                 const Reply paused = simulation_.execute("pause on");
                                 if (comparison_) tick_simulation();
                                 return paused && !comparison_ ? simulation_.execute("step") : paused;
                             }});
    declare(Bearing::none, {"back",
                            {},
                            "Closes or frees the last thing that was opened or captured.",
                            [this](const Arguments&) { return back_out(); }});
    declare(Bearing::reads,
            {"audit",
             {state},
             "Starts or stops the follow camera's audit of the room; the panel shows what it finds.",
             [this](const Arguments& args) {
                 const bool start = args.toggle("STATE", !auditing());
                 audit_.stop();
                 const Status status = start ? audit_.start(simulation_) : Status();
                 state_.audit = audit_.report();
                 return reply_of(status);
             }});
    declare(Bearing::plays, {"tour",
                             {state},
                             "Opens the apartment and shows every mode; any key or click takes over.",
                             [this](const Arguments& args) { return switch_tour(args); }});
    declare(Bearing::none,
            {"window", {}, "What the window shows.", [this](const Arguments&) { return describe(); }, true});
    declare(Bearing::none, {"quit", {}, "Closes the window.", [this](const Arguments&) -> Reply {
                                quitting_ = true;
                                return Json();
                            }});
}

void Workbench::declare_file_commands() {
    declare(Bearing::plays,
            {"open",
             {maybe(arg::text("FILE"))},
             "As load, but in the background. With no file, the apartment. A recording is replayed.",
             [this](const Arguments& args) -> Reply {
                 if (args.has("FILE") && is_recording_file(path_from_text(args.text("FILE"))))
                     return execute("replay " + as_word(args.text("FILE")));
                 open(args.has("FILE") ? path_from_text(args.text("FILE"))
                                       : apartment_file(simulation_.stage().asset_folder));
                 return Json();
             }});
    declare(Bearing::none,
            {"cancel", {}, "Gives up what is being opened.", [this](const Arguments&) -> Reply {
                 loader_.cancel();
                 state_.loading.reset();
                 return Json();
             }});
    declare(
        Bearing::plays,
        {"reread",
         {maybe(arg::text("unit")), maybe(arg::choice("up", {up_axis_names.begin(), up_axis_names.end()})),
          maybe(arg::number("ceiling", 0.5, 1000))},
         "Reads the room again with another unit or up axis, or scaled to a ceiling height in metres.",
         [this](const Arguments& args) { return reread(args); }});
    declare(Bearing::none, {"browse",
                            {arg::choice("FOR", {"open", "save", "export", "import", "record", "off"})},
                            "Opens or closes the file browser.",
                            [this](const Arguments& args) -> Reply {
                                state_.browsing.reset();
                                if (args.text("FOR") != "off")
                                    state_.browsing = static_cast<FileAction>(args.choice("FOR"));
                                state_.mouse_captured = false;
                                return Json();
                            }});
    declare(Bearing::plays, {"add_items",
                             {arg::text("PATH"), maybe(arg::text("unit"))},
                             "As import, but it switches placement on, and takes a single item in hand.",
                             [this](const Arguments& args) { return add_items(args); }});
    declare(Bearing::reads,
            {"tuning",
             {arg::choice("ACTION", {"save", "load", "forget"}), arg::text("NAME")},
             "Keeps the changed parameters under a name, brings them back, or forgets the name.",
             [this](const Arguments& args) { return use_tuning(args); }});
    declare(Bearing::works,
            {"restart",
             {},
             "As reset, but the start and the room's parts that were taken away stay as they are.",
             [this](const Arguments&) { return restart(); }});
    declare(Bearing::works, {"start_here",
                             {},
                             "Moves the spawn point to the character, or to the floor under the camera.",
                             [this](const Arguments&) { return start_here(); }});
}

Reply Workbench::toggle_mode(const Arguments& args) {
    const std::string name = args.text("MODE");
    bool on = false;
    for (const Section& section : simulation_.sections()) {
        on |= section.on && section.mode != nullptr && section.mode->info().name == name;
    }
    const bool had_hero = simulation_.hero().present();
    Reply reply = simulation_.execute(fmt::format("mode {} {}", name, on ? "off" : "on"));
    // Flying is done by `camera` commands, which would otherwise keep the picture from the new character.
    return reply && !had_hero && simulation_.hero().present() ? simulation_.execute("input") : reply;
}

Reply Workbench::show(const Arguments& args) {
    const std::array parts{&state_.panel_open, &state_.console_open, &state_.help_open, &state_.hints_shown,
                           &state_.timeline_open};
    bool& open = *parts.at(args.choice("PART"));
    Reply reply = flip(open, args);
    if (open && &open != &state_.hints_shown) state_.mouse_captured = false;
    return reply;
}

Reply Workbench::observe(const Arguments& args) {
    const bool placed = args.has("at");
    const vec3 toward = args.vector("look") - args.vector("at");
    if (placed != args.has("look") || (placed && glm::length(toward) < 1e-3F))
        return fail("at= and look= go together, and must differ");
    state_.observing = args.has("STATE") ? args.text("STATE") != "off" : placed || !state_.observing;
    if (state_.observing) state_.mouse_captured = false;
    const bool leaves_plan = (placed || !state_.observing) && std::exchange(state_.plan, false);
    if (args.text("STATE") == "home" || leaves_plan) send_observer_home();
    if (placed) {
        const Pose pose{args.vector("at"), looking_along(glm::normalize(toward), world_up)};
        observer_ = OrbitCamera::from(pose, glm::length(toward));
    }
    return Json{{"on", state_.observing}};
}

Reply Workbench::show_plan(const Arguments& args) {
    const bool on = args.toggle("STATE", !state_.plan);
    if (on == state_.plan) return Json{{"on", on}};
    state_.plan = state_.observing = on;
    state_.mouse_captured &= !on;
    resize(state_.layout.window, state_.layout.scale);
    send_observer_home();
    return Json{{"on", on}};
}

Reply Workbench::back_out() {
    if (state_.question) return answer("cancel");
    if (state_.browsing) return execute("browse off");
    for (bool* on : {&state_.help_open, &state_.console_open, &state_.pointing, &state_.mouse_captured}) {
        if (std::exchange(*on, false)) return Json();
    }
    return execute(comparison_ ? "compare_cameras off" : "cancel");
}

Reply Workbench::highlight(const Arguments& args) {
    if (args.has("NAME")) {
        const auto object = simulation_.stage().world.named(args.text("NAME"));
        if (!object) return object.error();
    }
    state_.selected = args.text("NAME");
    state_.pointing = false;
    // Choosing is part of the game, and would drop the future.
    if (in_the_past() || std::ranges::none_of(simulation_.sections(), shows_coverage)) return Json();
    return simulation_.execute(args.has("NAME") ? "choose " + as_word(state_.selected) : "choose");
}

Reply Workbench::reread(const Arguments& args) {
    const Room* room = simulation_.stage().world.room();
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
    reload_room(Load::rescaled_room,
                {unit, static_cast<UpAxis>(args.choice("up", static_cast<int>(room->guess.up)))});
    return Json();
}

Reply Workbench::start_here() {
    const World& world = simulation_.stage().world;
    const Pose camera = simulation_.stage().camera.now.pose;
    const Hero& hero = simulation_.hero();
    const Trace down = world.ray({hero.present() ? hero.center() : camera.position, -world_up}, largest_room,
                                 {.fixed_only = true, .through_gates = false});
    if (!down.hit) return fail("there is no floor below to start on");
    Reply reply = simulation_.execute(
        fmt::format("spawn at={} yaw={}", as_word(down.hit->point), glm::degrees(yaw_of(camera.forward()))));
    if (reply) say("The character will start here. Save the scene to keep that.", Report::Severity::good);
    return reply;
}

Reply Workbench::restart() {
    std::vector<std::string> set_up;
    for (const Object* object : simulation_.stage().world.objects()) {
        if (object->kind != Kind::part) continue;
        if (!object->flags.shown) set_up.push_back(fmt::format("flag {} shown off", as_word(object->name)));
        if (!object->flags.solid) set_up.push_back(fmt::format("flag {} solid off", as_word(object->name)));
    }
    Scene scene = simulation_.scene();
    scene.content.spawn = simulation_.capture().spawn;
    if (const Status opened = simulation_.open(std::move(scene)); !opened) return opened.error();
    for (const std::string& command : set_up) {
        if (Reply reply = simulation_.execute(command); !reply) return reply;
    }
    return Json();
}

Reply Workbench::describe() const {
    Json modes = Json::array();
    for (const Section& section : simulation_.sections()) {
        if (section.on && section.mode != nullptr) modes.push_back(section.mode->info().name);
    }
    Json texts = Json::array();
    for (const Report::Line& line : notices(simulation_, state_)) texts.push_back(line.text);
    Json figures;
    if (state_.comparing && !state_.comparing->measuring) {
        for (const WindowState::Comparing::Row& row : state_.comparing->rows) figures[row.label] = row.values;
    }
    const Area& picture = state_.layout.picture;
    return Json{{"file", text_or_null(path_text(simulation_.scene().file))},
                {"modes", std::move(modes)},
                {"tick", simulation_.stage().tick},
                {"paused", simulation_.time().paused},
                {"pointer", {state_.pointer.x, state_.pointer.y}},
                {"picture", {picture.min.x, picture.min.y, picture.size.x, picture.size.y}},
                {"pictures_drawn", state_.pictures_drawn},
                {"resolution", json_of(state_.resolution)},
                {"panel", state_.panel_open},
                {"console", state_.console_open},
                {"help", state_.help_open},
                {"browsing", state_.browsing.has_value()},
                {"question", state_.question ? Json(state_.question->title) : Json()},
                {"unsaved", unsaved_.any()},
                {"loading", state_.loading.has_value()},
                {"auditing", auditing()},
                {"tour", state_.tour ? Json(state_.tour->caption) : Json()},
                {"timeline", state_.timeline_open},
                {"seeking", simulation_.timeline().seeking().has_value()},
                {"comparing", state_.comparing.has_value()},
                {"figures", std::move(figures)},
                {"mouse", state_.mouse_captured},
                {"observer", state_.observing ? json_of(observer_.eye) : Json()},
                {"plan", state_.plan},
                {"selected", text_or_null(state_.selected)},
                {"notices", std::move(texts)}};
}

}  // namespace diorama
