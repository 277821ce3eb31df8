#pragma once

#include <atomic>

namespace diorama {

/// Lets one thread watch and cancel slow work on another.
struct Progress {
    std::atomic<float> fraction{0};      ///< 0 to 1, of the current stage.
    std::atomic<const char*> stage{""};  ///< A string literal, such as "Reading".
    std::atomic<bool> cancelled{false};  ///< Set by the watcher; the work then fails soon.
};

}  // namespace diorama
