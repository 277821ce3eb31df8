#include "app/window/pictures/live_plan.h"

#include "editor/doors/doors.h"

namespace diorama {

void LivePlan::take(WindowState& state) {
    made_ = task_.take();
    state.plan_view.plan = made_.whole;
    state.plan_view.frame = {{0, source_->storey.floor_y, 0}, source_->frame.rotation};
    ++state.interface_changes;
}

void LivePlan::update(const Simulation& simulation, WindowState& state, bool wait) {
    if (task_.ready() || (wait && busy())) take(state);
    if (!state.plan) {
        state.plan_view = {};
        checked_ = {0, -1};
        return;
    }
    // The doors of a large room are looked for on another thread too.
    if (!wait && !are_doors_known(simulation.stage().world)) return;
    const std::pair now(state.scene_changes, simulation.stage().tick);
    if (busy() || std::exchange(checked_, now) == now) return;
    auto source =
        std::make_shared<const PlanSource>(plan_source(simulation.stage().world, simulation.view().storey));
    const bool same_building = source_ && source_->building.mark == source->building.mark;
    if (same_building && source_->items.mark == source->items.mark && state.plan_view.plan) return;
    source_ = source;
    task_ = Task([source, shell = same_building ? made_.shell : nullptr] {
        const auto building = shell ? shell : std::make_shared<const Plan>(source->shell());
        return Made{building, std::make_shared<const Plan>(source->furnished(*building))};
    });
    if (wait) take(state);
}

}  // namespace diorama
