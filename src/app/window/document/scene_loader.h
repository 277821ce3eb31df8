#pragma once

#include <list>

#include "core/tasks.h"
#include "sim/scene.h"

namespace diorama {

/// Loads one scene at a time on a worker thread.
class SceneLoader {
public:
    using Work = std::function<Result<Scene>(Progress* progress)>;

    SceneLoader() = default;
    SceneLoader(const SceneLoader&) = delete;
    SceneLoader& operator=(const SceneLoader&) = delete;
    ~SceneLoader() { cancel(); }

    /// Starts a load, and cancels any load in progress.
    void start(Work work);
    /// Cancels the load and discards its result, without waiting for the thread.
    void cancel();
    /// The load's progress; null if nothing is loading.
    const Progress* progress() const;
    /// Returns the result once, when the load has finished.
    std::optional<Result<Scene>> take();

private:
    struct Job {
        Progress progress;
        Task<Result<Scene>> result;  ///< Destroyed before `progress`, and waits for the thread.
    };

    std::list<Job> jobs_;  ///< All but the last are cancelled.
};

}  // namespace diorama
