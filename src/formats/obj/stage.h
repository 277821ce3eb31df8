// One stage of loading, spread over the processor's cores.
#pragma once

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

#include "core/progress.h"
#include "core/result.h"

namespace diorama::obj {

inline Error cancelled(const std::string& file) {
    return fail("{}: loading was cancelled", file);
}

/// Calls `work(i)` for each `i` below `count`, from several threads. False if it was cancelled.
template <typename Work>
bool run_stage(Progress& progress, const char* name, std::size_t count, const Work& work) {
    progress.stage = name;
    progress.share = 0;
    std::atomic<std::size_t> next{0};
    const auto take_turns = [&](bool reports) {
        for (std::size_t i = 0; !progress.cancelled && (i = next++) < count;) {
            if (reports) progress.share = static_cast<float>(i) / static_cast<float>(count);
            work(i);
        }
    };
    constexpr std::size_t max_threads = 8;
    const auto threads = std::min<std::size_t>({std::thread::hardware_concurrency(), max_threads, count});
    std::vector<std::future<void>> others;
    for (std::size_t i = 1; i < threads; ++i) others.push_back(std::async(take_turns, false));
    take_turns(true);
    for (std::future<void>& other : others) other.get();
    progress.share = 1;
    return !progress.cancelled;
}

}  // namespace diorama::obj
