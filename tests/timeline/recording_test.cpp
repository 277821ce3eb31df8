#include <gmock/gmock.h>

#include "formats/image_file.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;
namespace fs = std::filesystem;

std::string cell_of_height(float floor) {
    return fmt::format(
        "v -3 {0} -3\nv 3 {0} -3\nv 3 {0} 3\nv -3 {0} 3\nv -3 3 -3\nv 3 3 -3\nv 3 3 3\nv -3 3 3\n"
        "f 1 2 3 4\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n",
        floor);
}

class RecordingFile : public testing::Test, public Sandbox {
protected:
    void record_a_drop() {
        run("load {} unit=m up=y\nrecord {}", as_word(room.string()), as_word(file.string()));
        run("box \"würfel\" at=2.6,2,2.6 size=0.2,0.2,0.2 mass=1\nstep 10\nset physics.gravity 20\nstep 50");
    }

    /// What goes wrong in reading or playing it; empty if nothing does.
    std::string fault_in(const fs::path& recording) {
        const std::string error = other.error_of("replay " + as_word(recording.string()));
        const Json differs = error.empty() ? other.run("seek")["differs"] : Json(error);
        return differs.is_null() ? "" : differs.get<std::string>();
    }

    std::string fault_after_replacing(std::string_view old_text, std::string_view new_text) {
        std::string text = read_bytes(file);
        return fault_in(
            folder.write("edited.jsonl", text.replace(text.find(old_text), old_text.size(), new_text)));
    }

    ScratchFolder folder;
    fs::path room = folder.write("rooms/cell.obj", cell_of_height(0));
    fs::path file = folder.path() / "run.jsonl";
    Sandbox other;
};

TEST_F(RecordingFile, HoldsModesAndParametersAndWhatCameBeforeItWasStarted) {
    run("mode follow on\nset hero.walk_speed 3\nset render.exposure 2\nstep 5");
    record_a_drop();
    run("record off");
    other.run("mode portals on\nset physics.substeps 1\nbox stray at=0,0,0 size=1,1,1\nstep 3");
    EXPECT_EQ(fault_in(file), "");
    EXPECT_EQ(other.run("hash"), run("hash"));
    EXPECT_EQ(other.state("würfel"), state("würfel"));
    EXPECT_EQ(other.run("get render.exposure")["value"], 2);
    EXPECT_FALSE(other.session.timeline().was_cut_short());
}

TEST_F(RecordingFile, NamesTheFirstTickThatDiffers) {
    record_a_drop();
    run("record off");
    EXPECT_THAT(fault_after_replacing("gravity 20", "gravity 21"),
                HasSubstr("edited.jsonl:16: tick 11 is the first"));
}

TEST_F(RecordingFile, DiffersWhenAChangeInItsRoomFirstMatters) {
    run("load {} unit=m up=y\nspawn at=0,0,0 yaw=0\ncamera at=0,1,0 look=0,1,-1", as_word(room.string()));
    run("record {}\nbox crate at=2.6,2,2.6 size=0.2,0.2,0.2 mass=1", as_word(file.string()));
    while (position("crate").y > 1.1F) run("step");
    const std::int64_t reaches_the_shelf = simulation.stage().tick;
    run("step 30\nrecord off");
    folder.write("rooms/cell.obj", cell_of_height(0) + "v 2.9 1 2.9\nv 2.2 1 2.7\nv 2.7 1 2.2\nf -1 -2 -3\n");
    EXPECT_THAT(fault_in(file), HasSubstr(fmt::format("tick {} is the first", reaches_the_shelf)));
}

TEST_F(RecordingFile, CutShortAnywhereItPlaysToItsLastWholeTick) {
    record_a_drop();
    const std::string text = read_bytes(file);  // as a crash would leave it: it has not been closed
    const std::size_t first_change = text.find("{\"do\"");
    for (std::size_t size = first_change; size <= text.size(); size += size < first_change + 120 ? 1 : 37) {
        const std::string piece = text.substr(0, size);
        ASSERT_EQ(fault_in(folder.write("cut.jsonl", piece + std::string(size % 3, '\0'))), "") << size;
        const std::size_t last = piece.rfind("{\"tick\":", piece.rfind('\n'));
        const int ticks = last == std::string::npos ? 0 : std::stoi(piece.substr(last + 8));
        // One more, where only the line's end is missing.
        EXPECT_THAT(other.session.timeline().now() - ticks, testing::AnyOf(0, piece.back() == '}' ? 1 : 0));
        EXPECT_TRUE(other.session.timeline().was_cut_short());
    }
    EXPECT_EQ(fault_in(file), "");
    EXPECT_EQ(other.run("hash"), run("hash"));
}

