#include "app/run_headless.h"

#include "app/offscreen_renderer.h"
#include "app/output.h"
#include "app/recording_options.h"
#include "app/renderer_pictures.h"
#include "app/resources.h"
#include "app/script.h"
#include "app/start_commands.h"
#include "app/tour/tour_pictures.h"
#include "core/json.h"
#include "core/tasks.h"
#include "formats/image_file.h"
#include "formats/text_file.h"
#include "sim/output_check.h"

namespace diorama {
namespace {

/// Runs a command, and passes on the warnings of any room that it loads.
Reply execute_and_warn(Simulation& simulation, std::string_view line) {
    const std::shared_ptr<const Room> before = simulation.scene().room;
    const Status& recording = simulation.timeline().recording_status();
    const bool recorded_well = static_cast<bool>(recording);
    Reply reply = simulation.execute(line);
    if (recorded_well && !recording) print_warnings({&recording.error().message, 1});
    if (simulation.scene().room != before) print_warnings(simulation.scene().warnings);
    return reply;
}

Status save_screenshot(const Simulation& simulation, const std::filesystem::path& file) {
    if (Status safe = check_output(simulation.stage().world, file, OutputKind::picture); !safe) return safe;
    const auto picture = simulation.pictures().picture(simulation.frame({}), simulation.picture_size());
    return picture ? write_png(file, *picture) : picture.error();
}

Status run_tour(Simulation& simulation) {
    auto script = read_tour(tour_file(simulation.stage().asset_folder));
    if (!script) return script.error();
    return write_tour_pictures(std::move(*script), simulation, {}, [](const std::filesystem::path& file) {
        print_reply(Json{{"picture", path_text(file)}});
    });
}

}  // namespace

Status open_first_scene(Simulation& simulation, const RunOptions& options,
                        const std::function<void()>& meanwhile) {
    const std::filesystem::path& assets = simulation.stage().asset_folder;
    Task loading([&] {
        return load_scene(options.file.empty() ? apartment_file(assets) : options.file, options.units,
                          assets);
    });
    if (meanwhile) meanwhile();
    auto scene = loading.take();
    if (!scene) return scene.error();
    Status opened = simulation.open(std::move(*scene));
    if (opened) print_warnings(simulation.scene().warnings);
    return opened;
}

ExitStatus run_headless(const RunOptions& options) {
    const auto resources = find_resources();
    if (!resources) return report_failure(resources.error());
    OffscreenRenderer renderer(resources->shaders);
    RendererPictures pictures([&] { return renderer.get(); });
    Simulation simulation(resources->assets, pictures, options.size);
    const auto commands = start_commands(options, simulation);
    if (!commands) return report_bad_usage(commands.error());

    const Execute execute = [&](std::string_view line) { return execute_and_warn(simulation, line); };
    std::function<void()> meanwhile;
    // A failure is reported later, by whatever needs the pixels.
    if (!options.screenshot.empty()) meanwhile = [&] { (void)renderer.get(); };
    Status status = open_first_scene(simulation, options, meanwhile);
    if (status) status = execute_all(execute, *commands);
    if (status) status = open_replay(simulation, options);
    if (status) status = finish_replay(simulation, options);
    if (status) status = start_recording(simulation, options);
    if (status) status = run_script(options, execute);
    if (status && options.tour) status = run_tour(simulation);
    if (status && !options.screenshot.empty()) status = save_screenshot(simulation, options.screenshot);
    if (status) status = simulation.timeline().stop_recording();
    return status ? ExitStatus::done : report_failure(status.error());
}

}  // namespace diorama
