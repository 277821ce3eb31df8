#pragma once

#include "ui/window_state.h"

namespace diorama {

/// The world's parameters, a search over all of them, named tunings, and the time of ticks and frames.
class SettingsTab {
public:
    void draw(const UiContext& ui);

private:
    void draw_tunings(const UiContext& ui);

    std::string search_;
    bool changed_only_ = false;
    std::string tuning_name_;
};

}  // namespace diorama
