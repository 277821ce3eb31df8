#include "sim/plan_export.h"

#include "core/json.h"
#include "editor/plan/plan_source.h"
#include "formats/plan_svg.h"
#include "formats/text_file.h"
#include "modes/placement/placement_mode.h"
#include "sim/output_check.h"

namespace diorama {

Reply export_plan(Session& session, const std::filesystem::path& file) {
    const Simulation& simulation = session.simulation();
    const World& world = simulation.stage().world;
    if (const Status safe = check_output(world, file, OutputKind::plan); !safe) return safe.error();

    const PlanSource source = plan_source(world, simulation.view().storey);
    Plan plan = source.furnished(source.shell());
    if (const auto& line = simulation.mode_on_or_off<PlacementMode>().state().ruler.line) {
        const PlanLine measure{source.in_plan(line->from), source.in_plan(line->to)};
        if (measure.length() > 0.001F) plan.measures.push_back(measure);
    }
    std::string title = path_text(file.stem());
    if (source.storey_count > 1)
        title += fmt::format(", storey {} of {}", source.storey_index + 1, source.storey_count);
    const auto sheet = lay_out_sheet(plan, title);
    if (!sheet) return fail("{}: {}", path_text(file), sheet.error().message);
    if (const Status written = write_file(file, sheet->svg); !written) return written.error();
    session.event = {SessionEvent::Kind::pictured, file};

    Json rooms = Json::array();
    for (const PlanRoom& room : plan.rooms) {
        const vec2 at = room.spots.front().at;
        rooms.push_back({{"area", json_of(room.area)},
                         {"pos", json_of(source.frame.point({at.x, source.storey.floor_y, at.y}))}});
    }
    return Json{{"scale", sheet->scale}, {"paper", sheet->paper}, {"rooms", std::move(rooms)}};
}

}  // namespace diorama
