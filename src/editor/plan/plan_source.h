// The input for drawing a storey's floor plan. It shares only immutable models with the world, so any thread
// can use it.
#pragma once

#include "techniques/plan/plan.h"
#include "world/world.h"

namespace diorama {

struct PlanSource {
    struct Meshes {
        std::vector<PlanMesh> all;
        std::vector<ModelPtr> models;  ///< Keeps alive the models that `all` refers to.
        std::uint64_t mark = 0;        ///< A hash that changes whenever this part of the plan may have.
    };

    Pose frame;  ///< The room frame, in which the plan is drawn.
    PlanStorey storey;
    std::size_t storey_index = 0;
    std::size_t storey_count = 1;
    Meshes building;
    Meshes items;
    std::vector<PlanDoor> doors;
    std::vector<PlanFlight> ramps;
    std::vector<PlanOpening> openings;  ///< Openings in built walls, doorways first.

    vec2 in_plan(vec3 point) const;
    /// The slow part of the plan, which depends only on `building`, `doors` and `openings`.
    Plan shell() const { return make_plan(building.all, storey, doors, openings); }
    /// Completes the plan by adding furniture and ramps to the result of `shell`.
    Plan furnished(Plan shell) const;
};

/// `storey` is as in `view.storey`: from 1 for the lowest, or 0 for the main one.
PlanSource plan_source(const World& world, int storey);

}  // namespace diorama
