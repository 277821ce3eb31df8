// Tells work from play. Work is what commands change in the scene; what ticks change, such as a walk or a
// rolling prop, is not. Changes are summed, so one that is undone cancels out.
#pragma once

#include "sim/simulation.h"

namespace diorama {

struct WorkMark {
    std::uint64_t set_up = 0;  ///< What `restart` keeps: the start, and the parts that are taken away.
    std::uint64_t rest = 0;

    bool operator==(const WorkMark&) const = default;
};

class UnsavedWork {
public:
    /// Runs the command `verb` by way of `run`, and notes what it changes.
    Reply watch(const Simulation& simulation, std::string_view verb, const std::function<Reply()>& run);
    /// The scene is as its file has it.
    void clear() { changes_ = {}; }
    /// The scene has no file that holds it as it is.
    void set() { changes_ = {.set_up = 1}; }

    bool any() const { return changes_ != WorkMark(); }
    bool is_dropped_by(std::string_view verb) const;
    /// Differs after every change.
    WorkMark mark() const { return changes_; }

private:
    WorkMark changes_;
};

}  // namespace diorama
