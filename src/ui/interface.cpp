#include "ui/interface.h"

#include "ui/comparison_view.h"
#include "ui/example_view.h"
#include "ui/hint_bar.h"
#include "ui/overlay.h"
#include "ui/question_dialog.h"
#include "ui/thumbnails.h"
#include "ui/timeline_bar.h"
#include "ui/toolbar.h"
#include "ui/welcome_screen.h"

namespace diorama {

void Interface::build_picture(const UiContext& ui) {
    plan_.draw(ui.window);
    draw_picture_marks(ui);
    draw_example_diagram(ui);
}

void Interface::build(const UiContext& ui) {
    const WindowState& window = ui.window;
    if (window.thumbnails != nullptr) window.thumbnails->forget_wishes();
    build_picture(ui);
    draw_overlay(ui);
    draw_example_caption(ui);
    if (window.comparing) draw_comparison(ui, *window.comparing);
    if (window.layout.timeline.size.y > 0) draw_timeline_bar(ui);
    if (window.layout.toolbar.size.y > 0) draw_toolbar(ui);
    if (window.layout.hint_bar.size.y > 0) draw_hint_bar(ui);
    if (window.panel_open) panel_.draw(ui);
    if (window.welcome_open) draw_welcome(ui);
    if (window.console_open) {
        console_.draw(ui);
    } else {
        console_.take_focus();
    }
    if (window.help_open) help_.draw(ui);
    if (window.browsing && window.browsing != browsing_) browser_.begin(ui, *window.browsing);
    browsing_ = window.browsing;
    if (window.browsing) browser_.draw(ui);
    if (window.question) draw_question(ui, *window.question);
}

}  // namespace diorama
