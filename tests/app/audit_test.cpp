// `diorama audit`, with the character counted in real pixels.
#include <gmock/gmock.h>

#include "formats/image_file.h"
#include "program/process.h"

namespace diorama::test {
namespace {

class AuditCommand : public testing::Test {
protected:
    ScratchFolder folder;
    std::string room = folder.write("room.obj", box_room_obj(5, 2.5F, 4));

    Outcome audit(const std::string& strategy, Words more = {}) const {
        more.insert(more.begin(),
                    {"audit", room, "--json", "--seconds", "5", "--set", "follow.occlusion=" + strategy});
        return run_diorama(more);
    }
};

TEST_F(AuditCommand, AutoKeepsItsDistanceAndTheCharacterInSight) {
    const Outcome outcome = audit("auto", {"--fail-below", "0.99"});
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
    const Json report = outcome.answers().at(0);
    EXPECT_NEAR(report["walkable_area"].get<double>(), 20, 0.4);
    EXPECT_EQ(report["frames"], 300);
    EXPECT_EQ(report["hero_visible"], 1);
    EXPECT_GT(report["median_boom"], 3.5);
    EXPECT_EQ(report["trouble"], Json::array());
    EXPECT_THAT(outcome.errors, testing::HasSubstr("100%"));
}

TEST_F(AuditCommand, AutoNeverLosesTheCharacterInTheApartment) {
    const Json report = run_diorama({"audit", "--json"}).answers().at(0);
    EXPECT_GT(report["walkable_area"], 200);
    EXPECT_EQ(report["visited"], 1);
    EXPECT_GE(report["hero_visible"], 0.99);
    EXPECT_LT(report["longest_hidden"], 0.15);
    EXPECT_EQ(report["stuck"], 0);

    const Json& storeys = report["storeys"];
    ASSERT_EQ(storeys.size(), 2U);
    EXPECT_NEAR(storeys[1]["floor_y"].get<double>(), 3.06, 0.01);
    EXPECT_GT(storeys[1]["walkable_area"], 25);
    EXPECT_NEAR(storeys[0]["walkable_area"].get<double>() + storeys[1]["walkable_area"].get<double>(),
                report["walkable_area"].get<double>(), 0.01);
}

TEST_F(AuditCommand, TheShareThatCountsAsVisibleIsAParameter) {
    const Json lenient = audit("fade", {"--set", "follow.visible_share=0.2"}).answers().at(0);
    EXPECT_GT(lenient["hero_visible"], audit("fade").answers().at(0)["hero_visible"]);
}

TEST_F(AuditCommand, PullKeepsTheLensClear) {
    const Json report = audit("pull").answers().at(0);
    EXPECT_EQ(report["lens_in_geometry"], 0);
    EXPECT_LT(report["median_boom"], 3.4);
}

TEST_F(AuditCommand, NoneFailsAndItsTroubleIsMappedAndCanBeVisited) {
    const std::string map = folder.path() / "map.png";
    const Outcome outcome = audit("none", {"--fail-below", "0.99", "--map", map});
    EXPECT_EQ(outcome.status, 1);
    const Json report = outcome.answers().at(0);
    EXPECT_LT(report["hero_visible"], 0.9);
    EXPECT_GT(report["lens_in_geometry"], 30);
    const Json& worst = report["trouble"].at(0);
    EXPECT_GE(worst["frames"], report["trouble"].back()["frames"]);

    const std::string script =
        fmt::format("move hero at={},{},{} rot={},0,0\ncoverage hero\n", worst["pos"][0].dump(),
                    worst["pos"][1].dump(), worst["pos"][2].dump(), worst["yaw"].dump());
    const Outcome visit = run_diorama({room, "--headless", "--mode", "follow", "--set",
                                       "follow.occlusion=none", "--size", "160x90", "--script", "-"},
                                      script);
    EXPECT_LT(visit.answers().at(1)["unoccluded"], 0.8);

    const auto image = read_image(map);
    ASSERT_TRUE(image);
    int red = 0;
    for (std::size_t i = 0; i < image->rgba.size(); i += 4)
        red += image->rgba[i] > 200 && image->rgba[i + 1] < 80 ? 1 : 0;
    EXPECT_GT(red, 200);
}

TEST_F(AuditCommand, TheSeedChoosesTheRoute) {
    const std::string first = audit("none", {"--seed", "4"}).output;
    EXPECT_EQ(audit("none", {"--seed", "4"}).output, first);
    EXPECT_NE(audit("none", {"--seed", "5"}).output, first);
}

TEST_F(AuditCommand, BadUsageEndsWithTwoAndABadFileWithOne) {
    for (const Words& words : {Words{"audit", "--seconds", "-1"},
                               {"audit", "--seconds", "nan"},
                               {"audit", "--seed", "1.5"},
                               {"audit", "--set", "follow.distanse=2"},
                               {"audit", "--mode", "follow"}}) {
        EXPECT_EQ(run_diorama(words).status, 2) << words.back();
    }
    EXPECT_EQ(run_diorama({"audit", room + ".missing"}).status, 1);
}

}  // namespace
}  // namespace diorama::test
