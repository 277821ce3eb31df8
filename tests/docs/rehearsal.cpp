#include "docs/rehearsal.h"

#include <regex>

#include <fmt/ranges.h>

namespace diorama::test {
namespace {

/// Stands in for the program in shell lines. Of two options the last counts, so a line's own are kept.
constexpr std::string_view small_and_short = R"(#!/bin/sh
case " $* " in
    " inspect "*) exec "$PROGRAM" "$@" ;;
    " audit "*) exec "$PROGRAM" "$@" --size 160x90 --seconds 1 ;;
    *" --headless "*) exec "$PROGRAM" "$@" --size 160x90 ;;
    *) exec "$PROGRAM" --script walk.txt --screenshot last.png "$@" --size 320x180 ;;
esac
)";

/// A command in running text is tried after each of these in turn, until it works.
const std::vector<std::string> preparations{
    "mode visibility on; mode placement on; choose crate_1; step",
    "pick stool; aim from=1.5,2,8 dir=0,-1,0",
    "place seat; put_away; select seat",
    "undo",
    "redo; inspect seat; resize 1.1",
    "inspector close; mode follow on; mode portals on; prop box; step 30; record begun.jsonl"};

bool has(const std::string& text, const char* pattern) {
    return std::regex_search(text, std::regex(pattern));
}

std::string without_comment(const std::string& line) {
    return std::regex_replace(line, std::regex(" +# .*"), "");
}

bool is_syntax(const std::string& line) {
    return has(without_comment(line), R"(\[|\.\.\.|\w\|\w| \| --|[ =,/][A-Z]+\b|=( |$))");
}

bool starts_diorama(const std::string& line) {
    return has(line, R"((^|\| )(diorama|scripts/run)( |$))");
}

/// The lone words in a comment that is a list.
std::vector<std::string> fields_in_comment(const std::string& line) {
    const std::size_t start = line.find(" # ");
    if (start == std::string::npos || line.find(',', start) == std::string::npos) return {};
    std::vector<std::string> words = pieces_of(line.substr(start + 3), ',');
    std::erase_if(words, [](const std::string& word) { return !has(word, R"(^\w+$)"); });
    return words;
}

std::string fault_in_answer(const Json& answer, const std::vector<std::string>& fields) {
    if (answer.contains("error")) return answer.at("error");
    const std::string text = answer.dump();
    for (const std::string& field : fields) {
        if (text.find('"' + field + "\":") == std::string::npos)
            return fmt::format("the answer has no '{}'", field);
    }
    return "";
}

/// Numbers may differ, and the real one may have more fields.
bool is_like(const Json& shown, const Json& real) {
    if (shown.is_number()) return real.is_number();
    if (!shown.is_structured() || shown.type() != real.type()) return shown == real;
    if (shown.is_array()) return std::equal(shown.begin(), shown.end(), real.begin(), real.end(), is_like);
    for (const auto& field : shown.items()) {
        if (!real.contains(field.key()) || !is_like(field.value(), real.at(field.key()))) return false;
    }
    return true;
}

bool is_printed_like(const std::string& shown, const std::string& real) {
    if (Json::accept(shown) && Json::accept(real)) return is_like(Json::parse(shown), Json::parse(real));
    const std::regex number("[0-9]+");
    return std::regex_replace(shown, number, "0") == std::regex_replace(real, number, "0");
}

}  // namespace

bool NotRehearsed::matches(const std::string& line) const {
    return std::regex_search(line, std::regex(pattern), std::regex_constants::match_continuous);
}

Rehearsal::Rehearsal(std::vector<NotRehearsed> exceptions) : exceptions_(std::move(exceptions)) {
    const auto write_program = [&](const char* name, std::string_view text) {
        permissions(folder_.write(name, text), std::filesystem::perms::owner_all);
    };
    write_program("build/diorama", small_and_short);
    write_program("scripts/run", read_bytes(source_folder() / "scripts/run"));
    write_program("scripts/build", "#!/bin/sh\n");
    folder_.write("walk.txt", "step 10\n");
}

std::vector<std::string> Rehearsal::faults_of(const ManualPage& page) {
    for (const CodeBlock& block : page.blocks) check_block(block);
    for (const Excerpt& span : page.spans) check_span(span);
    return std::exchange(faults_, {});
}

