// Files as editors and shells save them, in folders of any name; and names that look like something else.
#include <gmock/gmock.h>

#include "app/window/saved_settings.h"
#include "formats/model_file.h"
#include "formats/text_file.h"
#include "program/process.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

/// Of text with no letter past U+FFFF.
std::string as_utf16(std::string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : std::filesystem::path(std::u8string(text.begin(), text.end())).u16string()) {
        bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
    }
    return bytes;
}

std::string with_line_ends(std::string_view text, std::string_view end) {
    std::string changed;
    while (!text.empty()) changed.append(take_line(text)).append(end);
    return changed;
}

std::map<std::string, std::string> as_people_save(const std::string& text) {
    const std::string bom = "\xEF\xBB\xBF";
    const std::string crlf = with_line_ends(text, "\r\n");
    return {{"BOM", bom + text},
            {"CRLF", crlf},
            {"CR", with_line_ends(text, "\r")},
            {"UTF-16", as_utf16(bom + crlf, false)},
            {"UTF-16, big end first", as_utf16(bom + text, true)},
            {"UTF-16 with no BOM", as_utf16(text, false)},
            {"UTF-16 with no BOM, after a blank line", as_utf16('\n' + text, false)},
            {"blank lines", std::string(300, '\n') + with_line_ends(text, "\n \t\n\n")},
            {"no last newline", text.substr(0, text.size() - 1)}};
}

class SavedText : public testing::Test {
protected:
    ScratchFolder scratch;
    const std::filesystem::path folder = "my rooms/Küche 厨房 комната مطبخ 🪑";
    const std::string name = "50% %s ##厨房 {0}";
    const std::string room = scratch.write(folder / "room.obj", box_room_obj(4, 2.5F, 3));

    static std::string sample(const char* file) {
        return read_bytes(source_folder() / "tests/sim/samples" / file);
    }

    /// `result_of` is given each spelling of the text as a file.
    void expect_the_same(const std::string& text, const std::function<Json(const std::string&)>& result_of) {
        const Json clean = result_of(scratch.write(folder / "clean.json", text));
        for (const auto& [way, bytes] : as_people_save(text))
            EXPECT_EQ(result_of(scratch.write(folder / "a ü 文.json", bytes)), clean) << way;
    }
};

TEST_F(SavedText, AScriptReadsTheSameFromAFileAndFromStandardInput) {
    const std::string script =
        fmt::format("box {0} at=0,1,0 size=1,1,1 mass=1\nstep 2\nlist\nstate {0}\n", as_word(name));
    expect_the_same(script, [&](const std::string& file) {
        const Outcome outcome = run_diorama({room, "--headless", "--script", file});
        EXPECT_EQ(run_diorama({room, "--headless", "--script", "-"}, read_bytes(file)).output,
                  outcome.output);
        EXPECT_THAT(outcome.answers().at(2)["names"], testing::Contains(name));
        return outcome.answers();
    });
}

TEST_F(SavedText, ASceneReadsTheSame) {
    scratch.write(folder / "room.obj", sample("room.obj"));
    expect_the_same(sample("scene-v1.json"),
                    [](const std::string& file) { return Sandbox().run("load {}\nhash", as_word(file)); });
}

TEST_F(SavedText, ARecordingReadsTheSame) {
    expect_the_same(sample("recording-v1.jsonl"), [](const std::string& file) {
        return Sandbox().run("replay {}\nseek\nhash", as_word(file));
    });
}

TEST_F(SavedText, TheSampleOfACatalogueOfVersionOneReadsWholeAndTheSame) {
    scratch.write(folder / "item.obj", box_room_obj(0.5F, 0.5F, 0.5F));
    expect_the_same(sample("catalogue-v1.json"), [](const std::string& file) {
        Sandbox sandbox;
        sandbox.build_room({6, 3, 6});
        sandbox.run("mode placement on\nown_items open {}", as_word(file));
        const auto size_of = [&](const char* item) {
            const Json bounds = sandbox.run("pick {}\naim from=0,2,0 dir=0,-1,0", item)["bounds"];
            return vec3_of(bounds["max"]) - vec3_of(bounds["min"]);
        };
        EXPECT_NEAR(size_of("wedge").y, 1, 1e-4);
        EXPECT_NEAR(size_of("pair").x, 2.6, 0.2);
        EXPECT_NEAR(size_of("stool").y, 1.5 * 0.62, 0.04);
        return sandbox.run("pick wedge\ninspect\ninspected")["boxes"];
    });
}

