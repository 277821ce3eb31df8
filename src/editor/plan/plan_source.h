// What the plan of a storey is made from. It shares nothing with the world but models, so any thread can
// work on it.
#pragma once

#include "techniques/plan/plan.h"
#include "world/world.h"

namespace diorama {

struct PlanSource {
    struct Meshes {
        std::vector<PlanMesh> all;
        std::vector<ModelPtr> models;  ///< Which those refer to.
        std::uint64_t mark = 0;        ///< Differs where that part of the plan may.
    };

    Pose frame;  ///< The room frame, in which the plan is drawn.
    PlanStorey storey;
    std::size_t storey_index = 0;
    std::size_t storey_count = 1;
    Meshes building;
    Meshes items;
    std::vector<PlanDoor> doors;
    std::vector<PlanFlight> ramps;
    std::vector<PlanOpening> openings;  ///< In built walls; the doorways first.

    vec2 in_plan(vec3 point) const;
    /// The slow part of the plan, which depends only on `building`, `doors` and `openings`.
    Plan shell() const { return make_plan(building.all, storey, doors, openings); }
    /// The whole plan, from that.
    Plan furnished(Plan shell) const;
};

/// `storey` is as in `view.storey`: from 1 for the lowest, or 0 for the main one.
PlanSource plan_source(const World& world, int storey);

}  // namespace diorama