void Rehearsal::check_block(const CodeBlock& block) {
    const std::vector<Excerpt>& lines = block.lines;
    if (lines.empty() || has(block.language, "^(cpp|cmake|glsl|text)$")) return;
    if (lines.front().text.starts_with('{')) return check_sample(block);
    if (command_in(lines.front().text) != nullptr) {
        const bool in_window =
            std::ranges::any_of(lines, [&](const Excerpt& line) { return needs_window(line.text); });
        if (in_window && !open_display()) return;
        Process console = start_console(in_window);
        for (const Excerpt& line : lines) {
            if (line.text.starts_with('#')) continue;
            write_named_files(folder_, line.text);
            const Json answer = console.ask(line.text);
            note(line, fault_in_answer(answer, fields_in_comment(line.text)));
            if (has(answer.dump(), R"re("(placed|moved|valid)":false)re"))
                note(line, "it is refused: " + answer.dump());
        }
        return;
    }
    const auto has_prompt = [](const Excerpt& line) { return line.text.starts_with("$ "); };
    for (auto line = lines.begin(); line != lines.end();) {
        const bool prompted = has_prompt(*line);
        const auto next = prompted ? std::find_if(line + 1, lines.end(), has_prompt) : line + 1;
        check_shell({line->place, line->text.substr(prompted ? 2 : 0)}, {line + 1, next});
        line = next;
    }
}

void Rehearsal::check_sample(const CodeBlock& block) {
    std::string text;
    for (const Excerpt& line : block.lines) text += line.text + "\n";
    write_named_files(folder_, text);
    const std::filesystem::path file = folder_.write("sample", text);
    const Excerpt& top = block.lines.front();
    const auto is_a = [&](const std::string& kind) {
        return text.find("\"diorama-" + kind) != std::string::npos;
    };
    if (is_a("recording")) {
        // No hash that is printed holds for every build.
        const Outcome outcome = start("diorama --headless --replay sample").finish();
        if (!has(outcome.errors, "^[^\n]* differs[^\n]*\n$")) note(top, outcome.errors);
    } else if (is_a("scene")) {
        note(top, start("diorama sample --headless").finish().errors);
    } else if (is_a("catalogue")) {
        Process console = start_console(false);
        console.ask("mode placement on");
        note(top, fault_in_answer(console.ask("own_items open sample"), {}));
    } else if (is_a("settings")) {
        const auto settings = read_settings(file);
        if (!settings) return note(top, settings.error().message);
        auto sets = settings->tunings;
        sets[""] = settings->parameters;
        for (const auto& [name, values] : sets) {
            for (const auto& [key, value] : values)
                note(top, sandbox_.error_of(fmt::format("set {} {}", key, value)));
        }
    } else {
        note(top, "no test loads this kind of file");
    }
}

void Rehearsal::check_span(const Excerpt& span) {
    if (is_exception(span.text) || (!tried_.insert(span.text).second && span.fields.empty())) return;
    const Command* command = command_in(span.text);
    const bool lone = span.text.find(' ') == std::string::npos;
    if (command != nullptr && is_syntax(span.text)) {
        check_syntax(span, *command);
    } else if (command != nullptr) {
        const bool is_name =
            lone && span.fields.empty() &&
            (needs_window(span.text) || std::ranges::any_of(command->arguments, &Argument::required));
        if (!is_name) try_until_it_works(span);
    } else if (has(span.text, R"(^(scripts/[\w-]+|build/\S+_bench)$|^(\w+=\S+ )*[a-z][\w/-]* \S)")) {
        check_shell(span);
    } else {
        check_parameter(span);
    }
}

void Rehearsal::check_parameter(const Excerpt& span) {
    if (!has(span.text, R"(^\w+\.[\w.*]*$)") || has(span.text, R"(\.(h|cpp|md|json)$)")) return;
    const auto any_key = [&](const std::string& pattern) {
        return std::ranges::any_of(sandbox_.simulation.parameters().all(), [&](const Parameter& parameter) {
            return pattern.ends_with('.') ? parameter.key().starts_with(pattern) : parameter.key() == pattern;
        });
    };
    if (any_key(span.text.substr(0, span.text.find('.') + 1)) &&
        !any_key(span.text.substr(0, span.text.find('*'))))
        note(span, "there is no such parameter");
}

