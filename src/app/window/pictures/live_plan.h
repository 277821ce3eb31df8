// Rebuilds the plan view's drawing on a worker thread. The walls are cached, so moving furniture is cheap.
#pragma once

#include "core/tasks.h"
#include "editor/plan/plan_source.h"
#include "ui/window_state.h"

namespace diorama {

class LivePlan {
public:
    /// Publishes a finished plan, and starts a new one if the world has changed. With `wait`, blocks until
    /// the plan is up to date.
    void update(const Simulation& simulation, WindowState& state, bool wait);
    bool busy() const { return task_.pending(); }

private:
    struct Made {
        std::shared_ptr<const Plan> shell;
        std::shared_ptr<const Plan> whole;
    };

    void take(WindowState& state);

    std::shared_ptr<const PlanSource> source_;  ///< The input of the last plan that was started.
    Made made_;
    Task<Made> task_;
    /// `scene_changes` and the tick at the last check.
    std::pair<std::uint64_t, std::int64_t> checked_{0, -1};
};

}  // namespace diorama
