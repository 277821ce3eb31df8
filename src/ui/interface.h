#pragma once

#include "ui/console.h"
#include "ui/file_browser.h"
#include "ui/help_window.h"
#include "ui/panel.h"

namespace diorama {

/// Everything that Dear ImGui draws. Call `build` inside `ImGuiLayer::pass`.
class Interface {
public:
    void build(const UiContext& ui);

private:
    Panel panel_;
    Console console_;
    HelpWindow help_;
    FileBrowser browser_;
    std::optional<FileAction> browsing_;
};

}  // namespace diorama
