#pragma once

#include "ui/console.h"
#include "ui/file_browser.h"
#include "ui/help_window.h"
#include "ui/panel.h"
#include "ui/plan_view.h"

namespace diorama {

/// The root of the UI: everything that Dear ImGui draws. Call `build` inside `ImGuiLayer::pass`.
class Interface {
public:
    void build(const UiContext& ui);
    /// Builds only what belongs in a saved picture, such as labels and the plan. Skips panels, bars and
    /// notices.
    void build_picture(const UiContext& ui);

private:
    PlanOverlay plan_;
    Panel panel_;
    Console console_;
    HelpWindow help_;
    FileBrowser browser_;
    std::optional<FileAction> browsing_;
};

}  // namespace diorama
