// The tour: that it shows what it says, and that it takes nothing from whoever starts it.
#include "app/tour/tour.h"

#include <gmock/gmock.h>

#include "app/window/input/player_input.h"
#include "program/desktop.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

TourScript the_tour() {
    auto script = read_tour(tour_file(source_folder() / "assets"));
    if (!script) throw std::runtime_error(script.error().message);
    return std::move(*script);
}

/// What must be true at some tick while a caption with these words is shown.
using Claims = std::map<std::string, std::function<bool(Sandbox&)>>;

bool has_crossed(Sandbox& box, std::string_view name, int times) {
    return box.world().find(name) != nullptr && box.state(name)["teleports"] >= times;
}

bool is_tinted(Sandbox& box, std::string_view name, std::string_view color) {
    const vec3 wanted = (*box.simulation.parameters().find(color))->get();
    return std::ranges::any_of(box.simulation.frame({.overlays = true}).items, [&](const DrawItem& item) {
        return box.world().find(item.object) != nullptr &&
               box.world().is_within(item.object, box.world().find(name)->id) && item.tint.a > 0 &&
               vec3(item.tint) == wanted;
    });
}

Claims claims_of_visibility_and_follow() {
    const auto in_sight = [](Sandbox& box) { return box.run("sight")["in_sight"].get<float>(); };
    const auto blocked = [](Sandbox& box) { return box.run("sight")["hidden"] > 0.9; };
    return {
        {"in one room", [](Sandbox& box) { return box.simulation.frame({}).cutaway.has_value(); }},
        {"Blue is wholly",
         [](Sandbox& box) {
             return is_tinted(box, "room/sofa", "visibility.color_total") &&
                    is_tinted(box, "plank_1", "visibility.color_partial");
         }},
        {"left its frustum",
         [](Sandbox& box) { return is_tinted(box, "room/sofa", "visibility.color_off"); }},
        {"pushes the ball",
         [](Sandbox& box) {
             return box.position("beach_ball").x < -0.5F && box.run("visible beach_ball")["total"] == true;
         }},
        {"pushes things aside",
         [](Sandbox& box) { return glm::distance(box.position("crate_2"), vec3(-1.7, 0.2, -0.95)) > 0.2F; }},
        {"comes between", [=](Sandbox& box) { return blocked(box) && in_sight(box) < 0.05F; }},
        {"pull in", [=](Sandbox& box) { return box.run("sight")["boom"] < 2.5 && in_sight(box) > 0.7F; }},
        {"fade the wall", [](Sandbox& box) { return box.state("room/wall_hall_south")["opacity"] < 0.51; }},
        {"cut a hole", [=](Sandbox& box) { return blocked(box) && in_sight(box) > 0.95F; }},
        {"From far away", [](Sandbox& box) { return box.simulation.frame({}).cutaway.has_value(); }},
        {"fades small things", [](Sandbox& box) { return box.state("room/pillar_3")["opacity"] < 0.8; }}};
}

Claims claims_of_portals_and_placement() {
    const auto placed = [](Sandbox& box, std::string_view name) { return box.world().find(name) != nullptr; };
    return {
        {"both ends at once",
         [=](Sandbox& box) { return placed(box, "handle") && !box.state("handle")["clones"].empty(); }},
        {"flies out of the wall",
         [](Sandbox& box) { return has_crossed(box, "flyer_3", 1) && box.velocity("flyer_3").x > 5; }},
        {"face each other", [](Sandbox& box) { return box.simulation.frame({}).views.size() > 6; }},
        {"a few boxes", [](Sandbox& box) { return box.run("inspected")["boxes"].size() > 4; }},
        {"snaps to a grid", [=](Sandbox& box) { return placed(box, "dinner"); }},
        {"takes the ceiling",
         [=](Sandbox& box) {
             return placed(box, "screen") && box.state("lamp")["bounds"]["max"][1] > 2.79 &&
                    box.state("screen")["bounds"]["min"][0] < 0.01;
         }},
        {"will not fit", [](Sandbox& box) { return is_tinted(box, "dinner", "place.color_refused"); }},
        {"can carry more",
         [=](Sandbox& box) { return placed(box, "oven") && box.position("oven").y > 0.7F; }},
        {"placed through a portal",
         [=](Sandbox& box) { return placed(box, "seat") && box.run("visible seat")["partial"] == false; }},
        {"tinted purple", [](Sandbox& box) { return is_tinted(box, "seat", "visibility.color_portal"); }},
        {"with no cut",
         [](Sandbox& box) { return has_crossed(box, "hero", 1) && box.state("camera")["teleports"] > 0; }},
        {"furniture falls", [](Sandbox& box) { return has_crossed(box, "seat", 2); }},
        {"a hall inside",
         [](Sandbox& box) { return has_crossed(box, "hero", 2) && box.position("hero").z > 2.4F; }},
        {"shoot portals", [](Sandbox& box) {
             return box.simulation.hero().present() && box.simulation.frame({}).views.size() > 1;
         }}};
}

