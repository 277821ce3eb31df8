// Names that would mean something to printf or to Dear ImGui are only text in the window.
#include "formats/image_file.h"
#include "formats/text_file.h"
#include "program/desktop.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

/// As labels of Dear ImGui's, and as formats too, these two would look the same.
constexpr std::array<std::string_view, 2> twin_names{"厨###%.0s", "厨###%.00s"};

class OddNames : public Desktop {
protected:
    using Places = std::map<std::string, glm::ivec4>;  ///< Left, top, right, bottom.

    /// `show` puts a name in the window. Each of `places` must then show which one it was.
    void expect_shown(const Places& places, const std::function<void(const std::string&)>& show) {
        std::vector<Image> pictures;
        for (const std::string_view name : twin_names) {
            const std::filesystem::path file = folder.path() / "window.png";
            start({"--mode", "none", "--screenshot", path_text(file)});
            show(std::string(name));
            const Outcome outcome = program().finish();
            ASSERT_EQ(outcome.status, 0) << outcome.errors;
            pictures.push_back(*read_image(file));
            std::filesystem::remove(folder.path() / "diorama" / "catalogue.json");
            std::filesystem::remove(folder.path() / "diorama" / "settings.json");
        }
        for (const auto& [what, box] : places)
            EXPECT_TRUE(differ_within(pictures[0], pictures[1], box)) << what;
        EXPECT_FALSE(differ_within(pictures[0], pictures[1], {0, 40, 316, 136})) << "nothing else changes";
    }

    static bool differ_within(const Image& a, const Image& b, glm::ivec4 box) {
        for (int y = box.y; y < box.w; ++y) {
            const auto row = [&](const Image& image) {
                return std::span(image.rgba).subspan(4 * (y * image.width + box.x), 4 * (box.z - box.x));
            };
            if (!std::ranges::equal(row(a), row(b))) return true;
        }
        return false;
    }
};

TEST_F(OddNames, ShowInTheSceneTabTheConsoleAndNotices) {
    expect_shown({{"tree", {0, 194, 316, 217}},
                  {"inspector", {0, 373, 316, 397}},
                  {"notice", {316, 270, 1024, 320}},
                  {"console", {328, 324, 1012, 530}}},
                 [&](const std::string& name) {
                     ask(fmt::format("box {} at=90,0,90 size=1,1,1", as_word(name)));
                     ask("highlight " + as_word(name));
                     ask("show console on");
                     ask("save " + as_word(path_text(folder.path() / path_from_text(name + ".json"))));
                 });
}

TEST_F(OddNames, ShowInTheRoomTabAndTheFileBrowser) {
    expect_shown({{"title", {12, 12, 140, 36}},
                  {"warning", {0, 490, 316, 530}},
                  {"folder", {470, 140, 980, 166}},
                  {"entries", {510, 170, 980, 400}}},
                 [&](const std::string& name) {
                     const auto file = folder.write(name + "/" + name + ".obj",
                                                    box_room_obj(8, 3, 8) + "mtllib gone.mtl\n");
                     ask("load " + as_word(path_text(file)));
                     ask("browse open");
                 });
}

TEST_F(OddNames, ShowInTheGallery) {
    expect_shown({{"tile", {0, 285, 110, 378}}}, [&](const std::string& name) {
        ask("add_items " + as_word(path_text(folder.write(name + " zz.obj", box_room_obj(1, 1, 1)))));
        ask("put_away");
        click_on(testing::MatchesRegex("Search [0-9]+ items"));
        type("zz");
        catch_up();
    });
}

TEST_F(OddNames, EachTakesItsOwnClick) {
    start({"--mode", "none"});
    const std::array<std::string, 2> names{"50% %s ##厨房 a###same", "50% %s ##厨房 b###same"};
    for (const std::string& name : names) ask(fmt::format("box {} at=9,0,9 size=1,1,1", as_word(name)));
    click_on("Scene");
    click_on("Filter by name");
    type("%s ##\n");
    for (const int row : {1, 0}) {
        click_on(names.at(row));
        wait_for("window", "selected", names.at(row));
    }

    // Even the label of the button beside it.
    ask("tuning save Forget");
    click_on("Settings");
    click_on("Tunings");
    click_on("Forget", 1);
    wait_for("tuning load Forget", "ok", false);
}

}  // namespace
}  // namespace diorama::test
