// README.md, every page under docs/ and the man page, taken apart into what can be checked.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace diorama::test {

struct Excerpt {
    std::string place;  ///< `FILE:LINE`
    std::string text;
    /// Those that a table gives for the answer, if this is the command that it is about.
    std::vector<std::string> fields;
};

struct CodeBlock {
    std::string language;  ///< Of its fence, if it has one.
    std::vector<Excerpt> lines;
};

struct ManualPage {
    std::string file;  ///< From the top of the checkout.
    std::vector<CodeBlock> blocks;
    std::vector<Excerpt> spans;  ///< Inline code.
    std::vector<Excerpt> links;  ///< Their targets.
    std::set<std::string> anchors;
};

ManualPage read_markdown(const std::string& file, const std::string& text);
/// Every page, the man page too.
const std::vector<ManualPage>& manual();

/// The pieces between the separators, without the spaces around them. Empty ones are left out.
std::vector<std::string> pieces_of(const std::string& text, char separator);

}  // namespace diorama::test
