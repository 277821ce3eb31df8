// One stage of loading, spread over the processor's cores.
#pragma once

#include "core/progress.h"
#include "core/result.h"
#include "core/tasks.h"

namespace diorama {

inline Error cancelled(const std::string& file) {
    return fail("{}: loading was cancelled", file);
}

/// Calls `work(i)` for each `i` below `count`, from several threads. False if it was cancelled.
template <typename Work>
bool run_stage(Progress& progress, const char* name, std::size_t count, const Work& work) {
    progress.stage = name;
    progress.fraction = 0;
    parallel_for(static_cast<int>(count), [&](int i) {
        if (progress.cancelled) return;
        progress.fraction = static_cast<float>(i) / static_cast<float>(count);
        work(static_cast<std::size_t>(i));
    });
    progress.fraction = 1;
    return !progress.cancelled;
}

}  // namespace diorama