TEST_F(RecordingFile, NeedsNoSceneModelOrCatalogueFileAndWritesToNone) {
    const fs::path kit = folder.path() / "kit";
    for (const std::string name : {"wedge", "ramp"}) {
        folder.write("kit/models/" + name + ".obj",
                     "mtllib paint.mtl\nusemtl paint\nv 0 0 0\nv 0.5 0 0\nv 0 0 0.7\nv 0 0.3 0\n"
                     "vt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n");
    }
    folder.write("kit/models/paint.mtl", "newmtl paint\nKd 0.2 0.4 0.6\nmap_Kd dots.png\n");
    const Image dots{2, 1, {255, 0, 0, 255, 0, 0, 255, 128}};
    ASSERT_TRUE(write_png(kit / "models/dots.png", dots));
    const auto in_kit = [&](std::string_view name) { return as_word((kit / name).string()); };
    run("load {} unit=m up=y\nmode placement on\nrecord {}", as_word(room.string()), as_word(file.string()));
    run("pick {}\nplace first from=1,2,1 dir=0,-1,0\nsave {}", in_kit("models/wedge.obj"),
        in_kit("scene.json"));
    run("load {}\nown_items open {}\nimport {}", in_kit("scene.json"), in_kit("own.json"), in_kit("models"));
    run("pick ramp\nplace second from=-1,2,1 dir=0,-1,0\nput_away\ninspect second\nface top "
        "by=0.2\ninspector close");
    run("flag second loose on\nmove second vel=2,2,0\nstep 60\nrecord off");

    fs::remove_all(kit);
    ASSERT_EQ(fault_in(file), "");
    EXPECT_EQ(other.state("first"), state("first"));
    EXPECT_EQ(other.state("second"), state("second"));
    const Model& model = *other.world().find("first")->model;
    EXPECT_EQ(model.uvs, world().find("first")->model->uvs);
    EXPECT_EQ(model.materials.front().texture->image.pixels()->rgba, dots.rgba);
    other.run("inspect second\nface top by=0.1");
    EXPECT_FALSE(fs::exists(kit));
}

TEST_F(RecordingFile, FindsItsRoomAfterEitherHasMoved) {
    record_a_drop();
    run("record off");
    const fs::path moved = folder.write("far/away/run.jsonl", read_bytes(file));
    EXPECT_EQ(fault_in(moved), "");
    fs::rename(room, folder.path() / "renamed.obj");
    EXPECT_THAT(fault_in(moved), HasSubstr("run.jsonl:3: its room"));
    EXPECT_TRUE(other.session.timeline().open(moved, folder.path() / "renamed.obj"));
    fs::rename(folder.path() / "renamed.obj", folder.path() / "far/away/cell.obj");
    EXPECT_EQ(fault_in(moved), "");
}

TEST_F(RecordingFile, FollowsTheTimelineWhereThatBranches) {
    record_a_drop();
    run("seek 20\nset physics.gravity 5\nstep 10\nseek 25\nmove \"würfel\" vel=1,1,1\nstep 5");
    EXPECT_EQ(fault_in(file), "");
    EXPECT_EQ(other.run("timeline")["length"], 30);
    EXPECT_EQ(other.run("hash"), run("hash"));
}

TEST_F(RecordingFile, IsNotSpoiltByGoingBackToARoomThatIsGoneOrChanged) {
    record_a_drop();
    // Of one size and one time, as two rooms from an archive may be.
    const fs::path twin = folder.write("b.obj", cell_of_height(1));
    fs::last_write_time(twin, fs::last_write_time(room));
    const Json hash = run("load {} unit=m up=y\nstep 30\nhash", as_word(twin.string()));
    fs::rename(room, folder.path() / "away.obj");
    EXPECT_THAT(error_of("seek 10"), HasSubstr("cell.obj is no longer there"));
    EXPECT_EQ(run("hash"), hash);
    fs::rename(folder.path() / "away.obj", room);
    EXPECT_EQ(run("seek 10\nseek\nhash"), hash);

    folder.write("rooms/cell.obj", cell_of_height(0.5F));
    EXPECT_THAT(error_of("seek 10"), HasSubstr("cell.obj has changed"));
    EXPECT_THAT(run("record off\nseek 10")["differs"].dump(), HasSubstr("since cell.obj has changed"));
}

