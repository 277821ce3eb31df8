#include "core/tasks.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace diorama {

void parallel_for(int count, const std::function<void(int)>& work) {
    assert(count >= 0);
    constexpr int most_threads = 8;  // Each may hold a decoded image or a block of a file in memory.
    static const int threads = std::min(static_cast<int>(std::thread::hardware_concurrency()), most_threads);
    std::atomic<int> next{0};
    const auto run_items = [&] {
        for (int i = next++; i < count; i = next++) work(i);
    };
    std::vector<Task<void>> workers;
    for (int i = 1; i < std::min(count, threads); ++i) workers.emplace_back(run_items);
    run_items();
    for (Task<void>& worker : workers) worker.take();
}

void run_detached(std::function<void()> work) {
    std::thread(std::move(work)).detach();
}

}  // namespace diorama
