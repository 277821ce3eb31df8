#include "app/offscreen_renderer.h"
#include "app/output.h"
#include "app/recording_options.h"
#include "app/renderer_pictures.h"
#include "app/resources.h"
#include "app/runs.h"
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
Reply execute_and_warn(Session& session, std::string_view line) {
    const Simulation& simulation = session.simulation();
    const std::shared_ptr<const Room> before = simulation.scene().room;
    const Status& recording = session.timeline().recording_status();
    const bool recorded_well = static_cast<bool>(recording);
    if (const auto call = simulation.parse(line); call && call->command && call->command->prepare &&
                                                  Arguments::parse(call->command->arguments, call->words))
        show_progress_of(*call->command);
    Reply reply = session.execute(line);
    if (recorded_well && !recording) print_warnings({&recording.error().message, 1});
    if (simulation.scene().room != before) print_warnings(simulation.scene().warnings);
    return reply;
}

Status save_screenshot(const Simulation& simulation, const std::filesystem::path& file) {
    if (Status safe = check_output(simulation.stage().world, file, OutputKind::picture); !safe) return safe;
    const auto picture = simulation.pictures().picture(simulation.frame({}), simulation.picture_size());
    return picture ? write_png(file, *picture) : picture.error();
}

Status run_tour(Session& session) {
    auto script = read_tour(tour_file(session.simulation().stage().asset_folder));
    if (!script) return script.error();
    return write_tour_pictures(std::move(*script), session, {}, [](const std::filesystem::path& file) {
        print_reply(Json{{"picture", path_text(file)}});
    });
}

}  // namespace

ExitStatus with_headless_session(const RunOptions& options, const std::function<Status(Session&)>& work) {
    const auto resources = find_resources();
    if (!resources) return report_failure(resources.error());
    OffscreenRenderer renderer(resources->shaders);
    RendererPictures pictures([&] { return renderer.get(); });
    Session session(resources->assets, pictures, options.size);
    const auto commands = start_commands(options, session);
    if (!commands) return report_bad_usage(commands.error());

    const auto load = [&] {
        return load_scene(options.file.empty() ? apartment_file(resources->assets) : options.file,
                          {options.units}, resources->assets);
    };
    Task<Result<Scene>> loading;
    if (!options.screenshot.empty()) {
        // OpenGL starts while the file is read. Whatever needs the pixels reports its failure later.
        loading = Task(load);
        (void)renderer.get();
    }
    auto scene = loading.pending() ? loading.take() : load();
    Status status = scene ? session.open(std::move(*scene)) : scene.error();
    if (status) print_warnings(session.simulation().scene().warnings);
    if (status) status = execute_all([&](std::string_view line) { return session.execute(line); }, *commands);
    if (status) status = work(session);
    return status ? ExitStatus::done : report_failure(status.error());
}

ExitStatus run_headless(const RunOptions& options) {
    return with_headless_session(options, [&](Session& session) {
        Status status = open_replay(session, options);
        if (status) status = finish_replay(session, options);
        if (status) status = start_recording(session, options);
        if (status)
            status =
                run_script(options, [&](std::string_view line) { return execute_and_warn(session, line); });
        if (status && options.tour) status = run_tour(session);
        if (status && !options.screenshot.empty())
            status = save_screenshot(session.simulation(), options.screenshot);
        return status ? session.timeline().stop_recording() : status;
    });
}

}  // namespace diorama
