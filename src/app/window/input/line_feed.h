#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/result.h"

namespace diorama {

/// The lines of standard input, read on another thread so that the window never waits for them.
class LineFeed {
public:
    /// `wake` is called on that thread whenever something has come, but never once this is destroyed.
    explicit LineFeed(std::function<void()> wake);
    LineFeed(const LineFeed&) = delete;
    LineFeed& operator=(const LineFeed&) = delete;
    ~LineFeed();

    struct Batch {
        std::vector<std::string> lines;
        std::optional<Status> end;  ///< Set once no more will come.
    };
    Batch take();

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
};

}  // namespace diorama
