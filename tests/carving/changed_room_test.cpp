// What was taken out of a room is found again when that room is rescaled or exported anew.
#include <gmock/gmock.h>

#include "carving/furnished_flat.h"

namespace diorama::test {
namespace {

class ChangedRoom : public InFlat {
protected:
    ChangedRoom() {
        open({Grouping::sweet_home});
        run("mode placement on\ndetach bed {}\nselect bed\nnudge back by=0.5", down_at(-2.2F, -0.5F));
        run("detach chair {}\nselect chair\ndiscard\ndoor open all=on", down_at(1.8F, -0.93F));
        before = picture();
    }
    void shift(std::string_view object, vec3 by) {
        for (FlatBlock& block : blocks) {
            if (block.object == object) block.box = {block.box.min + by, block.box.max + by};
        }
    }

    std::vector<std::array<long, 3>> before;
};

TEST_F(ChangedRoom, OtherGroupsAndAnotherOrderChangeNothing) {
    run("save {}", file("level.json"));
    for (const Grouping grouping :
         {Grouping::sweet_home, Grouping::none, Grouping::by_material, Grouping::by_object}) {
        std::rotate(blocks.begin(), blocks.begin() + 9, blocks.end());
        export_again({grouping, false});
        EXPECT_EQ(picture(), before);
        run("load {}", file("level.json"));
        EXPECT_EQ(picture(), before);
    }
}

TEST_F(ChangedRoom, PiecesAndDoorsGrowWithTheRoomAndUndoTakesThatBack) {
    const float to_bed = distance({-2.2F, 2, 0}, -world_up);
    export_again({Grouping::sweet_home}, 2);
    const auto grown = picture();
    ASSERT_EQ(grown.size(), before.size());
    for (std::size_t i = 0; i < grown.size(); ++i) ASSERT_EQ(grown[i][0], 2 * before[i][0]);
    EXPECT_NEAR(distance({-4.4F, 4, 0}, -world_up), 2 * to_bed, 0.001F);
    run("save {0}\nundo", file("level.json"));
    EXPECT_EQ(picture(), before);
    run("load {}", file("level.json"));
    EXPECT_EQ(picture(), grown);
    run("door shut all=on");
    EXPECT_FALSE(world().find("door_1"));
}

TEST_F(ChangedRoom, APieceThatWasMovedOrRemodelledInTheFileIsStillTheItem) {
    shift("bed", {0.3F, 0, 0});
    export_again({Grouping::none});
    EXPECT_EQ(picture(), before);
    std::erase_if(blocks, [](const FlatBlock& block) { return block.part == "hers"; });
    shift("bed", {-0.3F, 0, 0});
    export_again({Grouping::none});
    EXPECT_EQ(picture().size(), before.size() - 36);
    EXPECT_EQ(world().find("bed")->model->mesh().triangle_count(), 60U);
    EXPECT_NEAR(drawn_bounds("bed").min.z, -1.5F, 0.001F);
}

TEST_F(ChangedRoom, APieceThatIsGoneIsABoxUntilItComesBack) {
    std::erase_if(blocks, [](const FlatBlock& block) { return block.object == "bed"; });
    export_again({Grouping::sweet_home});
    EXPECT_THAT(simulation.scene().warnings, testing::Contains(testing::HasSubstr("'bed'")));
    EXPECT_NEAR(drawn_bounds("bed").size().x, 1.5F, 0.001F);
    EXPECT_NEAR(distance({1.3F, 2, -1.4F}, -world_up), 1.25F, 0.001F);
    run("save {}", file("level.json"));
    folder.write("flat.obj", flat_obj(furnished_flat(), {}));
    run("load {}", file("level.json"));
    EXPECT_EQ(picture(), before);
}

TEST_F(ChangedRoom, ATwinIsNotTakenInPlaceOfAPieceThatIsGone) {
    blocks = furnished_flat();
    for (FlatBlock block : furnished_flat()) {
        if (block.object != "nightstand") continue;
        block.object = "twin";
        block.box = {block.box.min + vec3(2.5F, 0, 0), block.box.max + vec3(2.5F, 0, 0)};
        blocks.push_back(block);
    }
    open({Grouping::none});
    run("detach stand {}", ray({-3.2F, 0.2F, 0}, {0, 0, -1}));
    std::erase_if(blocks, [](const FlatBlock& block) { return block.object == "nightstand"; });
    export_again({Grouping::none});
    EXPECT_EQ(world().find("stand")->model->mesh().triangle_count(), 24U);
    EXPECT_NEAR(distance({-0.7F, 2, -1.8F}, -world_up), 1.5F, 0.001F);
}

}  // namespace
}  // namespace diorama::test
