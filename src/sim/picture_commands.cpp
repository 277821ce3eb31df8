#include <chrono>

#include "core/json.h"
#include "formats/image_file.h"
#include "formats/text_file.h"
#include "sim/commands.h"
#include "sim/output_check.h"
#include "sim/session.h"

namespace diorama {
namespace {

Reply aim_camera(Simulation& simulation, const Arguments& args) {
    GameCamera& camera = simulation.stage().camera;
    if (camera.driver == GameCamera::Driver::mode)
        return fail("the follow camera has the picture; switch it off with 'mode follow off'");
    const vec3 at = args.vector("at");
    const dvec3 toward = dvec3(args.vector("look")) - dvec3(at);
    if (toward == dvec3(0)) return fail("look= must differ from at=");

    const Lens usual;
    const Lens lens{args.number("fov", usual.fov_degrees), args.number("ortho"),
                    args.number("near", usual.near_distance), args.number("far", usual.far_distance),
                    camera.now.lens.aspect};
    if (const std::string_view fault = fault_of(lens); !fault.empty()) return fail("{}", fault);
    camera.now.lens = lens;
    camera.cut_to({at, looking_along(glm::normalize(toward), args.vector("up", world_up))});
    simulation.hold_camera();
    return Json();
}

Reply take_screenshot(const Simulation& simulation, const Arguments& args) {
    const std::filesystem::path file = path_from_text(args.text("FILE"));
    if (const Status safe = check_output(simulation.stage().world, file, OutputKind::picture); !safe)
        return safe.error();
    const Frame frame = simulation.frame({.overlays = args.toggle("overlays")});
    const auto picture = simulation.pictures().picture(frame, simulation.picture_size());
    if (!picture) return picture.error();
    return reply_of(write_png(file, *picture));
}

Reply time_frames(const Simulation& simulation, int count) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> milliseconds;
    RenderStats stats;
    for (int i = 0; i < count; ++i) {
        const Clock::time_point start = Clock::now();
        const auto drawn = simulation.pictures().render(simulation.frame({}), simulation.picture_size());
        if (!drawn) return drawn.error();
        milliseconds.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        stats = *drawn;
    }
    std::sort(milliseconds.begin(), milliseconds.end());
    const double median = (milliseconds[(count - 1) / 2] + milliseconds[count / 2]) / 2;
    return Json{
        {"ms", median}, {"draws", stats.draws}, {"triangles", stats.triangles}, {"views", stats.views}};
}

Reply measure_coverage(const Simulation& simulation, std::string_view name) {
    const World& world = simulation.stage().world;
    const auto object = world.named(name);
    if (!object) return object.error();
    const auto coverage = simulation.pictures().coverage(simulation.frame({}), world.family((*object)->id),
                                                         simulation.picture_size());
    if (!coverage) return coverage.error();
    return Json{{"pixels", coverage->pixels},
                {"through_portals", coverage->through_gates},
                {"unoccluded", json_of(coverage->unoccluded)}};
}

}  // namespace

void add_picture_commands(Session& session, std::vector<Command>& commands) {
    Simulation& simulation = session.simulation();
    commands.push_back({"camera",
                        {arg::vector("at"), arg::vector("look"), maybe(arg::direction("up")),
                         maybe(arg::number("fov", 0.01, 179)), maybe(arg::number("ortho", 1e-6)),
                         maybe(arg::number("near", 0)), maybe(arg::number("far", 0))},
                        "Places the game camera while follow is off. ortho= makes it orthographic, and is "
                        "half the view's height.",
                        [&](const Arguments& args) { return aim_camera(simulation, args); },
                        Effect::looks});
    commands.push_back({"screenshot",
                        {arg::text("FILE"), maybe(arg::toggle("overlays"))},
                        "Writes the game camera's picture as a PNG.",
                        [&](const Arguments& args) { return take_screenshot(simulation, args); },
                        Effect::asks});
    commands.push_back({"render",
                        {maybe(arg::integer("N", 1, 100'000))},
                        "Draws one frame, or N frames, and reports the median time.",
                        [&](const Arguments& args) { return time_frames(simulation, args.integer("N", 1)); },
                        Effect::asks});
    commands.push_back(
        {"coverage",
         {arg::text("NAME")},
         "Counts the pixels in which an object is visible, and the fraction of it that is not occluded.",
         [&](const Arguments& args) { return measure_coverage(simulation, args.text("NAME")); },
         Effect::asks});
}

}  // namespace diorama
