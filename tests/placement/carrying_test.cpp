// What hangs on an item goes with it, and a rug goes under what stands.
#include <gmock/gmock.h>

#include "formats/text_file.h"
#include "placement/furnishing.h"

namespace diorama::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A wardrobe with a clock on one side, and on the other a shelf with a laptop on it and a lamp under it.
class Hanging : public testing::Test, public Furnishing {
protected:
    static constexpr std::array hung{"clock", "shelf", "laptop", "lamp"};

    Hanging() {
        load_mesh(box_room({8, 3, 8}));
        put("wardrobe", "wardrobe", 0, 0);
        run("pick clock\nplace clock from=3,1.5,0 dir=-1,0,0\npick shelf\nplace shelf from=0,1.4,3 "
            "dir=0,0,-1");
        const float z = bounds_in_room("shelf").center().z;
        put("laptop", "laptop", 0, z + 0.03F);
        run("pick ceiling_lamp\nplace lamp from=0,0.5,{} dir=0,1,0\nput_away", z);
        for (const char* name : hung) start_.push_back(on_wardrobe(name));
    }

    Pose on_wardrobe(std::string_view name) {
        const auto item = world().named(name);
        if (!item) throw std::runtime_error(item.error().message);
        return inverse(world().find("wardrobe")->pose) * (*item)->pose;
    }
    void expect_in_place() {
        for (std::size_t i = 0; i < hung.size(); ++i) {
            EXPECT_TRUE(close_to(on_wardrobe(hung[i]).point(vec3(0.2F)), start_[i].point(vec3(0.2F)), flush))
                << hung[i];
            EXPECT_EQ(cut_through_by(world(), hung[i]), "") << hung[i];
        }
    }

    std::vector<Pose> start_;
};

TEST_F(Hanging, GoesAlongThroughEveryKindOfMove) {
    Random random(sweep_seed(21));
    const std::string file = as_word(path_text(folder.path() / "scene.json"));
    int moves = 0;
    for (int round = 0; round < 180 && !HasFailure(); ++round) {
        const vec3 before = position("wardrobe");
        const vec3 goal = random.between({-3.8F, 0, -3.8F}, {3.8F, 0, 3.8F});
        const float degrees = random.between(1, 359);
        const auto from_above = [](vec3 point) { return as_words({point + world_up * 2.5F, -world_up}); };
        const std::array lines{fmt::format("nudge front by=3 view={}", as_word(goal)),
                               fmt::format("rotate left by={}", degrees),
                               fmt::format("position at={} yaw={}", as_word(goal), degrees),
                               fmt::format("select\ngizmo press {}\ngizmo move {}\ngizmo release",
                                           from_above(before), from_above(goal)),
                               fmt::format("grab\nturn left\nplace {}\nput_away", from_above(goal)),
                               fmt::format("move wardrobe at={} rot={},0,0", as_word(goal * 0.6F), degrees),
                               std::string("undo"),
                               std::string("redo"),
                               fmt::format("save {0}\nclear\nload {0}", file)};
        SCOPED_TRACE(lines[round % lines.size()]);
        run("select wardrobe\n{}", lines[round % lines.size()]);
        moves += position("wardrobe") != before ? 1 : 0;
        expect_in_place();
    }
    EXPECT_GT(moves, 90);
}

TEST_F(Hanging, StopsItsCarrierAtAWallAndLeavesThatWallWithIt) {
    run("select wardrobe\nnudge right by=9");
    EXPECT_NEAR(bounds_in_room("clock").max.x, 4, flush);
    run("undo\nredo\nnudge left by=1");
    expect_in_place();
}

TEST_F(Hanging, AnImportedModelIsNotLeftOnTheWallThatItWasPushedAgainst) {
    pick_block({0.3F, 0.3F, 0.1F});
    run("place block from=-3,1,0 dir=1,0,0\nput_away");
    const vec3 start = on_wardrobe("block").position;
    run("select wardrobe\nnudge left by=9\nnudge right by=9\nundo\nnudge right by=2");
    EXPECT_TRUE(close_to(on_wardrobe("block").position, start, flush));
    expect_in_place();
}

TEST_F(Hanging, DropsWhenItsCarrierIsDiscardedAndUndoHangsItUp) {
    const Json before = run("hash");
    run("discard wardrobe");
    EXPECT_NEAR(bounds_in_room("clock").min.y, 0, flush);
    EXPECT_NEAR(std::min(bounds_in_room("lamp").min.y, bounds_in_room("shelf").min.y), 0, flush);
    for (const char* name : hung) EXPECT_EQ(cut_through_by(world(), name), "") << name;
    EXPECT_EQ(run("undo\nhash"), before);
}

TEST_F(Hanging, WhatHangsOnTheWallStaysWhenFurnitureBesideItLeaves) {
    run("select wardrobe\nnudge front by=9\npick picture\nplace picture from=-0.7,1.5,0 "
        "dir=0,0,-1\nput_away");
    ASSERT_NEAR(bounds_in_room("picture").max.x, bounds_in_room("wardrobe").min.x, flush);
    const vec3 picture = position("picture");
    run("nudge back by=1\nundo\ndiscard wardrobe");
    EXPECT_EQ(position("picture"), picture);
}