TEST_F(SavedText, TheSampleOfSettingsOfVersionOneReadsWholeAndTheSame) {
    const SavedSettings expected{
        {"rooms/loft.obj", "厨房.json"},
        {{"follow.distance", "2.5"}, {"render.shadows", "off"}, {"place.turn_step", "45"}},
        {{"moon", {{"physics.gravity", "1.62"}}}, {"50% %s ##", {}}}};
    for (const auto& [way, bytes] : as_people_save(sample("settings-v1.json"))) {
        const auto settings = read_settings(scratch.write(folder / "settings.json", bytes));
        EXPECT_TRUE(settings && *settings == expected) << way;
    }
}

TEST_F(SavedText, ANameStaysTextInScenesRecordingsAndExports) {
    const auto file = [&](const char* leaf) { return as_word(path_text(scratch.path() / folder / leaf)); };
    Sandbox first;
    first.run("record {}\nbox {} at=0,1,0 size=1,1,1\nsave {}\nexport {}\nrecord off", file("run.jsonl"),
              as_word(name), file("scene.json"), file("out.obj"));
    EXPECT_EQ(Sandbox().run("load {}\nlist", file("scene.json"))["names"], Json::array({name}));
    EXPECT_EQ(Sandbox().run("replay {}\nseek\nlist", file("run.jsonl"))["names"], Json::array({name}));
    EXPECT_THAT(first.error_of("state " + as_word(name + "!")), testing::HasSubstr(name + "!"));

    const auto exported = load_model(scratch.path() / folder / "out.obj", {});
    ASSERT_TRUE(exported);
    EXPECT_EQ(exported->model.parts.at(0).name, name);
}

TEST_F(SavedText, AFaultInJsonIsToldWithItsLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("camera": {"fov": NaN})", "NaN and infinity"},
        {R"("camera": {"fov": -Infinity})", "NaN and infinity"},
        {R"("camera": {"fov": nan})", "NaN and infinity"},
        {R"("camera": {"fov": info})", "invalid literal"},
        {R"("camera": {"fov": 1e999})", "overflow"},
        {R"("version": 1)", "\"version\" stands twice"},
        {R"("objects": [{"name": "", "kind": "group"}])", "objects[0].name: a name cannot be empty"},
        {R"("objects": [{"name": "hero", "kind": "group"}])", "is taken"},
        {R"("objects": [{"name": "a", "kind": "sphere", "radius": 0}])", "objects[0].radius: 0 is outside"},
        {R"("objects": [{"name": "a", "kind": "group", "radius": 1}])", "a group has no such field"},
        {R"("objects": [{"name": "room", "kind": "group"}], "room": {"file": "room.obj"})", "objects[0]: "},
        {R"("modes": {"placement": {"frame_yaw": 999}})", "modes.placement.frame_yaw: 999 is outside"}};
    scratch.write("room.obj", read_bytes(room));
    for (const auto& [field, cause] : cases) {
        const std::string file =
            scratch.write("bad.json", "{\"format\": \"diorama-scene\",\n\"version\": 1,\n" + field + "\n}");
        EXPECT_THAT(Sandbox().error_of("load " + as_word(file)),
                    testing::AllOf(testing::StartsWith(file + ":3: "), testing::HasSubstr(cause)));
    }
}

TEST_F(SavedText, AFaultInAZoneOrAnItemIsToldWithItsOwnLine) {
    const std::string scene = scratch.write("zones.json", R"({"format": "diorama-scene", "version": 1,
        "modes": {"follow": {"zones": [
            {"name": "a", "at": [0, 0, 0], "size": [1, 1, 1], "preset": "roomy"}]}}})");
    EXPECT_THAT(Sandbox().error_of("load " + as_word(scene)), testing::StartsWith(scene + ":3: "));

    for (const char* id : {"", "two\\nlines"}) {
        const std::string items = scratch.write(
            "items.json", fmt::format(R"({{"format": "diorama-catalogue", "version": 1, "items": [
                {{"id": "{}", "model": "a.obj"}}]}})",
                                      id));
        Sandbox sandbox;
        sandbox.run("mode placement on");
        EXPECT_THAT(sandbox.error_of("own_items open " + as_word(items)),
                    testing::StartsWith(items + ":2: items[0].id"));
    }
}

TEST_F(SavedText, AMisspeltModeInASceneIsWarnedOfOnce) {
    const std::string scene =
        scratch.write("a.json", R"({"format": "diorama-scene", "version": 1, "modes": {"folow": {}}})");
    Sandbox sandbox;
    EXPECT_EQ(sandbox.run("load {}", as_word(scene))["warnings"].size(), 1U);
    sandbox.run("reset");
    EXPECT_THAT(sandbox.simulation.scene().warnings, testing::ElementsAre(testing::HasSubstr("follow")));
}

}  // namespace
}  // namespace diorama::test
