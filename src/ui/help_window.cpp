#include "ui/help_window.h"

#include "ui/widgets.h"

namespace diorama {
namespace {

/// Lists entries under headings, and leaves out those that do not match and the headings left empty.
class HelpList {
public:
    explicit HelpList(std::string_view search) : search_(search) {}

    void begin(std::string_view title) { title_ = title; }

    void keys(std::string_view title, std::span<const KeyBinding> bindings) {
        begin(title);
        for (const KeyBinding& binding : bindings) {
            if (admit(binding.key, binding.help)) widget::key_row(binding.key, binding.help, widget::em(8));
        }
    }

    void commands(std::string_view title, std::span<const Command> commands) {
        begin(title);
        for (const Command& command : commands) entry(usage(command), command.help);
    }

    void entry(std::string_view term, std::string_view help) {
        if (!admit(term, help)) return;
        widget::text(term, palette::accent);
        ImGui::Indent();
        widget::text(help, palette::dim);
        ImGui::Unindent();
    }

private:
    bool admit(std::string_view term, std::string_view help) {
        if (!widget::matches(term, search_) && !widget::matches(help, search_)) return false;
        if (!title_.empty()) widget::heading(std::exchange(title_, {}));
        return true;
    }

    std::string_view search_;
    std::string_view title_;
};

void list_keys(const UiContext& ui, HelpList& list) {
    list.keys("Moving", ui.window.gestures);
    list.keys("Window", ui.window.keys);
    for (const Section& section : ui.simulation.sections()) list.keys(section.title, section.keys);
}

void list_commands(const UiContext& ui, HelpList& list) {
    for (const Section& section : ui.simulation.sections()) list.commands(section.title, section.commands);
    list.commands("Window", ui.window.commands);
}

void list_parameters(const UiContext& ui, HelpList& list) {
    for (const Section& section : ui.simulation.sections()) {
        list.begin(section.title);
        for (const Parameter& each : section.parameters) {
            list.entry(fmt::format("{} = {} {}", each.key(), each.text_of(each.initial), each.unit),
                       each.help);
        }
    }
}

}  // namespace

void HelpWindow::draw(const UiContext& ui) {
    constexpr std::array<std::string_view, 3> pages{"Keys", "Commands", "Parameters"};
    if (widget::begin_dialog("Help", ui.window.layout.dialog({640, 640}))) ui.run("show help off");
    for (int page = 0; page < static_cast<int>(pages.size()); ++page) {
        if (widget::button(pages[page], page == page_)) page_ = page;
        ImGui::SameLine();
    }
    widget::text_field("Search", search_, widget::free_width());

    ImGui::PushID(page_);
    ImGui::BeginChild("page");
    HelpList list(search_);
    constexpr std::array fillers{list_keys, list_commands, list_parameters};
    fillers[page_](ui, list);
    ImGui::EndChild();
    ImGui::PopID();
    ImGui::End();
}

}  // namespace diorama
