// Keeps the plan view's drawing current, on another thread. Moving furniture does not read the walls again.
#pragma once

#include "core/tasks.h"
#include "editor/plan/plan_source.h"
#include "ui/window_state.h"

namespace diorama {

class LivePlan {
public:
    /// Takes up a finished plan, and starts on a new one if the world has changed. With `wait`, the plan is
    /// current afterwards.
    void update(const Simulation& simulation, WindowState& state, bool wait);
    bool busy() const { return task_.pending(); }

private:
    struct Made {
        std::shared_ptr<const Plan> shell;
        std::shared_ptr<const Plan> whole;
    };

    void take(WindowState& state);

    std::shared_ptr<const PlanSource> source_;  ///< Of the last plan that was started.
    Made made_;
    Task<Made> task_;
    std::pair<std::uint64_t, std::int64_t> checked_{0, -1};  ///< The count of changes, and the tick.
};

}  // namespace diorama
