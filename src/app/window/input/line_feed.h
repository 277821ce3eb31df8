#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/result.h"

namespace diorama {

/// Reads lines from standard input on another thread, so that the window never blocks on them.
class LineFeed {
public:
    /// The reader thread calls `wake` whenever input arrives, but never after the `LineFeed` is destroyed.
    explicit LineFeed(std::function<void()> wake);
    LineFeed(const LineFeed&) = delete;
    LineFeed& operator=(const LineFeed&) = delete;
    ~LineFeed();

    struct Batch {
        std::vector<std::string> lines;
        std::optional<Status> end;  ///< Set once the input has ended.
    };
    Batch take();

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
};

}  // namespace diorama