TEST(Rugs, OneGoesUnderATableInOneStepAndTheTableDropsWhenItLeaves) {
    Furnishing box;
    box.load_mesh(box_room({8, 3, 8}));
    box.put("coffee_table", "table", 0, 0);
    box.put("laptop", "laptop", 0, 0);
    box.run("box crate at=0.9,0.1,0 size=0.2,0.2,0.2 mass=2\nstep 300");
    const Json before = box.run("hash");
    const float top = box.position("laptop").y;
    box.put("rug", "rug", 0, 0);
    const float pile = box.bounds_in_room("rug").max.y;
    EXPECT_TRUE(close_to(box.position("rug"), vec3(0), 1e-5F));
    EXPECT_NEAR(box.position("laptop").y, top + pile, 1e-5F);
    EXPECT_NEAR(box.bounds_in_room("crate").min.y, pile, flush);
    EXPECT_EQ(box.run("put_away\nundo\nhash"), before);
    box.run("redo");
    for (const char* line : {"discard rug", "select rug\nnudge back by=2.5", "move rug at=0,0,2.5"}) {
        box.run("{}", line);
        EXPECT_EQ(box.position("table"), vec3(0)) << line;
        EXPECT_NEAR(box.position("laptop").y, top, 1e-5F) << line;
        EXPECT_NEAR(box.run("undo\nstate table")["pos"][1].get<float>(), pile, 1e-5F) << line;
    }
}

TEST(Rugs, OneIsRefusedOnAFixedTableAndUnderWhatCannotRise) {
    Furnishing box;
    RoomMesh room = box_room({8, 3, 8});
    room.add_table({{-2.6F, 0, -0.4F}, {-1.4F, 0.7F, 0.4F}});
    room.add_box({{1, 2.004F, -1}, {3, 2.2F, 1}});
    box.load_mesh(room);
    box.run("pick wardrobe\nplace wardrobe from=2,1,0 dir=0,-1,0\npick rug");
    EXPECT_EQ(box.aim_down(-2, 0)["reason"], "A rug has to lie flat on a floor.");
    EXPECT_THAT(box.aim({2, 1, 0.6F}, -world_up)["reason"].get<std::string>(), HasSubstr("what it lifts"));
    box.put("rug", "rug", 2, 2.5F);
    EXPECT_THAT(box.run("put_away\nselect rug\nposition at=2,0,0")["reason"].get<std::string>(),
                HasSubstr("what it lifts"));
    EXPECT_EQ(box.run("position at=-2,0.7,0")["moved"], false);
    box.pick_block({0.7F, 0.01F, 0.45F}, "doormat");
    EXPECT_EQ(box.aim_down(-2, 0)["valid"], false);
    box.run("box stage at=0,0.25,-2.8 size=4,0.5,2.4");
    EXPECT_EQ(box.aim_down(0, -2)["valid"], true);
}

/// The height of each block is known from whether its footprint is over the rug's.
TEST(Rugs, ThingsStandOnOneOfAnyThicknessWhereverTheyOrItAreMoved) {
    Random random(sweep_seed(22));
    for (const float pile : {0.003F, 0.012F, 0.02F, 0.03F}) {
        Furnishing box;
        box.load_mesh(box_room({7, 3, 7}));
        const std::array<std::string, 4> names{"rug", "a", "b", "c"};
        box.pick_block({0.7F, 0.5F, 0.5F});
        for (int i = 1; i < 4; ++i) box.run("place {} from={},2,0 dir=0,-1,0", names[i], i - 2);
        box.pick_block({2.5F, pile, 2}, "carpet");
        const Json bare = box.run("hash");
        box.run("place rug from=1,2,0 dir=0,-1,0\nput_away");
        int partly = 0;
        for (int round = 0; round < 120; ++round) {
            const std::string& name = names[round % 4];
            const vec3 goal = random.between({-2, 0, -2}, {2, 0, 2});
            const std::array lines{
                fmt::format("nudge front by=0.7 view={}", as_word(goal - box.position(name))),
                fmt::format("position at={}", as_word(goal)),
                fmt::format("grab\nplace from={},0.2,{} dir=0,-1,0\nput_away", goal.x, goal.z),
                std::string("select a b\nnudge front by=0.4 view=") + as_word(goal - box.position("a")),
                std::string("rotate left by=90")};
            SCOPED_TRACE(fmt::format("{} m, {}: {}", pile, name, lines[round % 5]));
            const Json reply = box.run("select {}\n{}", name, lines[round % 5]);
            if (name == "rug" && round % 5 == 1) {
                ASSERT_EQ(reply["moved"], true) << "nothing is in a rug's way";
            }
            const Aabb rug = box.bounds_in_room("rug");
            ASSERT_NEAR(rug.min.y, 0, flush);
            for (const std::string& other : std::span(names).subspan(1)) {
                const Aabb block = box.bounds_in_room(other);
                const vec3 shared = glm::min(block.max, rug.max) - glm::max(block.min, rug.min);
                const float least = std::min(shared.x, shared.z);
                if (std::abs(least) < 2 * flush || block.min.y > 0.4F) continue;
                ASSERT_NEAR(block.min.y, least > 0 ? pile : 0, flush) << other;
                partly += least > 0 && least < 0.25F ? 1 : 0;
            }
        }
        EXPECT_GT(partly, 5);
        EXPECT_THAT(box.run("misfits")["misfits"], ElementsAre());
        while (box.world().find("rug")) box.run("undo");
        EXPECT_EQ(box.run("hash"), bare);
    }
}

TEST(Rugs, ASofaIsNotSlidOffTheEdgeOfAThickOne) {
    Furnishing box;
    box.load_mesh(box_room({8, 3, 8}));
    box.pick_block({2, 0.03F, 2});
    box.run("place rug from=0,2,0 dir=0,-1,0");
    box.put("sofa", "sofa", 0, 1.2F);
    EXPECT_TRUE(close_to(box.position("sofa"), {0, 0.03F, 1.2F}, flush));
}

}  // namespace
}  // namespace diorama::test