TEST(TheTour, RunsWholeInTwoMinutesAndShowsWhatEachCaptionSays) {
    Claims open_claims = claims_of_visibility_and_follow();
    open_claims.merge(claims_of_portals_and_placement());
    Sandbox box;
    std::vector<std::string> captions;
    const auto execute = [&](std::string_view line) {
        Reply reply = box.session.execute(line);
        EXPECT_TRUE(!reply || reply->value("placed", true)) << line;
        return reply;
    };
    std::function<bool(Sandbox&)> claim;
    Tour tour(the_tour(), box.simulation, execute, [&](const TourCue& cue) {
        if (cue.kind != TourCue::Kind::caption) return Status();
        EXPECT_FALSE(claim) << "never true: " << captions.back();
        const auto found = std::ranges::find_if(
            open_claims, [&](const auto& each) { return cue.text.find(each.first) != std::string::npos; });
        if (found == open_claims.end()) return Status(fail("no claim is checked for this caption"));
        claim = std::move(open_claims.extract(found).mapped());
        captions.push_back(cue.text);
        return Status();
    });
    ASSERT_TRUE(tour.begin());
    int ticks = 0;
    for (; !tour.finished(); ++ticks) {
        const Status played = tour.play_tick();
        ASSERT_TRUE(played) << played.error().message;
        box.session.tick();
        if (claim && ticks % 5 == 0 && claim(box)) claim = nullptr;
    }
    EXPECT_FALSE(claim);
    EXPECT_TRUE(open_claims.empty());
    EXPECT_NEAR(ticks * tick_seconds, 120, 10);
}

TEST(TheTour, EveryCaptionStaysLongEnoughToRead) {
    constexpr float letters_a_second = 25;
    const TourScript script = the_tour();
    int next = script.ticks;
    for (auto cue = script.cues.rbegin(); cue != script.cues.rend(); ++cue) {
        if (cue->kind != TourCue::Kind::caption) continue;
        EXPECT_GE((std::exchange(next, cue->tick) - cue->tick) * tick_seconds * letters_a_second,
                  cue->text.size())
            << cue->text;
    }
}

TEST(TourScripts, AGlideEasesEveryNumberWhileTimeGoesOn) {
    const ScratchFolder folder;
    const auto script = read_tour(
        folder.write("a.txt", "move \"a b\" at=0,4,1\nglide 4 move \"a b\" at=32,4,0\nstep 2\nhash\n"));
    ASSERT_TRUE(script);
    std::vector<std::string> cues;
    for (const TourCue& cue : script->cues) cues.push_back(fmt::format("{} {}", cue.tick, cue.text));
    EXPECT_THAT(cues, testing::ElementsAre("0 move \"a b\" at=0,4,1", "1 move \"a b\" at=5,4,0.84375",
                                           "2 move \"a b\" at=16,4,0.5", "2 hash",
                                           "3 move \"a b\" at=27,4,0.15625", "4 move \"a b\" at=32,4,0"));
}

TEST(TourScripts, AFaultIsNamedByItsLine) {
    const ScratchFolder folder;
    for (const std::string line :
         {"glide 5 move a at=1,2,3", "glide 5", "step -1", "caption Alone", "onscreen",
          "picture a.png width=0", "film a.gif fps=7", "caption \"open"}) {
        const auto script = read_tour(folder.write("a.txt", "# Fine.\nmove a at=1,2\n" + line));
        ASSERT_FALSE(script) << line;
        EXPECT_THAT(script.error().message, HasSubstr("a.txt:3: "));
    }
}

