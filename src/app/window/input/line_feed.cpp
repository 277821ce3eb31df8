#include "app/window/input/line_feed.h"

#include <mutex>

#include "app/script.h"
#include "core/tasks.h"

namespace diorama {

struct LineFeed::Shared {
    std::mutex mutex;
    std::function<void()> wake;
    Batch batch;
};

LineFeed::LineFeed(std::function<void()> wake) : shared_(std::make_shared<Shared>()) {
    shared_->wake = std::move(wake);
    run_detached([shared = shared_] {
        const Status status = read_standard_input([&](std::string_view line) {
            const std::lock_guard lock(shared->mutex);
            shared->batch.lines.emplace_back(line);
            if (shared->wake) shared->wake();
        });
        const std::lock_guard lock(shared->mutex);
        shared->batch.end = status;
        if (shared->wake) shared->wake();
    });
}

LineFeed::~LineFeed() {
    const std::lock_guard lock(shared_->mutex);
    shared_->wake = nullptr;
}

LineFeed::Batch LineFeed::take() {
    const std::lock_guard lock(shared_->mutex);
    return std::exchange(shared_->batch, {});
}

}  // namespace diorama
