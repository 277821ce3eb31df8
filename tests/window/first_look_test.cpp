// What a newcomer sees first: the welcome screen, and a panel that fits and stays still.
#include "app/window/application.h"
#include "program/desktop.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

TEST(Welcome, IsOfferedOnTheFirstStartOnly) {
    const ScratchFolder folder;
    for (const bool first : {true, false}) {
        Sandbox sandbox;
        Application app(sandbox.session, folder.path() / "diorama/settings.json");
        app.offer_welcome();
        EXPECT_EQ(app.state.welcome_open, first);
    }
}

class FirstLook : public Desktop {
protected:
    /// The areas of the visible controls, by name.
    std::map<std::string, std::vector<Json>> places() {
        catch_up();
        std::map<std::string, std::vector<Json>> found;
        const Json answer = ask("controls");
        for (const Json& control : answer["controls"]) found[control["name"]].push_back(control["area"]);
        return found;
    }
};

TEST_F(FirstLook, TheWelcomeScreenLeadsToANewRoomALevelAndAFile) {
    start({"--mode", "none"});
    const auto choose = [&](const char* label) {
        ask("show welcome on");
        click_on(label);
        wait_for("window", "welcome", false);
    };
    choose("Open a file…");
    wait_for("window", "browsing", true);
    ask("browse off");
    choose("Draw a new room");
    wait_for("window", "plan", true);
    EXPECT_EQ(ask("window")["tool"], "placement");
    choose("A cellar lit from the roof");
    wait_for("window", "document", "cellar.json");
    EXPECT_EQ(ask("window")["plan"], false);

    ask("show welcome on");
    keys({"p"});
    wait_for("window", "paused", true);
    EXPECT_EQ(ask("window")["welcome"], false);
}

TEST_F(FirstLook, NoControlMovesWhateverHappensInThePicture) {
    start({"--mode", "all"});
    ask("pause on");
    const std::vector<std::pair<std::string, std::vector<std::string>>> pages{
        {"Placement", {"pick stool", "place seat from=2,1,2 dir=0,-1,0", "put_away", "select seat", "undo"}},
        {"Follow",
         {"zone hall at=0,1,0 size=9,3,9 preset=overhead", "input move=0,1", "step 30", "sketch start",
          "sketch cancel", "unzone hall", "compare_cameras", "compare_cameras off"}},
        {"Portals", {"find_portals", "prop ball", "step 30", "portal close"}},
        {"Visibility", {"box crate at=0,1,-2 size=1,1,1", "find_portals", "step 2", "keep crate fit=total"}}};
    for (const auto& [page, events] : pages) {
        click_on(page);
        const std::map<std::string, std::vector<Json>> before = places();
        std::vector<std::string> lines = events;
        lines.insert(lines.end(), {"observer on", "observer off", "show timeline on", "show timeline off"});
        for (const std::string& line : lines) {
            ask(line);
            for (const auto& [name, areas] : places()) {
                const auto old = before.find(name);
                // The rows that list the room's parts are sorted by what the camera sees.
                if (old == before.end() || name.starts_with("room/")) continue;
                // More controls of one name may have come, or some may have gone.
                const bool grew = areas.size() >= old->second.size();
                EXPECT_THAT(grew ? areas : old->second, testing::IsSupersetOf(grew ? old->second : areas))
                    << page << ": " << name << " after " << line;
            }
        }
    }
}

TEST_F(FirstLook, AClickOnABarDoesNotReachTheGame) {
    start({"--mode", "portals"});
    ask("pause on");
    const Json hash = ask("hash");
    for (const int y : {2, 630}) click({picture_center.x, y});
    catch_up();
    EXPECT_EQ(ask("hash"), hash);
    EXPECT_EQ(ask("window")["notices"], Json::array());
    click(picture_center);
    wait_until("a portal", [&] { return ask("hash") != hash; });
}

TEST_F(FirstLook, LeavingAnExampleBringsBackTheRoomAndItsModes) {
    start({"--mode", "follow,visibility"});
    const Json before = ask("window");
    click_on("Wall");
    wait_for("window", "modes", Json::array({"visibility"}));
    click_on("Back to the room");
    wait_for("window", "document", before["document"]);
    for (const char* field : {"modes", "observer", "picture"})
        EXPECT_EQ(ask("window")[field], before[field]) << field;
}

TEST_F(FirstLook, ASecondSearchReplacesTheFirst) {
    start({"--mode", "placement"});
    ask("pause on");
    for (const std::string item : {"stool", "plant"}) {
        click_on(testing::MatchesRegex("Search [0-9]+ items"));
        type(item + "\n");
        catch_up();
        ask(fmt::format("place first_{} from={},1,0 dir=0,-1,0", item, item == "stool" ? -1 : 1));
    }
    const auto height = [&](const std::string& name) { return ask("state " + name)["bounds"]["max"][1]; };
    EXPECT_NE(height("first_plant"), height("first_stool"));
}

TEST_F(FirstLook, EscapeClosesAListAndTheNextClickCounts) {
    start({"--mode", "follow"});
    click_on("follow.occlusion");
    catch_up();
    keys({"Escape"});
    click_on("Pause");
    wait_for("window", "paused", true);
}

TEST_F(FirstLook, ReplaceAppearsWhereExportWas) {
    start({"--mode", "none"});
    ask("export " + as_word((folder.path() / "tuning.h").string()));
    ask("browse tuning");
    const glm::ivec2 place = place_of("Export");
    click(place);
    EXPECT_EQ(place_of("Replace"), place);
}

TEST_F(FirstLook, TheCamerasMainSlidersNeedNoScrolling) {
    start({"--mode", "all"});
    click_on("Follow");
    const std::map<std::string, std::vector<Json>> shown = places();
    EXPECT_LT(shown.at("Settings")[0][1].get<int>() + shown.at("Settings")[0][3].get<int>(), 640 / 4);
    for (const char* slider : {"follow.distance", "follow.height", "follow.fov"})
        EXPECT_TRUE(shown.contains(slider)) << slider;
}

}  // namespace
}  // namespace diorama::test
