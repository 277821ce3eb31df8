// `--record` and `--replay`, from one run of the executable to another.
#include <gmock/gmock.h>

#include "program/process.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

class Replay : public testing::Test {
protected:
    ScratchFolder folder;
    std::string room = folder.write("room.obj", box_room_obj(6, 3, 5));
    std::string file = folder.path() / "a walk.jsonl";
    const Words recording{room,     "--headless", "--mode",   "all", "--set",    "hero.walk_speed=2",
                          "--size", "300x400",    "--record", file,  "--script", "-"};
    const std::vector<std::string> walk{"box crate at=1,2,0 size=0.3,0.3,0.3 mass=1",
                                        "input move=0,1 look=40,0", "step 90", "hash"};

    Json record() const {
        Process run(diorama_with(recording));
        Json hash;
        for (const std::string& line : walk) hash = run.ask(line);
        EXPECT_EQ(run.finish().status, 0);
        return hash;
    }
};

TEST_F(Replay, NeedsNoOtherOptionAndPrintsNothing) {
    const Json hash = record();
    const Outcome silent = run_diorama({"--headless", "--replay", file});
    EXPECT_EQ(silent.status, 0);
    EXPECT_EQ(silent.output + silent.errors, "");
    EXPECT_EQ(run_diorama({"--headless", "--replay", file, "--script", "-"}, "hash\n").answers(),
              std::vector{hash});
}

TEST_F(Replay, SaysThatItKeepsItsOwnParameters) {
    const Json hash = record();
    const Outcome outcome = run_diorama(
        {"--headless", "--set", "physics.gravity=3", "--replay", file, "--script", "-"}, "hash\n");
    EXPECT_EQ(outcome.answers(), std::vector{hash});
    EXPECT_THAT(outcome.errors, HasSubstr("its own physics.gravity"));
}

TEST_F(Replay, LooksAsItIsToldTo) {
    ASSERT_EQ(run_diorama(recording, "step\nset render.exposure 3\nstep\n").status, 0);
    const Outcome outcome =
        run_diorama({"--headless", "--set", "render.exposure=0.5", "--replay", file, "--script", "-"},
                    "get render.exposure\n");
    EXPECT_EQ(outcome.answers().at(0)["value"], 0.5);
}

TEST_F(Replay, FailsWithTheLineAndTickThatDiffer) {
    record();
    std::string text = read_bytes(file);
    text.insert(text.find("{\"tick\":31,"), "{\"do\":\"move crate vel=0,1,0\"}\n");
    const auto line =
        std::count(text.begin(), text.begin() + static_cast<std::ptrdiff_t>(text.find("{\"tick\":31,")),
                   '\n') +
        1;
    const Outcome outcome = run_diorama(
        {"--headless", "--replay", folder.write("edited.jsonl", text), "--script", "-"}, "hash\n");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.output, "");
    EXPECT_THAT(outcome.errors, HasSubstr(fmt::format("edited.jsonl:{}: tick 31 is the first", line)));
}

TEST_F(Replay, PlaysWhatARunThatNeverEndedHasLeft) {
    Process run(diorama_with(recording));
    Json hash;
    for (const std::string& line : walk) hash = run.ask(line);
    run.freeze();
    const Outcome outcome = run_diorama({"--headless", "--replay", file, "--script", "-"}, "hash\n");
    run.resume();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.answers(), std::vector{hash});
    EXPECT_THAT(outcome.errors, HasSubstr("cut short, and ends at tick 90"));
}

TEST_F(Replay, CanBeRecordedOnIntoItsOwnFile) {
    record();
    const Outcome longer = run_diorama({"--headless", "--replay", file, "--record", file, "--script", "-"},
                                       "input jump=1\nstep 20\nhash\n");
    ASSERT_EQ(longer.status, 0) << longer.errors;
    const Outcome again = run_diorama({"--headless", "--replay", file, "--script", "-"}, "hash\n");
    EXPECT_EQ(again.answers(), std::vector{longer.answers().back()});
}

TEST_F(Replay, TakesFileForARoomThatHasMoved) {
    record();
    const std::filesystem::path moved = folder.path() / "moved.obj";
    std::filesystem::rename(room, moved);
    EXPECT_THAT(run_diorama({"--headless", "--replay", file}).errors, HasSubstr("room.obj is not there"));
    EXPECT_EQ(run_diorama({moved, "--headless", "--replay", file}).status, 0);
}

}  // namespace
}  // namespace diorama::test
