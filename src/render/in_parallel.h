#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace diorama {

/// Calls `work(i)` for each `i` below `count`, on as many cores as there are, and waits for all.
template <typename Work>
void in_parallel(int count, const Work& work) {
    static const auto cores = static_cast<int>(std::thread::hardware_concurrency());
    std::atomic<int> next{0};
    const auto take_turns = [&] {
        for (int i = next++; i < count; i = next++) work(i);
    };
    std::vector<std::future<void>> helpers;
    for (int i = 1; i < std::min(count, cores); ++i) helpers.push_back(std::async(take_turns));
    take_turns();
    for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace diorama
