#pragma once

#include <list>

#include "core/tasks.h"
#include "sim/scene.h"

namespace diorama {

/// Reads one scene at a time on another thread.
class SceneLoader {
public:
    using Work = std::function<Result<Scene>(Progress* progress)>;

    SceneLoader() = default;
    SceneLoader(const SceneLoader&) = delete;
    SceneLoader& operator=(const SceneLoader&) = delete;
    ~SceneLoader() { cancel(); }

    /// Takes the place of any that is under way.
    void start(Work work);
    /// Does not wait for the thread to notice; its result is dropped.
    void cancel();
    /// Null while nothing is being read.
    const Progress* progress() const;
    /// The result, once, when it is there.
    std::optional<Result<Scene>> take();

private:
    struct Job {
        Progress progress;
        Task<Result<Scene>> result;  ///< Destroyed first, which waits for the thread.
    };

    std::list<Job> jobs_;  ///< All but the last are cancelled.
};

}  // namespace diorama
