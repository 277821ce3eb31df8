#include "docs/manual.h"

#include <algorithm>
#include <regex>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "support/files.h"

namespace diorama::test {
namespace {

std::string without_margins(const std::string& text) {
    const std::size_t first = text.find_first_not_of(' ');
    return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

std::vector<Excerpt> numbered_lines(const std::string& file, const std::string& text) {
    std::vector<Excerpt> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);)
        lines.push_back({fmt::format("{}:{}", file, lines.size() + 1), line});
    return lines;
}

/// As GitHub makes it from a heading.
std::string anchor_of(const std::string& heading) {
    std::string anchor;
    for (const unsigned char letter : heading.substr(heading.find(' ') + 1)) {
        if (letter == ' ') anchor += '-';
        if (std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter > 127)
            anchor += static_cast<char>(std::tolower(letter));
    }
    return anchor;
}

std::vector<std::string> captures(const std::string& text, const std::regex& pattern) {
    return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1), std::sregex_token_iterator()};
}

std::vector<std::string> inline_code(const std::string& text) {
    static const std::regex key("<kbd>.*?</kbd>");
    static const std::regex bar(R"(\\\|)");
    static const std::regex code("`([^`]+)`");
    return captures(std::regex_replace(std::regex_replace(text, key, ""), bar, "|"), code);
}

/// Gives the fields in a table's row to the command that they belong to: the first code in the row, or in
/// the table's head.
void note_fields(const std::string& head, const std::string& row, Excerpt* of_head, Excerpt* of_row) {
    const std::vector<std::string> cells = pieces_of(row, '|');
    if (head.starts_with("| Command | Fields |") && of_row != nullptr && cells.size() > 1)
        of_row->fields = inline_code(cells[1]);
    if (head.starts_with("| Field of `") && of_head != nullptr) {
        for (const std::string& field : inline_code(cells[0])) of_head->fields.push_back(field);
    }
}

ManualPage read_man_page(const std::string& file) {
    ManualPage page{file};
    bool in_example = false;
    for (Excerpt& line : numbered_lines(file, read_bytes(source_folder() / file))) {
        line.text = std::regex_replace(line.text, std::regex(R"(\\-)"), "-");
        line.text = std::regex_replace(line.text, std::regex(R"(\\\(aq)"), "'");
        line.text = std::regex_replace(line.text, std::regex(R"(\\e)"), "\\");
        if (line.text == ".EX") page.blocks.emplace_back();
        if (line.text == ".EX" || line.text == ".EE") {
            in_example = line.text == ".EX";
        } else if (in_example) {
            page.blocks.back().lines.push_back(line);
        }
    }
    return page;
}

}  // namespace

std::vector<std::string> pieces_of(const std::string& text, char separator) {
    std::vector<std::string> pieces;
    std::istringstream stream(text);
    for (std::string piece; std::getline(stream, piece, separator);) pieces.push_back(without_margins(piece));
    std::erase(pieces, "");
    return pieces;
}

ManualPage read_markdown(const std::string& file, const std::string& text) {
    static const std::regex link(R"(\]\(([^)]+)\))");
    ManualPage page{file};
    bool fenced = false;
    bool indented = false;
    bool after_gap = true;
    std::string table_head;
    std::size_t head_span = 0;
    for (const Excerpt& line : numbered_lines(file, text)) {
        const std::string bare = without_margins(line.text);
        const bool may_begin_block = std::exchange(after_gap, bare.empty());
        if (bare.empty()) continue;
        if (bare.starts_with("```")) {
            fenced = !fenced;
            indented = false;
            if (fenced) page.blocks.push_back({bare.substr(3)});
            continue;
        }
        if (!fenced && !indented && may_begin_block && line.text.starts_with("    "))
            page.blocks.emplace_back();
        indented = !fenced && (indented || may_begin_block) && line.text.starts_with("    ");
        if (fenced || indented) {
            page.blocks.back().lines.push_back({line.place, bare});
            continue;
        }

        if (bare.starts_with('#')) page.anchors.insert(anchor_of(bare));
        for (const std::string& target : captures(bare, link)) page.links.push_back({line.place, target});
        const std::size_t row_span = page.spans.size();
        for (const std::string& code : inline_code(bare)) page.spans.push_back({line.place, code});
        if (!bare.starts_with('|')) continue;
        const auto span = [&](std::size_t i) { return i < page.spans.size() ? &page.spans[i] : nullptr; };
        if (may_begin_block) {
            table_head = bare;
            head_span = row_span;
        } else {
            note_fields(table_head, bare, span(head_span), span(row_span));
        }
    }
    return page;
}

const std::vector<ManualPage>& manual() {
    static const std::vector<ManualPage> pages = [] {
        std::set<std::string> files{"README.md"};
        for (const auto& entry : std::filesystem::recursive_directory_iterator(source_folder() / "docs")) {
            if (entry.path().extension() == ".md")
                files.insert(entry.path().lexically_relative(source_folder()).generic_string());
        }
        std::vector<ManualPage> all{read_man_page("packaging/diorama.1")};
        for (const std::string& file : files)
            all.push_back(read_markdown(file, read_bytes(source_folder() / file)));
        return all;
    }();
    return pages;
}

}  // namespace diorama::test
