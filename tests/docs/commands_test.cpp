// Every command that README.md, a page under docs/ or the man page's examples (.EX) show is run against the
// built program, in a scratch folder with the files of named_files.cpp. reference.md is left out: it is
// generated.
//
// A code block is one of these, by its first line:
// - Fenced as `cpp`, `cmake` or `text`: not run.
// - A file, if it begins with `{`. It is loaded as its "format" says, and may give no warning.
// - Console lines, if it begins with a verb. They start afresh in the apartment with every mode off, and each
//   must succeed and not be refused. In a comment such as `# hit, point`, each lone word is a field of the
//   answer.
// - Else shell lines, one command a line. One that starts `diorama` or `scripts/run` must succeed. Pictures
//   are made small, an audit short, and a window ends with a screenshot. Any other line needs a row in
//   `not_rehearsed` below. After a line that begins with `$ ` comes all that it prints, errors too; there,
//   numbers may differ, and JSON may leave fields out.
//
// Inline code is run in the same way if it begins with a verb, names a script, or is several words of which
// the first is in small letters. A console command there has to work in one of a few prepared situations; a
// lone verb that needs arguments or a window is only a name. A parameter's key must exist. Fields are checked
// in a table that is headed "Command | Fields" or "Field of `COMMAND`".
//
// A pattern has brackets, `a|b`, `...`, a word in capitals or a `key=` with no value. It is not run, but its
// options and choices must exist.
#include <gmock/gmock.h>

#include "docs/rehearsal.h"

namespace diorama::test {
namespace {

const std::vector<NotRehearsed> not_rehearsed{
    {"scripts/(test-|fuzz)|sudo tests/install/fresh-debian", "",
     "It is a test itself, of a quarter of an hour or more"},
    {R"((\w+=1 )?scripts/(test|lint)\b)", ".ci/run"},
    {"cmake (--build )?--preset release", "scripts/test"},
    {"scripts/build$", "tests/install/fresh-debian"},
    {R"(scripts/build && cmake --install)", "tests/install/check"},
    {R"(cmake -S examples|cmake --build build-examples|cmake (-B|--build) build-lib|man diorama)",
     "tests/install/check"},
    {"cp -r examples/game my-game|cmake (-S|--build) my-game", "tests/install/check"},
    {"scripts/make-packages", "tests/install/check"},  // Its one step, cpack.
    {"diorama --headless --tour", "tests/window/tour_pictures_test.cpp"},
    {"(caption|glide|onscreen|handover|picture|film) ", "tests/window/tour_test.cpp"},
    {"diorama --tour$", "tests/docs/commands_test.cpp"},  // Once is enough: as the README's line.
    {"sudo apt install", "tests/install/fresh-debian"},
    {"cmake --preset dev", "", "It is a second whole build"},
    {"(xcode-select|brew) ", "", "It needs a Mac"},
    {"scripts/run --mode wind", "",
     "It needs the reader's edits; the mode's file is compiled with the tests"},
    {R"(scripts/bench|build/bench/|perf record)", "", "It takes minutes, and a quiet machine"},
    {"scripts/make-(assets|levels|pictures)", "", "It writes files that are committed"},
    {"operator new|illum 4", "", "It is no command"},
};

std::vector<std::string> pages_to_rehearse() {
    std::vector<std::string> files;
    for (const ManualPage& page : manual()) files.push_back(page.file);
    std::erase(files, "docs/reference.md");
    return files;
}

class ManualCommands : public testing::TestWithParam<std::string> {};

TEST_P(ManualCommands, WorkAsShown) {
    Rehearsal rehearsal(not_rehearsed);
    for (const std::string& fault :
         rehearsal.faults_of(*std::ranges::find(manual(), GetParam(), &ManualPage::file)))
        ADD_FAILURE() << fault;
    if (rehearsal.missed_window()) GTEST_SKIP() << "what needs a window was left out: there is no Xvfb";
}

/// A guide may have the same file name as a reference page, so its name begins with its folder.
std::string test_name_of(const testing::TestParamInfo<std::string>& page) {
    std::string name = std::filesystem::path(page.param).stem();
    std::ranges::replace(name, '-', '_');
    return page.param.starts_with("docs/guides/") ? "guides_" + name : name;
}

INSTANTIATE_TEST_SUITE_P(EveryPage, ManualCommands, testing::ValuesIn(pages_to_rehearse()), test_name_of);

TEST(ManualExceptions, EachIsShownAndNamesItsTestOrAReason) {
    std::vector<Excerpt> shown;
    for (const ManualPage& page : manual()) {
        shown.insert(shown.end(), page.spans.begin(), page.spans.end());
        for (const CodeBlock& block : page.blocks)
            shown.insert(shown.end(), block.lines.begin(), block.lines.end());
    }
    for (const NotRehearsed& row : not_rehearsed) {
        SCOPED_TRACE(row.pattern);
        EXPECT_TRUE(std::ranges::any_of(shown, [&](const Excerpt& each) { return row.matches(each.text); }));
        EXPECT_TRUE(row.run_by.empty() ? !row.why_none.empty() : exists(source_folder() / row.run_by));
    }
}

TEST(ManualRules, EachKindOfFaultIsFound) {
    const std::map<std::string, std::string> fault_by_page{
        {"    make install", "no test runs this"},
        {"Then `stpe 60`.", "no test runs this"},
        {"    step\n    stpe", "no command 'stpe'"},
        {"    step   # tick, tock", "no 'tock'"},
        {"    mode portals on\n    portal blue from=0,99,0 dir=0,1,0", "refused"},
        {"Then `state nobody`.", "nobody"},
        {"Then `turn left|round`.", "'round' is not in"},
        {"Set `follow.length`.", "no such parameter"},
        {"    diorama [FILE] [--fast]", "no option --fast"},
        {"    diorama --headless gone.obj", "status 1"},
        {"    echo stpe | diorama --headless --script -", "no command 'stpe'"},
        {"    $ echo step | diorama --headless --script -\n    {\"ok\":true,\"tock\":1}", "it prints"},
        {"| Command | Fields |\n| --- | --- |\n| `list` | `names`, `ages` |", "no 'ages'"},
        {"| Field of `list` | Is |\n| --- | --- |\n| `ages` | Years |", "no 'ages'"},
        {"```json\n{\"format\": \"diorama-scene\", \"version\": 1, \"things\": []}\n```", "things"}};
    for (const auto& [text, fault] : fault_by_page) {
        EXPECT_THAT(
            Rehearsal(not_rehearsed).faults_of(read_markdown("page.md", text)),
            testing::ElementsAre(testing::AllOf(testing::StartsWith("page.md:"), testing::HasSubstr(fault))));
    }
}

}  // namespace
}  // namespace diorama::test
