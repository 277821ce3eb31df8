// Work that is done piece by piece: a slow command in the window, and a file that is streamed.
#include "app/window/application.h"
#include "formats/text_file.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

TEST(SlowWork, RoutesInTheWindowShowsItsProgressAndCanBeCancelled) {
    Sandbox box;
    box.build_room({90, 3, 90});
    box.run("mode placement on\npick stool\nplace from=4,2,3 dir=0,-1,0");
    Application app(box.session, {});
    const auto has_answered = [&] {
        return std::ranges::any_of(app.state.log,
                                   [](const Report::Line& line) { return line.text.starts_with("cut_off"); });
    };
    app.run({"routes", true});
    ASSERT_TRUE(app.state.preparing);
    const std::string stage = app.state.preparing->stage;
    app.update(0.1);
    ASSERT_TRUE(app.state.preparing);
    EXPECT_NE(app.state.preparing->stage, stage);
    app.run({"cancel"});
    app.update(0.2);
    EXPECT_FALSE(app.state.preparing);
    EXPECT_FALSE(has_answered());

    // The level may change meanwhile.
    app.run({"routes", true});
    ASSERT_TRUE(app.state.preparing);
    app.run({"box island at=0,5,0 size=12,0.2,12"});
    app.run({"spawn at=0,5.1,0"});
    while (app.state.preparing) app.update(0.3);
    EXPECT_TRUE(has_answered());
}

TEST(SlowWork, AStreamThatBreaksOffLeavesTheOldFiles) {
    const ScratchFolder folder;
    const std::filesystem::path first = folder.write("first", "old");
    const std::filesystem::path second = folder.write("second", "old");
    bool breaks = true;
    const auto stream = [&](const WriteAt& write) {
        write(4, "half");
        if (breaks) throw std::bad_alloc();
        write(0, "new ");
    };
    const std::array files{FileContent{first, "new"}, FileContent{second, {}, stream}};
    EXPECT_THROW((void)write_files(files), std::bad_alloc);
    EXPECT_EQ(read_bytes(first) + read_bytes(second), "oldold");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
    breaks = false;
    EXPECT_TRUE(write_files(files));
    EXPECT_EQ(read_bytes(second), "new half");
}

}  // namespace
}  // namespace diorama::test