TEST_F(RecordingFile, ReadsAsAnEditorSavesIt) {
    record_a_drop();
    run("record off");
    std::string text = "\xEF\xBB\xBF";
    for (const char letter : read_bytes(file)) text += letter == '\n' ? " \r\n\r\n" : std::string(1, letter);
    EXPECT_EQ(fault_in(folder.write("edited.jsonl", text.substr(0, text.size() - 5))), "");
    EXPECT_EQ(other.run("hash"), run("hash"));
    EXPECT_FALSE(other.session.timeline().was_cut_short());
}

TEST_F(RecordingFile, ADamagedOneIsRefusedWithItsLineAndChangesNothing) {
    record_a_drop();
    run("record off");
    const Json hash = other.run("box mine at=0,0,0 size=1,1,1\nhash");
    EXPECT_THAT(fault_after_replacing("\"version\":2", "\"version\":3"),
                HasSubstr(":1: version: 3 needs a newer"));
    EXPECT_THAT(fault_after_replacing("\"tick\":3,", "\"tick\":4,"), HasSubstr(":7: tick: must be 3"));
    EXPECT_THAT(fault_after_replacing("\"tick\":3,", "\"tick\":3"), HasSubstr(":7: not valid JSON"));
    EXPECT_THAT(fault_after_replacing("{\"do\"", "{\"did\""), HasSubstr(":4: this line is neither"));
    EXPECT_THAT(fault_in(room), HasSubstr("is not a diorama-recording file"));
    EXPECT_THAT(fault_in(folder.write("empty.jsonl", "")), HasSubstr("is empty"));
    EXPECT_THAT(other.error_of("load " + as_word(file.string())), HasSubstr("this is a recording"));
    EXPECT_EQ(other.run("hash"), hash);
}

TEST_F(RecordingFile, CannotHoldACommandThatWritesOrTravels) {
    record_a_drop();
    run("record off");
    const std::string victim = (folder.path() / "victim.json").generic_string();
    for (const std::string& line : {"save " + victim, "record " + victim, "own_items save " + victim,
                                    std::string("seek 0"), std::string("step 9")}) {
        EXPECT_THAT(fault_after_replacing("set physics.gravity 20", line),
                    HasSubstr(":15: after tick 10: " + line));
    }
    EXPECT_FALSE(fs::exists(victim));
}

TEST_F(RecordingFile, IsNotWrittenOverAnotherKindOfFileNorTheReverse) {
    record_a_drop();
    EXPECT_THAT(error_of("replay " + as_word(file.string())), HasSubstr("is being recorded"));
    run("record off");
    EXPECT_THAT(error_of("record " + as_word(room.string())), HasSubstr("made from this file"));
    EXPECT_THAT(error_of("save " + as_word(file.string())), HasSubstr("over a recording"));
    EXPECT_THAT(error_of("record " + as_word(folder.write("notes.txt", "mine").string())),
                HasSubstr("no recording"));
    EXPECT_NE(error_of("record " + as_word((folder.path() / "no/such/folder.jsonl").string())), "");
    EXPECT_EQ(run("timeline")["recording"], nullptr);
}

TEST_F(RecordingFile, TheSampleOfVersionOnePlays) {
    EXPECT_EQ(fault_in(source_folder() / "tests/sim/samples/recording-v1.jsonl"), "");
    EXPECT_EQ(other.run("timeline")["now"], 12);
    EXPECT_TRUE(close_to(other.position("wedge_1"), {1, 0, 1}, 1e-4F));
    // A free fall of 0.2 s under a gravity of 5.
    EXPECT_TRUE(close_to(other.velocity("ball"), {0, -1, 0}, 1e-4F));
}

TEST_F(RecordingFile, MatchesInOtherPeoplesRooms) {
    SKIP_WITHOUT_SHARED_FOLDER();
    for (const Json& entry : Json::parse(read_bytes(shared_folder() / "rooms/index.json"))) {
        Sandbox walk;
        walk.load(shared_folder() / "rooms" / entry["file"].get<std::string>());
        walk.run("record {}\nmode follow on\nmode portals on\nprop ball\nthrow", as_word(file.string()));
        walk.error_of("find_portals");
        walk.run("input move=0.3,1 jump=1\nstep 120\nrecord off");
        EXPECT_EQ(fault_in(file), "") << entry["file"];
    }
}

}  // namespace
}  // namespace diorama::test
