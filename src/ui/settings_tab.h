#pragma once

#include "ui/window_state.h"

namespace diorama {

/// The panel's Settings tab: the world's parameters, a search of all parameters, saved tunings, and tick and
/// frame times.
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
