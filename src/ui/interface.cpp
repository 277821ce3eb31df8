#include "ui/interface.h"

#include "ui/overlay.h"

namespace diorama {

void Interface::build(const UiContext& ui) {
    const WindowState& window = ui.window;
    draw_overlay(ui);
    if (window.panel_open) panel_.draw(ui);
    if (window.console_open) {
        console_.draw(ui);
    } else {
        console_.take_focus();
    }
    if (window.help_open) help_.draw(ui);
    if (window.browsing && window.browsing != browsing_) browser_.begin(ui, *window.browsing);
    browsing_ = window.browsing;
    if (window.browsing) browser_.draw(ui);
}

}  // namespace diorama
