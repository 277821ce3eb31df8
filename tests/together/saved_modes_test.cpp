// What the modes read from a scene file.
#include <gmock/gmock.h>

#include "formats/text_file.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

class SavedModes : public testing::Test, public Sandbox {
protected:
    /// A scene with one box, `a`.
    std::string error_in(std::string_view mode, std::string_view saved) {
        Json scene = Json::parse(R"({"format": "diorama-scene", "version": 1,
            "objects": [{"name": "a", "kind": "box", "at": [90, 0, 0], "size": [1, 1, 1]}]})");
        scene["modes"][std::string(mode)] = Json::parse(saved);
        return error_of("load " + as_word(path_text(folder_.write("scene.json", scene.dump()))));
    }

private:
    ScratchFolder folder_;
};

std::string zones_named(const std::vector<std::string>& names, float size = 1) {
    Json saved;
    for (const std::string& name : names)
        saved["zones"].push_back(
            {{"name", name}, {"at", {0, 0, 0}}, {"size", {size, 1, 1}}, {"preset", "classic"}});
    return saved.dump();
}

TEST_F(SavedModes, AFaultIsRefusedWithItsCauseAndChangesNothing) {
    std::vector<std::string> many(1001);
    for (std::size_t i = 0; i < many.size(); ++i) many[i] = std::to_string(i);
    const std::vector<std::array<std::string, 3>> faults{
        {"follow", zones_named({""}), "zones[0]: a zone needs a name"},
        {"follow", zones_named({"a", "a"}), "zones[1]: there is already a zone named 'a'"},
        {"follow", zones_named({"a"}, 0), "zones[0].size[0]: 0 is outside"},
        {"follow", zones_named(many), "at most 1000 zones"},
        {"follow", R"({"zoens": []})", "did you mean 'zones'"},
        {"placement", R"({"frame_yaw": 400})", "frame_yaw: 400 is outside"},
        {"placement", R"({"frame_yew": 40})", "did you mean 'frame_yaw'"},
        {"portals", R"({"blue": {"widht": 1}})", "did you mean 'width'"},
        {"portals", R"({"blue": {"rot": [0, 0, 0, 1], "width": 0, "height": 2}})",
         "blue.width: 0 is outside"},
        {"visibility", R"({"crowd": 1000001})", "crowd: 1000001 is outside"},
        {"visibility", Json{{"note", std::string(4097, 'a')}}.dump(), "note: can have at most 4096 bytes"}};
    const Json before = run("mode follow on\nbox old at=0,0,5 size=1,1,1\nhash");
    for (const auto& [mode, saved, cause] : faults)
        EXPECT_THAT(error_in(mode, saved), testing::HasSubstr(cause));
    EXPECT_EQ(run("hash"), before);
}

TEST_F(SavedModes, AnArrowThatIsListedOftenIsDrawnOnce) {
    run("mode visibility on");
    ASSERT_EQ(error_in("visibility", R"({"arrows": ["a"]})"), "");
    const std::size_t lines = simulation.frame({}).lines.size();
    ASSERT_GT(lines, 0U);
    ASSERT_EQ(error_in("visibility", R"({"arrows": ["a", "a", "a"]})"), "");
    EXPECT_EQ(simulation.frame({}).lines.size(), lines);
}

}  // namespace
}  // namespace diorama::test