void Rehearsal::check_syntax(const Excerpt& pattern, const Command& command) {
    const auto words_of = [](const std::string& text) {
        return pieces_of(std::regex_replace(text, std::regex(R"([\[\]|]|=[^ \]]*)"), " "), ' ');
    };
    const std::vector<std::string> known = words_of(usage(command));
    for (const std::string& word : words_of(pattern.text)) {
        if (has(word, "^[a-z_]+$") && std::ranges::find(known, word) == known.end())
            note(pattern, fmt::format("'{}' is not in: {}", word, usage(command)));
    }
    if (!pattern.fields.empty()) note(pattern, "its fields can be checked only for a whole command");
}

void Rehearsal::check_shell(const Excerpt& line, std::span<const Excerpt> shown_output) {
    if (is_exception(line.text) || line.text.starts_with('#')) return;
    if (!starts_diorama(line.text) && !line.text.starts_with("[--"))
        return note(line, "no test runs this; see the rules in tests/docs/commands_test.cpp");
    if (is_syntax(line.text)) {
        const std::string help =
            start("diorama --help; diorama inspect --help; diorama audit --help").finish().output;
        for (const std::string& word :
             pieces_of(std::regex_replace(line.text, std::regex(R"([\[\]])"), " "), ' ')) {
            if (word.starts_with("--") && help.find(word + ' ') == std::string::npos)
                note(line, "there is no option " + word);
        }
        return;
    }
    if (!has(line.text, "--headless|diorama (inspect|audit)") && !open_display()) return;
    write_named_files(folder_, line.text);
    const Outcome outcome = start(line.text).finish();
    if (!shown_output.empty()) {
        const std::vector<std::string> printed = pieces_of(outcome.output + outcome.errors, '\n');
        if (!std::ranges::equal(shown_output, printed, is_printed_like, &Excerpt::text))
            note(line, fmt::format("it prints\n{}", fmt::join(printed, "\n")));
    } else if (outcome.status != 0 || outcome.output.find(R"("ok":false)") != std::string::npos) {
        note(line, fmt::format("status {}: {}{}", outcome.status, outcome.output, outcome.errors));
    } else if (!line.fields.empty()) {
        note(line, fault_in_answer(Json::parse(outcome.output), line.fields));
    }
}

void Rehearsal::try_until_it_works(const Excerpt& span) {
    const bool in_window = needs_window(span.text);
    if (in_window && !open_display()) return;
    write_named_files(folder_, span.text);
    Process console = start_console(in_window);
    std::string fault;
    for (const std::string& preparation : preparations) {
        for (const std::string& line : pieces_of(preparation, ';'))
            note({span.place, line}, fault_in_answer(console.ask(line), {}));
        fault = fault_in_answer(console.ask(span.text), span.fields);
        if (fault.empty()) return;
    }
    note(span, fault);
}

bool Rehearsal::is_exception(const std::string& line) const {
    return std::ranges::any_of(exceptions_, [&](const NotRehearsed& each) { return each.matches(line); });
}

const Command* Rehearsal::command_in(const std::string& line) const {
    const std::vector<const Command*> all = all_commands(sandbox_.simulation, tables_.state);
    const auto found =
        std::ranges::find(all, std::string_view(line).substr(0, line.find(' ')), &Command::verb);
    return found == all.end() ? nullptr : *found;
}

bool Rehearsal::needs_window(const std::string& line) const {
    return std::ranges::any_of(tables_.state.commands,
                               [wanted = command_in(line)](const Command& own) { return &own == wanted; });
}

bool Rehearsal::open_display() {
    if (server_ || missed_window_) return !missed_window_;
    try {
        server_.emplace(
            Words{"Xvfb", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"});
        display_ = ":" + server_->read_line();
    } catch (const std::system_error&) {
        missed_window_ = true;
    }
    return !missed_window_;
}

Process Rehearsal::start(const std::string& shell_line) const {
    return Process({"sh", "-c", "cd \"$0\" && PATH=$PWD/build:$PATH && " + shell_line, folder_.path()},
                   {{"PROGRAM", diorama_with({}).front()},
                    {"DISPLAY", display_},
                    {"WAYLAND_DISPLAY", ""},
                    {"XDG_CONFIG_HOME", folder_.path() / "config"}});
}

Process Rehearsal::start_console(bool in_window) const {
    return start(in_window ? "exec diorama --mode none --script -" : "exec diorama --headless --script -");
}

void Rehearsal::note(const Excerpt& where, const std::string& fault) {
    if (!fault.empty()) faults_.push_back(fmt::format("{}: {}: {}", where.place, where.text, fault));
}

}  // namespace diorama::test
