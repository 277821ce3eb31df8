// Runs what a page of the manual shows against the built program. commands_test.cpp has the rules.
#pragma once

#include "app/window/application.h"
#include "docs/manual.h"
#include "program/process.h"
#include "support/sandbox.h"

namespace diorama::test {

/// What a page shows but this suite does not run.
struct NotRehearsed {
    std::string pattern;  ///< A regular expression for the start of the line.
    std::string run_by;   ///< The test or script that does, if any.
    std::string why_none;

    bool matches(const std::string& line) const;
};

class Rehearsal {
public:
    explicit Rehearsal(std::vector<NotRehearsed> exceptions);

    /// Each as `FILE:LINE: text: cause`.
    std::vector<std::string> faults_of(const ManualPage& page);
    /// Something was left out, as it needs a window and there is no Xvfb.
    bool missed_window() const { return missed_window_; }

private:
    void check_block(const CodeBlock& block);
    void check_sample(const CodeBlock& block);
    void check_span(const Excerpt& span);
    void check_parameter(const Excerpt& span);
    void check_syntax(const Excerpt& pattern, const Command& command);
    void check_shell(const Excerpt& line, std::span<const Excerpt> shown_output = {});
    void try_until_it_works(const Excerpt& span);

    bool is_exception(const std::string& line) const;
    const Command* command_in(const std::string& line) const;
    bool needs_window(const std::string& line) const;
    /// False where none can be had.
    bool open_display();
    Process start(const std::string& shell_line) const;
    Process start_console(bool in_window) const;
    void note(const Excerpt& where, const std::string& fault);

    std::vector<NotRehearsed> exceptions_;
    Sandbox sandbox_;
    Application tables_{sandbox_.session, {}};
    ScratchFolder folder_;
    std::optional<Process> server_;
    std::string display_;
    bool missed_window_ = false;
    std::set<std::string> tried_;
    std::vector<std::string> faults_;
};

/// Makes the files in `folder` that this text names and the manual takes for granted.
void write_named_files(const ScratchFolder& folder, const std::string& text);

}  // namespace diorama::test
