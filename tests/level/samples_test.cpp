// What each release has saved opens whole. Beside each sample lie the answers that its own release gave.
#include "level/level_sandbox.h"

namespace diorama::test {
namespace {

class Samples : public testing::TestWithParam<int>, public Sandbox {
protected:
    static std::filesystem::path sample(const std::string& name) {
        return source_folder() / "tests/level/samples" / name;
    }

    /// Each line is a command and the fields of its answer.
    void expect_answers() {
        const std::string text = read_bytes(sample("answers.jsonl"));
        int count = 0;
        for (std::string_view rest = text; !rest.empty(); ++count) {
            const Json line = Json::parse(take_line(rest));
            const Json answer = run("{}", line["ask"].get<std::string>());
            for (const auto& field : line["answer"].items())
                EXPECT_EQ(answer[field.key()], field.value()) << line["ask"] << " " << field.key();
        }
        EXPECT_GT(count, 10);
    }
};

TEST_P(Samples, AFurnishedSceneOpensWholeAndSurvivesARestartAndASave) {
    run("mode portals on\nmode placement on\nset physics.gravity 7");
    const Json loaded =
        run("load {}", as_word(path_text(sample(fmt::format("furnished-v{}.json", GetParam())))));
    EXPECT_EQ(loaded["warnings"], Json::array());
    EXPECT_EQ(run("get physics.gravity")["value"], GetParam() == 1 ? 7 : 5);
    expect_answers();
    run("step 30\nrestart");
    expect_answers();
    const ScratchFolder folder;
    run("step 30\nsave {0} as=level\nload {0}", as_word(path_text(folder.path() / "again.json")));
    expect_answers();
}

INSTANTIATE_TEST_SUITE_P(Versions, Samples, testing::Values(1, 2));

TEST(RecordingSamples, VersionTwoKeepsTheEditsThatABranchLeftBehind) {
    Sandbox sandbox;
    sandbox.run("replay {}\nseek\nredo",
                as_word(path_text(source_folder() / "tests/level/samples/branched-v2.jsonl")));
    EXPECT_EQ(sandbox.run("level")["done"], Json({"add floor", "add seat", "add crate"}));
    EXPECT_EQ(sandbox.run("get physics.gravity")["value"], 5);
}

}  // namespace
}  // namespace diorama::test
