#include "app/window/example_command.h"

#include <algorithm>

#include "core/json.h"
#include "formats/text_file.h"
#include "modes/visibility/visibility_mode.h"

namespace diorama {
namespace {

/// What was open before the first example.
struct WayBack {
    std::filesystem::path file;  ///< Empty for the apartment.
    RoomUnits units;
    std::vector<std::string_view> modes{"visibility"};
};

WayBack way_back_from(const Application& app) {
    WayBack back{app.state.document.shown_file()};
    const Room* room = app.simulation.stage().world.room();
    if (room != nullptr && room->file == back.file) back.units = {room->guess.unit, room->guess.up};
    back.modes = app.simulation.mode_names();
    std::erase_if(back.modes, [&](std::string_view mode) { return !app.simulation.is_on(mode); });
    return back;
}

Reply switch_on_only(Application& app, std::span<const std::string_view> modes) {
    for (const std::string_view mode : app.simulation.mode_names()) {
        const bool wanted = std::ranges::find(modes, mode) != modes.end();
        if (app.simulation.is_on(mode) == wanted) continue;
        if (Reply set = app.execute(fmt::format("mode {} {}", mode, wanted ? "on" : "off")); !set) return set;
    }
    return Json();
}

Reply open_example(Application& app, std::size_t index) {
    const std::string name(visibility_examples()[index].name);
    app.document.cancel_load();
    // Another mode would take the camera or the mouse.
    if (Reply set = switch_on_only(app, std::array<std::string_view, 1>{"visibility"}); !set) return set;
    const auto file = app.simulation.stage().asset_folder / "visibility" / (name + ".json");
    if (Reply loaded = app.execute("load " + as_word(path_text(file))); !loaded) return loaded;
    app.view.show_example();
    return Json{{"name", name}};
}

Reply run_example_command(Application& app, WayBack& back, const Arguments& args) {
    const std::string which = args.text("WHICH");
    const std::optional<std::size_t> open = app.state.example;
    if (which == "leave") {
        if (!open) return fail("no example is open");
        app.document.open(back.file.empty() ? apartment_file(app.simulation.stage().asset_folder) : back.file,
                          {back.units});
        return switch_on_only(app, back.modes);
    }
    if (!app.simulation.mode_on_or_off<VisibilityMode>().state().example) back = way_back_from(app);
    const std::size_t count = visibility_examples().size();
    if (which == "next") return open_example(app, open ? (*open + 1) % count : 0);
    if (which == "previous") return open_example(app, (open.value_or(0) + count - 1) % count);
    return open_example(app, static_cast<std::size_t>(args.choice("WHICH")));
}

}  // namespace

Command example_command(Application& app) {
    std::vector<std::string_view> choices = visibility_example_names();
    choices.insert(choices.end(), {"next", "previous", "leave"});
    Command command{
        "example",
        {arg::choice("WHICH", std::move(choices))},
        "Opens a visibility example, and switches the other modes off; leave returns to the room.",
        [&app, back = std::make_shared<WayBack>()](const Arguments& args) {
            return run_example_command(app, *back, args);
        },
        Effect::replaces};
    command.discards = discards_as("Opening another scene");
    return command;
}

}  // namespace diorama
