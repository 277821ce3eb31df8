#include "app/window/document/scene_loader.h"

namespace diorama {

void SceneLoader::start(Work work) {
    cancel();
    Job& job = jobs_.emplace_back();
    job.result = Task([&job, work = std::move(work)]() -> Result<Scene> {
        try {
            return work(&job.progress);
        } catch (const std::bad_alloc&) {
            return fail("there is not enough memory to read it");
        }
    });
}

void SceneLoader::cancel() {
    if (!jobs_.empty()) jobs_.back().progress.cancelled = true;
}

const Progress* SceneLoader::progress() const {
    return jobs_.empty() || jobs_.back().progress.cancelled ? nullptr : &jobs_.back().progress;
}

std::optional<Result<Scene>> SceneLoader::take() {
    std::optional<Result<Scene>> taken;
    jobs_.remove_if([&](Job& job) {
        if (!job.result.ready()) return false;
        if (!job.progress.cancelled) taken = job.result.take();
        return true;
    });
    return taken;
}

}  // namespace diorama
