// Runs the follow camera's audit on a copy of the scene while the game continues. The work is time-sliced on
// the main thread.
#pragma once

#include "sim/audit/audit.h"

namespace diorama {

class BackgroundAudit {
public:
    /// Starts an audit with the current objects and parameters of `original`.
    Status start(const Simulation& original);
    /// Stops the audit, and keeps its results so far.
    void stop();
    bool running() const { return audit_.has_value(); }

    /// Runs the audit for part of a frame. Returns true if `report` may have changed.
    bool update(const Simulation& original);
    /// The audit's part of the panel. The first line shows progress or a summary, and the first button starts
    /// or stops the audit. The other buttons go to the trouble spots.
    Report report() const;

private:
    std::optional<Session> copy_;
    std::optional<Audit> audit_;
    std::optional<AuditReport> found_;
    std::string error_;
    std::filesystem::path file_;
    ParameterValues parameters_;  ///< The audited parameters, kept with `level_` to detect stale results.
    std::uint64_t level_ = 0;
    bool stale_ = false;
};

}  // namespace diorama
