#include "app/window/pictures/wall_tool_view.h"

#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

/// Null unless the wall tool is in use.
const WallStyle* wall_style_in_use(const Simulation& simulation) {
    const auto* mode = simulation.mode<PlacementMode>();
    return mode != nullptr && mode->state().tool == Tool::wall ? &mode->state().building.style : nullptr;
}

}  // namespace

WallToolView::WallToolView(const Simulation& simulation)
    : was_drawing_(wall_style_in_use(simulation) != nullptr), storey_(simulation.view().storey) {}

void WallToolView::follow(Session& session, WindowView& view) const {
    const Simulation& simulation = session.simulation();
    const WallStyle* style = wall_style_in_use(simulation);
    if (style == nullptr || session.timeline().in_the_past()) return;
    if (!was_drawing_) view.set_plan(true);
    const auto survey = simulation.stage().world.survey();
    if (!survey) return;
    const std::size_t shown = shown_storey(simulation, *survey);
    const float floor = survey->storeys[shown].floor_y;
    if (!was_drawing_ || simulation.view().storey != storey_) {
        if (style->base != floor) (void)session.execute(fmt::format("wall_style base={}", floor));
        return;
    }
    const auto apart = [&](const Storey& storey) { return std::abs(storey.floor_y - style->base); };
    const std::size_t drawn = std::ranges::min_element(survey->storeys, {}, apart) - survey->storeys.begin();
    if (drawn != shown) (void)session.execute(fmt::format("set view.storey {}", drawn + 1));
}

}  // namespace diorama
