// The follow camera's audit, run on a copy of the scene while the game goes on: a slice in each frame, on
// the window's thread.
#pragma once

#include "sim/audit/audit.h"

namespace diorama {

class BackgroundAudit {
public:
    /// With the present objects and parameters of `original`.
    Status start(const Simulation& original);
    /// Keeps what it has found so far.
    void stop();
    bool running() const { return audit_.has_value(); }

    /// Works for a part of a frame. True if what `report` gives may have changed.
    bool update(const Simulation& original);
    /// Its progress or its results, and a button that goes to each trouble spot.
    Report report() const;

private:
    std::optional<Session> copy_;
    std::optional<Audit> audit_;
    std::optional<AuditReport> found_;
    std::string error_;
    std::filesystem::path file_;
};

}  // namespace diorama
