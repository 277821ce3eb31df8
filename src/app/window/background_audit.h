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
    /// The first line is its progress or a summary, and the first button starts or stops it. The other
    /// buttons go to the trouble spots.
    Report report() const;

private:
    std::optional<Session> copy_;
    std::optional<Audit> audit_;
    std::optional<AuditReport> found_;
    std::string error_;
    std::filesystem::path file_;
    ParameterValues parameters_;  ///< Those that it ran with, and the level.
    std::uint64_t level_ = 0;
    bool stale_ = false;
};

}  // namespace diorama
