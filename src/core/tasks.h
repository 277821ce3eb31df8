// All work on other threads goes through this header. If the system cannot start another thread, the work
// runs on the thread that asks for its result.
#pragma once

#include <cassert>
#include <chrono>
#include <functional>
#include <future>

namespace diorama {

/// Work that runs in the background. Destroying or replacing a task waits for its work to end.
template <typename Value>
class Task {
public:
    Task() = default;
    explicit Task(std::function<Value()> work) : result_(std::async(std::move(work))) {}

    /// Whether the task has been started and its result not yet taken.
    bool pending() const { return result_.valid(); }
    /// Whether `take` would return without waiting for another thread.
    bool ready() const {
        return pending() && result_.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
    }
    /// Waits for the result. Throws what the work threw.
    Value take() {
        assert(pending());
        return result_.get();
    }

private:
    std::future<Value> result_;
};

template <typename Work>
Task(Work) -> Task<std::invoke_result_t<Work>>;

/// Calls `work(i)` for each `i` below `count`, on this thread and the other cores, and waits for all.
void parallel_for(int count, const std::function<void(int)>& work);

/// Runs `work` on a detached thread, which ends with the process. For blocking reads that cannot be
/// interrupted.
void run_detached(std::function<void()> work);

}  // namespace diorama
