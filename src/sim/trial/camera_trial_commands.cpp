#include <algorithm>

#include "core/json.h"
#include "formats/image_file.h"
#include "formats/text_file.h"
#include "sim/commands.h"
#include "sim/output_check.h"
#include "sim/trial/camera_trial.h"

namespace diorama {
namespace {

Status write_both_pictures(const Simulation& simulation, const CameraTrial& trial, glm::ivec2 half,
                           const std::filesystem::path& file) {
    if (Status safe = check_output(simulation.stage().world, file, OutputKind::picture); !safe) return safe;
    const std::ptrdiff_t row_bytes = std::ptrdiff_t{4} * half.x;
    Image both{2 * half.x, half.y,
               std::vector<std::uint8_t>(static_cast<std::size_t>(2 * row_bytes * half.y))};
    for (int side = 0; side < 2; ++side) {
        const auto picture = simulation.pictures().picture(trial.cameras()[side].frame(1), half);
        if (!picture) return picture.error();
        for (int y = 0; y < half.y; ++y)
            std::copy_n(picture->rgba.begin() + y * row_bytes, row_bytes,
                        both.rgba.begin() + (2 * y + side) * row_bytes);
    }
    return write_png(file, both);
}

Reply compare_cameras(const Session& session, const Arguments& args) {
    const Simulation& simulation = session.simulation();
    const std::int64_t length = session.timeline().length();
    const CameraTrial::Span span{args.integer("from"), args.has("to") ? args.integer("to") : length};
    if (span.to > length) return fail("the timeline ends at tick {}", length);
    if (span.from >= span.to)
        return fail("there is no tick from {} to {}; walk somewhere first", span.from, span.to);

    if (const Status possible = session.timeline().check_seek(span.from); !possible) return possible.error();
    CameraTrial trial(session, span);
    Status status = trial.cameras()[0].change_parameters(args.text("A"));
    if (status) status = trial.cameras()[1].change_parameters(args.text("B"));
    if (!status) return status.error();
    // Each has the game's own aspect, in the picture too.
    trial.restart(static_cast<float>(simulation.picture_size().x) /
                  static_cast<float>(simulation.picture_size().y));
    for (trial.ready(); !trial.done();) trial.tick();

    const int ticks = trial.cameras()[0].figures().ticks();
    if (ticks == 0)
        return fail("the character is in none of those ticks; switch follow on, and walk somewhere");
    if (args.has("picture")) {
        status = write_both_pictures(simulation, trial, glm::max(simulation.picture_size() / 2, 1),
                                     path_from_text(args.text("picture")));
        if (!status) return status.error();
    }
    Json reply{{"ticks", ticks}};
    for (std::size_t side = 0; side < 2; ++side) {
        for (const Figure& figure : trial.cameras()[side].figures().figures())
            reply[side == 0 ? "a" : "b"][std::string(figure.key)] = json_of(figure.value);
    }
    return reply;
}

}  // namespace

void add_camera_trial_commands(Session& session, std::vector<Command>& commands) {
    constexpr double most_ticks = std::numeric_limits<int>::max();
    commands.push_back({"versus",
                        {arg::text("A"), arg::text("B"), maybe(arg::integer("from", 0, most_ticks)),
                         maybe(arg::integer("to", 0, most_ticks)), maybe(arg::text("picture"))},
                        "Compares two follow cameras on the path that the character has walked, and reports "
                        "their metrics. A and B are each now, or presets and KEY=VALUE words in quotes.",
                        [&](const Arguments& args) { return compare_cameras(session, args); },
                        Effect::asks});
}

}  // namespace diorama