class TourInWindow : public testing::Test, public Sandbox {
protected:
    void play(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            app.update(now += tick_seconds);
            player.steer(tick_seconds);
            app.tick();
            player.settle(true);
        }
    }
    void send(const InputEvent& event) {
        if (!player.interrupt_tour(event)) player.handle(event);
    }

    ScratchFolder folder;
    Application app{session, folder.path() / "settings.json"};
    PlayerInput player{app};
    double now = 0;
};

TEST_F(TourInWindow, LeavesSettingsAndFilesAsTheyWereWheneverItEnds) {
    for (const char* line : {"set physics.gravity 2", "set follow.distance 9", "set follow.occlusion pull"})
        app.run({line});
    app.settings.save_tuned();
    const std::string saved = read_bytes(folder.path() / "settings.json");
    const Json parameters = run("params");
    for (const int ticks : {100, 1000, 2100, the_tour().ticks + 1}) {
        app.run({"tour"});
        play(ticks - 1);
        ASSERT_TRUE(app.tour.running()) << ticks;
        EXPECT_EQ(run("get follow.distance")["value"], 3.5);
        ticks > the_tour().ticks ? play(1) : send({InputEvent::Type::key_down, "J"});
        play(300);
        EXPECT_FALSE(app.tour.running());
        EXPECT_EQ(run("params"), parameters);
        EXPECT_TRUE(app.state.panel_open && !app.state.observing && !app.unsaved.any());
        EXPECT_EQ(read_bytes(folder.path() / "settings.json"), saved);
        EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
    }
}

TEST_F(TourInWindow, AsksBeforeItDropsWork) {
    app.run({"box mine at=0,0,0 size=1,1,1"});
    app.run({"tour on"});
    ASSERT_TRUE(app.state.question);
    app.run({"answer cancel"});
    EXPECT_TRUE(!app.tour.running() && app.unsaved.any() && world().find("mine") != nullptr);
    app.run({"tour on"});
    app.run({"answer discard"});
    EXPECT_TRUE(app.tour.running());
}

TEST_F(TourInWindow, AKeyOrAClickOnlyHandsOverButAMovementKeyAlsoWalks) {
    using Type = InputEvent::Type;
    for (const InputEvent& event : {InputEvent{Type::key_down, "P"}, InputEvent{Type::button_down},
                                    InputEvent{.type = Type::wheel, .delta = {0, 1}}}) {
        app.run({"tour on"});
        send({.type = Type::motion, .position = {500, 300}, .delta = {40, 0}});
        send({Type::key_down, "Enter", true});
        play(10);
        ASSERT_TRUE(app.tour.running());
        send(event);
        EXPECT_FALSE(app.tour.running() || simulation.time().paused);
        EXPECT_EQ(run("get follow.distance")["value"], 3.5);
    }
    app.run({"tour on"});
    play(10);
    send({Type::key_down, "W"});
    play(30);
    EXPECT_LT(position("hero").z, -0.5F);
}

TEST_F(TourInWindow, TheCharacterStopsWhenItHandsOverInMidWalk) {
    app.run({"tour on"});
    while (app.tour.running() && (!simulation.hero().present() || state("hero")["gait"] != "walk")) play(1);
    ASSERT_TRUE(app.tour.running());
    send({InputEvent::Type::button_down});
    play(90);
    EXPECT_EQ(state("hero")["gait"], "idle");
}

using TourOnDesktop = Desktop;

TEST_F(TourOnDesktop, TheButtonStartsItAndAKeyHandsOver) {
    start();
    click_on("Tour");
    wait_until("a caption", [&] { return ask("window")["tour"].is_string(); });
    EXPECT_EQ(ask("window")["panel"], false);
    keys({"h"});
    wait_for("window", "tour", nullptr);
    const Json window = ask("window");
    EXPECT_EQ(window["help"], false);
    EXPECT_EQ(window["panel"], true);
    EXPECT_EQ(window["modes"], Json::array({"follow"}));
}

}  // namespace
}  // namespace diorama::test
