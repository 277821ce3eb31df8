#include "core/json.h"
#include "editor/level/follow_room.h"
#include "formats/encoding.h"
#include "formats/gltf/glb_writer.h"
#include "formats/model_formats.h"
#include "formats/obj_writer.h"
#include "formats/text_file.h"
#include "modes/placement/placement_mode.h"
#include "sim/commands.h"
#include "sim/level/level_file.h"
#include "sim/model_export.h"
#include "sim/output_check.h"
#include "sim/plan_export.h"
#include "sim/session.h"
#include "sim/tuning_export.h"

namespace diorama {
namespace {

Status open_scene(Session& session, Scene scene) {
    if (scene.is_bare()) scene.content.character = session.simulation().stage().character;
    Status opened = session.open(std::move(scene));
    if (opened) session.event = {SessionEvent::Kind::opened};
    return opened;
}

Reply load_file(Session& session, const Arguments& args) {
    const Simulation& simulation = session.simulation();
    LoadOptions options{.room = path_from_text(args.text("room")),
                        .imports = simulation.mode_on_or_off<PlacementMode>().catalogue().own().items};
    if (args.has("unit")) {
        const auto unit = parse_unit(args.text("unit"));
        if (!unit) return unit.error();
        options.units.unit = *unit;
    }
    if (args.has("up")) options.units.up = static_cast<UpAxis>(args.choice("up"));
    auto scene = load_scene(path_from_text(args.text("FILE")), options, simulation.stage().asset_folder);
    if (!scene) return scene.error();
    if (const Status opened = open_scene(session, std::move(*scene)); !opened) return opened.error();

    Json reply{{"warnings", simulation.scene().warnings}};
    if (const Room* room = simulation.stage().world.room()) {
        reply["unit"] = room->guess.unit;
        reply["up"] = name_of(room->guess.up);
    }
    return reply;
}

/// With how its objects lie in the room. In the past, the room may be an older one than the level's.
SceneFile scene_to_save(Session& session, bool as_level) {
    const Simulation& simulation = session.simulation();
    SceneFile scene = as_level ? session.whole_level() : simulation.capture();
    if (!as_level) scene.setup = simulation.setup();
    if (!simulation.scene().room || (as_level && session.timeline().has_room_ahead())) return scene;
    if (const auto world =
            build_world({.room = simulation.scene().room, .content = scene}, simulation.stage().physics))
        scene.fit = fit_of(*world);
    return scene;
}

Reply reset(Session& session) {
    Scene scene = session.simulation().scene();
    scene.content.setup.reset();
    const Status opened = session.open(std::move(scene));
    if (opened) session.event = {SessionEvent::Kind::reset};
    return reply_of(opened);
}

Reply save_file(Session& session, const std::filesystem::path& file, bool as_level) {
    const Status status = save_scene(session.simulation(), file, scene_to_save(session, as_level));
    if (status)
        session.event = {as_level ? SessionEvent::Kind::saved_level : SessionEvent::Kind::saved_moment, file};
    return reply_of(status);
}

Reply pack_file(Session& session, const std::filesystem::path& file) {
    const Status status = pack_scene(session.simulation(), file, scene_to_save(session, true));
    if (status) session.event = {SessionEvent::Kind::packed, file};
    return reply_of(status);
}

Reply export_file(Session& session, const std::filesystem::path& file) {
    const std::string extension = loose_key(path_text(file.extension()));
    if (extension == ".svg") return export_plan(session, file);
    if (extension == ".h" || extension == ".hpp") return export_tuning(session, file);
    const World& world = session.simulation().stage().world;
    const ExportedObjects objects = exported_objects(world);
    if (objects.count == 0) return fail("there is nothing to export");

    Status status = check_output(world, file, OutputKind::model);
    if (status && model_format_of(file) == ModelFormat::gltf) {
        status = write_glb(
            file, objects,
            world.room() != nullptr ? std::span(world.room()->model->lights) : std::span<const Light>());
    } else if (status) {
        status = write_obj(file, objects, std::bind_front(check_companion, std::cref(world)));
    }
    if (status) session.event = {SessionEvent::Kind::exported, file};
    return reply_of(status);
}

}  // namespace

void add_file_commands(Session& session, std::vector<Command>& commands) {
    const auto file_of = [](const Arguments& args) { return path_from_text(args.text("FILE")); };
    commands.push_back({"clear",
                        {},
                        "Empties the world. Modes and parameters are kept.",
                        [&](const Arguments&) { return reply_of(open_scene(session, {})); },
                        Effect::replaces,
                        discards_as("Clearing the scene")});
    commands.push_back(
        {"load",
         {arg::text("FILE"), maybe(arg::text("unit")),
          maybe(arg::choice("up", {up_axis_names.begin(), up_axis_names.end()})), maybe(arg::text("room"))},
         "Opens a room, a level or a pack. room= replaces the room file that a level names.",
         [&](const Arguments& args) { return load_file(session, args); },
         Effect::replaces,
         discards_as("Opening another scene")});
    commands.push_back({"reset",
                        {},
                        "Returns the world to how it was loaded, discarding all edits since.",
                        [&](const Arguments&) { return reset(session); },
                        Effect::replaces,
                        discards_as("A reset")});
    commands.push_back({"save",
                        {arg::text("FILE"), maybe(arg::choice("as", {"now", "level"}))},
                        "Saves the world with its modes and parameters: as it is now, or with as=level as it "
                        "would be after restart.",
                        [&, file_of](const Arguments& args) {
                            return save_file(session, file_of(args), args.text("as") == "level");
                        },
                        Effect::asks});
    commands.push_back({"pack",
                        {arg::text("FILE")},
                        "Saves the level and every file that it needs as one zip.",
                        [&, file_of](const Arguments& args) { return pack_file(session, file_of(args)); },
                        Effect::asks});
    commands.push_back({"export",
                        {arg::text("FILE")},
                        "Exports by the file's extension: everything shown as GLB or OBJ, the storey's floor "
                        "plan as SVG, or the parameters and zones as a C++ header.",
                        [&, file_of](const Arguments& args) { return export_file(session, file_of(args)); },
                        Effect::asks});
}

}  // namespace diorama
