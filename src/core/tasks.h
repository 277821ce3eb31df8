// The one way to run work on other threads. Where the system gives no more threads, work runs on the
// thread that asks for its result.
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

    /// It has been started, and its result has not been taken.
    bool pending() const { return result_.valid(); }
    /// `take` would not wait for another thread.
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

/// For a blocking read, which cannot be interrupted: nothing waits for it, and it ends with the process.
void run_detached(std::function<void()> work);

}  // namespace diorama
