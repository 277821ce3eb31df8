// A plan as an SVG sheet, to scale. One unit of the file is one millimetre of paper.
#pragma once

#include "core/result.h"
#include "techniques/plan/plan.h"

namespace diorama {

struct PlanSheet {
    std::string svg;
    int scale = 50;  ///< 50 for 1:50.
    std::string_view paper;
};

/// Lays out the plan at the largest standard scale that fits A4, or else A3. Fails if the plan is empty.
Result<PlanSheet> lay_out_sheet(const Plan& plan, std::string_view title);

}  // namespace diorama
