// What a save leaves behind when it is killed, when the disk fills, and when a newer Diorama has been there.
#include <csignal>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "app/window/saved_settings.h"
#include "formats/text_file.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

struct Format {
    const char* name;
    const char* open;
    const char* save;
};

class Saving : public Sandbox, public testing::TestWithParam<Format> {
protected:
    ScratchFolder folder;
    std::filesystem::path file = folder.path() / "mine";

    Saving() { run("mode placement on\nbox a at=0,0,0 size=1,1,1"); }

    /// Each gives the error, if there is one. Settings have no command.
    std::string save() {
        if (*GetParam().save != '\0') return on_file(GetParam().save);
        const Status saved = change_settings(
            file, [](SavedSettings& now) { now.tunings[std::to_string(now.tunings.size())]; });
        return saved ? "" : saved.error().message;
    }
    std::string open() {
        if (*GetParam().open != '\0') return on_file(GetParam().open);
        const auto settings = read_settings(file);
        return settings ? "" : settings.error().message;
    }

    /// No file of this process can then grow past a few bytes; one that tries brings SIGXFSZ.
    static void leave_little_room() {
        const rlimit none{0, 0};
        const rlimit few{40, 40};
        setrlimit(RLIMIT_CORE, &none);
        setrlimit(RLIMIT_FSIZE, &few);
    }

private:
    std::string on_file(std::string_view verb) {
        std::string error = error_of(fmt::format("{} {}", verb, as_word(path_text(file))));
        run("record off");
        return error;
    }
};

TEST_P(Saving, AKillHalfWayLeavesTheOldFileWhole) {
    ASSERT_EQ(save(), "");
    const std::string old = read_bytes(file);
    EXPECT_EXIT((leave_little_room(), save()), testing::KilledBySignal(SIGXFSZ), "");
    EXPECT_EQ(read_bytes(file), old);
    EXPECT_EQ(open(), "");
}

TEST_P(Saving, AFullDiskIsToldOfAndLeavesOnlyTheOldFile) {
    ASSERT_EQ(save(), "");
    const std::string old = read_bytes(file);
    const auto save_on_full_disk = [&] {
        std::signal(SIGXFSZ, SIG_IGN);
        leave_little_room();
        std::_Exit(save().find("mine: cannot be written") != std::string::npos ? 0 : 1);
    };
    EXPECT_EXIT(save_on_full_disk(), testing::ExitedWithCode(0), "");
    EXPECT_EQ(read_bytes(file), old);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_P(Saving, AFileOfANewerVersionIsNeitherOpenedNorTouched) {
    const std::string newer =
        fmt::format("{{\"format\": \"diorama-{}\", \"holograms\": [1], \"version\": 9}}\n", GetParam().name);
    folder.write("mine", newer);
    EXPECT_THAT(open(), testing::HasSubstr("9 needs a newer Diorama"));
    EXPECT_THAT(save(), testing::HasSubstr("9 needs a newer Diorama"));
    EXPECT_EQ(read_bytes(file), newer);
}

INSTANTIATE_TEST_SUITE_P(EachFormat, Saving,
                         testing::Values(Format{"scene", "load", "save"},
                                         Format{"catalogue", "own_items open", "own_items save"},
                                         Format{"recording", "replay", "record"}, Format{"settings", "", ""}),
                         [](const auto& format) { return format.param.name; });

TEST(Settings, OneTuningTooManyIsRefusedAndTheRestStillOpen) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "settings.json";
    const auto fill_to = [&](int count) {
        return change_settings(file, [&](SavedSettings& now) {
            for (int i = 0; i < count; ++i) now.tunings[std::to_string(i)];
        });
    };
    ASSERT_TRUE(fill_to(1000));
    EXPECT_FALSE(fill_to(1001));
    EXPECT_EQ(read_settings(file)->tunings.size(), 1000U);
}

}  // namespace
}  // namespace diorama::test
