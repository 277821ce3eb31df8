#include <set>

#include "core/json.h"
#include "editor/world_drawing.h"
#include "formats/obj_writer.h"
#include "formats/text_file.h"
#include "sim/commands.h"
#include "sim/output_check.h"
#include "sim/session.h"

namespace diorama {
namespace {

Status open_scene(Session& session, Scene scene) {
    Status opened = session.open(std::move(scene));
    if (opened) session.event = {SessionEvent::Kind::opened};
    return opened;
}

Reply load_file(Session& session, const Arguments& args) {
    const Simulation& simulation = session.simulation();
    RoomUnits given;
    if (args.has("unit")) {
        const auto unit = parse_unit(args.text("unit"));
        if (!unit) return unit.error();
        given.unit = *unit;
    }
    if (args.has("up")) given.up = static_cast<UpAxis>(args.choice("up"));
    auto scene = load_scene(path_from_text(args.text("FILE")), given, simulation.stage().asset_folder);
    if (!scene) return scene.error();
    if (const Status opened = open_scene(session, std::move(*scene)); !opened) return opened.error();

    Json reply{{"warnings", simulation.scene().warnings}};
    if (const Room* room = simulation.stage().world.room()) {
        reply["unit"] = room->guess.unit;
        reply["up"] = name_of(room->guess.up);
    }
    return reply;
}

Reply save_file(Session& session, const std::filesystem::path& file) {
    const Simulation& simulation = session.simulation();
    const Stage& stage = simulation.stage();
    Status status = check_output(stage.world, file, OutputKind::scene);
    if (status) status = write_scene_file(file, simulation.capture(), stage.asset_folder);
    if (status) session.event = {SessionEvent::Kind::saved, file};
    return reply_of(status);
}

Reply export_file(Session& session, const std::filesystem::path& file) {
    const World& world = session.simulation().stage().world;
    Frame frame;
    draw_world(frame, world, 1);
    std::vector<ExportedPart> parts;
    std::set<std::pair<ObjectId, std::uint32_t>> seen;
    for (const DrawItem& item : frame.items) {
        const Object& object = world[item.object];
        const bool is_clone = !seen.emplace(item.object, item.part).second;
        if (object.generated || is_clone) continue;
        const std::string& name = object.kind == Kind::part ? item.model->parts[item.part].name : object.name;
        parts.push_back({name, item.model, item.part, item.pose, item.scale, item.color});
    }
    if (parts.empty()) return fail("there is nothing to export");

    const Status status = write_obj(file, parts, [&](const std::filesystem::path& written) {
        return check_output(world, written, OutputKind::model);
    });
    if (status) session.event = {SessionEvent::Kind::exported, file};
    return reply_of(status);
}

}  // namespace

void add_file_commands(Session& session, std::vector<Command>& commands) {
    Simulation& simulation = session.simulation();
    const auto file_of = [](const Arguments& args) { return path_from_text(args.text("FILE")); };
    commands.push_back({"clear",
                        {},
                        "Empties the world. Modes and parameters stay.",
                        [&](const Arguments&) { return reply_of(open_scene(session, {})); },
                        Effect::replaces,
                        discards_as("Clearing the scene")});
    commands.push_back({"load",
                        {arg::text("FILE"), maybe(arg::text("unit")),
                         maybe(arg::choice("up", {up_axis_names.begin(), up_axis_names.end()}))},
                        "Replaces the world with an OBJ room or a saved scene.",
                        [&](const Arguments& args) { return load_file(session, args); },
                        Effect::replaces,
                        discards_as("Opening another scene")});
    commands.push_back({"reset",
                        {},
                        "Puts the world back as it was when it was loaded.",
                        [&](const Arguments&) { return reply_of(open_scene(session, simulation.scene())); },
                        Effect::replaces,
                        discards_as("A reset")});
    commands.push_back({"save",
                        {arg::text("FILE")},
                        "Writes the scene, to open again.",
                        [&, file_of](const Arguments& args) { return save_file(session, file_of(args)); },
                        Effect::asks});
    commands.push_back({"export",
                        {arg::text("FILE")},
                        "Writes all that is shown as OBJ and MTL.",
                        [&, file_of](const Arguments& args) { return export_file(session, file_of(args)); },
                        Effect::asks});
}

}  // namespace diorama
