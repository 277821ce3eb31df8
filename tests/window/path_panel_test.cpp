// Paths and the built-in levels, by mouse in the real window.
#include "program/desktop.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

using PathsOnDesktop = Desktop;

TEST_F(PathsOnDesktop, AFewClicksGiveABlockAPathAndTakeItAway) {
    const auto wait_for_stops = [&](std::size_t count) {
        wait_until("the stops to change", [&] { return ask("path lift")["stops"].size() == count; });
    };
    const auto scroll_to = [&](const char* button) {
        catch_up();
        point({280, 615});
        xdotool({"click", "--repeat", "20", "--delay", "1", "5"});
        catch_up();
        click_on(button);
    };
    start({"--mode", "none"});
    for (const char* line :
         {"box lift at=-2,0.1,0 size=1,0.2,1", "camera at=0,2,3 look=1,0,0", "highlight lift"})
        ask(line);
    scroll_to("Add stop above");
    wait_for_stops(2);
    scroll_to("Add stop at…");
    const Json picture = ask("window")["picture"];
    click({picture[0].get<int>() + picture[2].get<int>() / 2,
           picture[1].get<int>() + picture[3].get<int>() / 2});
    wait_for_stops(3);
    const Json stops = ask("path lift")["stops"];
    EXPECT_LT(glm::distance(vec3_of(stops[1]["pos"]), vec3(-2, 1.1, 0)), 1e-4F);
    EXPECT_LT(glm::distance(vec3_of(stops[2]["pos"]), vec3(1, 0.1, 0)), 0.03F);
    scroll_to("Remove stop");
    wait_for_stops(2);
    scroll_to("Loop");
    wait_for("path lift", "loop", true);
    scroll_to("Clear path");
    wait_for_stops(0);
}

TEST_F(PathsOnDesktop, ABuiltInLevelIsOneClickAway) {
    start({"--mode", "none"});
    click_on("Level");
    click_on("A tunnel that shrinks you");
    wait_for("window", "document", "tunnel.json");
    EXPECT_EQ(ask("window")["modes"], Json::array({"follow", "portals"}));
}

}  // namespace
}  // namespace diorama::test
