#include <cstdio>

#include "app/output.h"
#include "app/runs.h"
#include "core/json.h"
#include "formats/image_file.h"
#include "sim/audit/audit.h"
#include "sim/output_check.h"

namespace diorama {
namespace {

Status finish_with_progress(Audit& audit) {
    constexpr int percent_a_line = 10;
    fmt::print(stderr, "audit: mapping the floor\n");
    int shown = 0;
    while (!audit.done()) {
        if (Status status = audit.advance(); !status) return status;
        const int percent = static_cast<int>(100 * audit.progress()) / percent_a_line * percent_a_line;
        if (percent > std::exchange(shown, percent)) fmt::print(stderr, "audit: walked {}%\n", percent);
    }
    return {};
}

void print_audit_for_people(const AuditReport& report) {
    const auto row = [](std::string_view label, const std::string& value) {
        print_line(fmt::format("{:<18}{}", label, value));
    };
    row("walkable area",
        fmt::format("{:.1f} m2, {:.0f}% of it visited", report.walkable_area, 100 * report.visited));
    row("frames", std::to_string(report.frames));
    row("hero visible", fmt::format("{:.3f}; hidden for {:.2f} s at the longest", report.hero_visible,
                                    report.longest_hidden_seconds));
    row("own room", fmt::format("{:.3f}; {:.2f} at the least", report.own_room, report.least_own_room));
    row("well framed", fmt::format("{:.3f}", report.well_framed));
    row("far behind a wall", fmt::format("{:.3f}", report.far_behind));
    row("jolts", std::to_string(report.jolts));
    row("lens in geometry", fmt::format("{} frames", report.lens_in_geometry));
    row("median boom", fmt::format("{:.2f} m", report.median_boom));
    row("trouble", report.trouble.empty() ? "none" : "worst first");
    int rank = 0;
    for (const TroubleSpot& spot : report.trouble) {
        print_line(fmt::format("{:>4}  at {:.2f},{:.2f},{:.2f}: {}", ++rank, spot.feet.x, spot.feet.y,
                               spot.feet.z, describe(spot)));
    }
}

Status audit_and_report(Session& session, const AuditOptions& options) {
    const World& world = session.simulation().stage().world;
    Audit audit(session, {options.seconds, options.seed});
    Status status = options.map.empty() ? Status() : check_output(world, options.map, OutputKind::picture);
    if (status) status = finish_with_progress(audit);
    if (!status) return status;

    const AuditReport report = audit.report();
    if (options.json) {
        print_line(to_line(json_of(report)));
    } else {
        print_audit_for_people(report);
    }
    if (!options.map.empty()) status = write_png(options.map, draw_audit_map(audit, world));
    for (const auto& [name, value] :
         {std::pair{"hero_visible", report.hero_visible}, {"own_room", report.own_room}}) {
        if (status && value < options.fail_below)
            status = fail("audit: {} is {:g}, below {:g}", name, value, options.fail_below);
    }
    return status;
}

}  // namespace

ExitStatus run_audit(const AuditOptions& options) {
    return with_headless_session(options.scene,
                                 [&](Session& session) { return audit_and_report(session, options); });
}

}  // namespace diorama
