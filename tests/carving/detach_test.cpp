// Furniture is taken out of a room's mesh whole, however that was exported, and is then an item like any
// other.
#include "editor/carving/detach.h"

#include <gmock/gmock.h>

#include "carving/furnished_flat.h"
#include "core/painted_part.h"
#include "editor/world_drawing.h"
#include "modes/placement/placement_mode.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

class AnyExport : public InFlat, public testing::WithParamInterface<std::tuple<Grouping, bool, float>> {
protected:
    AnyExport() { open({std::get<0>(GetParam()), std::get<1>(GetParam()), std::get<2>(GetParam())}); }
};

TEST_P(AnyExport, EachPieceComesWholeAndAlone) {
    const auto before = picture();
    const std::vector<std::pair<std::string, std::string>> pieces{
        {"bed", down_at(-2.2F, -0.5F)},    {"nightstand", ray({-3.2F, 0.2F, 0}, {0, 0, -1})},
        {"lamp", down_at(-3.23F, -1.81F)}, {"picture", ray({-3, 1.5F, 0.4F}, {-1, 0, 0})},
        {"chair", down_at(1.8F, -0.93F)},  {"table", down_at(1.3F, -1.4F)},
        {"rug", down_at(2.7F, -0.4F)},     {"pendant", ray({1.5F, 1, 0.1F}, world_up)}};
    for (const auto& [object, aim] : pieces) {
        run("detach my_{} {}", object, aim);
        expect_is("my_" + object, object);
    }
    EXPECT_EQ(picture(), before);
    run("mode placement on");
    EXPECT_EQ(run("misfits")["misfits"], Json::array());

    const auto front = [&](const char* name) {
        return glm::conjugate(frame) * world().find(name)->pose.forward();
    };
    EXPECT_GT(front("my_bed").z, 0.9999F);
    EXPECT_GT(front("my_picture").x, 0.9999F);
    EXPECT_LT(front("my_chair").z, -0.9999F);
    EXPECT_LT(glm::distance(position("my_bed"), frame * vec3(-2.25F, 0, -0.97F)), 0.001F);
    EXPECT_EQ(world().find("my_picture")->carving->mounting, Mounting::wall);
    EXPECT_EQ(world().find("my_pendant")->carving->mounting, Mounting::ceiling);
}

TEST_P(AnyExport, TheBuildingIsRefused) {
    const Json hash = run("hash");
    EXPECT_THAT(error_of("detach a " + down_at(-2, 1)), HasSubstr("a floor"));
    EXPECT_THAT(error_of("detach a " + ray({-2, 1, 1}, world_up)), HasSubstr("a ceiling"));
    EXPECT_THAT(error_of("detach a " + ray({-2, 1, 1}, {0, 0, 1})), HasSubstr("a wall"));
    EXPECT_THAT(error_of("detach a " + ray({-2, 2.3F, 1}, {1, 0, 0})), HasSubstr("a wall"));
    EXPECT_THAT(error_of("detach a " + ray({-2, 1.5F, 1}, {1, 0, 0})), HasSubstr("built in"));
    EXPECT_THAT(error_of("detach room " + down_at(-2.2F, -0.5F)), HasSubstr("room"));
    EXPECT_EQ(run("hash"), hash);
}

TEST_P(AnyExport, TheDoorSwingsWithItsHandlesAndShutsExactly) {
    const auto before = picture();
    const Json hash = run("hash");
    const std::string aim = ray({-1, 1.5F, 0.9F}, {1, 0, 0});
    const std::string name = run("door open {}", aim)["name"];
    EXPECT_NEAR(distance({-1, 1.5F, 0.9F}, {1, 0, 0}), 4, 0.001F);
    EXPECT_NEAR(distance({-1, 1.5F, 0.47F}, {1, 0, 0}), 0.99F, 0.001F);
    EXPECT_EQ(world().find(name)->model->mesh().triangle_count(), 36U);
    // At right angles, by the jamb that is away from the handles.
    const Aabb leaf = drawn_bounds(name);
    EXPECT_NEAR(leaf.size().x, 0.894F, 0.001F);
    EXPECT_NEAR(leaf.center().z, 1.377F, 0.001F);
    run("door shut {}", aim);
    EXPECT_EQ(picture(), before);
    EXPECT_EQ(run("hash"), hash);
}

INSTANTIATE_TEST_SUITE_P(Carving, AnyExport,
                         testing::Combine(testing::Values(Grouping::by_object, Grouping::by_part,
                                                          Grouping::sweet_home, Grouping::by_material,
                                                          Grouping::none),
                                          testing::Bool(), testing::Values(0.0F, 0.4F)));

class Detaching : public InFlat {
protected:
    Detaching() {
        open({Grouping::none});
        run("mode placement on");
    }
    void take_bed() { run("detach bed {}\nselect bed", down_at(-2.2F, -0.5F)); }
};

TEST_F(Detaching, EveryEditIsUndoneRedoneAndRestarted) {
    std::vector<std::vector<std::array<long, 3>>> pictures{picture()};
    for (const std::string& edit :
         {"detach bed " + down_at(-2.2F, -0.5F), std::string("select bed\nnudge back by=0.5"),
          "detach_part bed " + down_at(-2.6F, -1.2F), std::string("stretch bed size=1.2,1,2"),
          "door open " + ray({-1, 1.5F, 0.9F}, {1, 0, 0}), std::string("select bed\ndiscard")}) {
        run("{}", edit);
        EXPECT_EQ(picture() == pictures.back(), edit.starts_with("detach")) << edit;
        pictures.push_back(picture());
    }
    for (std::size_t step = pictures.size() - 1; step-- > 0;) {
        run("undo");
        EXPECT_EQ(picture(), pictures[step]) << step;
    }
    for (std::size_t step = 1; step < pictures.size(); ++step) {
        run("redo");
        EXPECT_EQ(picture(), pictures[step]) << step;
        run("restart");
        EXPECT_EQ(picture(), pictures[step]) << step;
    }
}

TEST_F(Detaching, ADiscardedPieceStaysGone) {
    take_bed();
    run("discard\nsave {}\nrestart", file("level.json"));
    EXPECT_NEAR(distance({-2.2F, 2, -0.5F}, -world_up), 2, 0.001F);
    run("load {}", file("level.json"));
    EXPECT_NEAR(distance({-2.2F, 2, -0.5F}, -world_up), 2, 0.001F);
}

TEST_F(Detaching, WhatStoodOnItGoesWithItAndDropsWithoutIt) {
    const std::string lamp = run("detach stand {}", ray({-3.2F, 0.2F, 0}, {0, 0, -1}))["riders"][0];
    EXPECT_TRUE(run("select stand\nnudge left by=0.25")["moved"]);
    EXPECT_NEAR(drawn_bounds(lamp).min.x, truth("lamp").min.x - 0.25F, 0.001F);
    run("discard");
    EXPECT_NEAR(drawn_bounds(lamp).min.y, 0, 0.001F);
}

TEST_F(Detaching, APlacedItemOnItIsCarriedToo) {
    run("pick laptop\nplace laptop {}\nput_away", down_at(2.1F, -1.5F));
    const vec3 before = position("laptop");
    run("detach table {}\nselect table", down_at(1.3F, -1.4F));
    EXPECT_TRUE(run("nudge right by=0.1")["moved"]);
    EXPECT_NEAR(position("laptop").x, before.x + 0.1F, 0.001F);
}

TEST_F(Detaching, APictureHangsAndCannotBePulledOffItsWall) {
    run("detach art {}\nselect art", ray({-3, 1.5F, 0.4F}, {-1, 0, 0}));
    EXPECT_TRUE(run("nudge up by=0.1")["moved"]);
    EXPECT_FALSE(run("nudge right by=0.1")["moved"]);
    run("grab art\nplace {}", ray({-2, 1.5F, 1}, {0, 0, 1}));
    EXPECT_LT(world().find("art")->pose.forward().z, -0.999F);
    EXPECT_NEAR(drawn_bounds("art").max.z, 2, 0.001F);
}

TEST_F(Detaching, APieceThatReachesIntoItsWallSlidesAlongIt) {
    for (FlatBlock& block : blocks) {
        if (block.object == "bed")
            block.box = {block.box.min - vec3(0, 0, 0.015F), block.box.max - vec3(0, 0, 0.015F)};
    }
    open();
    take_bed();
    EXPECT_TRUE(run("nudge right by=0.25")["moved"]);
    EXPECT_NEAR(position("bed").x, -2, 0.001F);
}

TEST_F(Detaching, WhatIsModelledALittleOffItsSupportDoesNotFloat) {
    for (FlatBlock& block : blocks) {
        const vec3 off =
            block.object == "picture" ? vec3(0.01F, 0, 0) : vec3(0, block.object == "lamp" ? 0.02F : 0, 0);
        block.box = {block.box.min + off, block.box.max + off};
    }
    open();
    run("detach art {}", ray({-3, 1.5F, 0.4F}, {-1, 0, 0}));
    EXPECT_EQ(run("detach stand {}", ray({-3.2F, 0.2F, 0}, {0, 0, -1}))["riders"].size(), 1U);
    expect_is("art", "picture");
    EXPECT_EQ(run("mode placement off\nmode placement on\nmisfits")["misfits"], Json::array());
}

TEST_F(Detaching, SkirtingAndTheRaisedFloorOfOneRoomAreNoFurniture) {
    std::erase_if(blocks,
                  [](const FlatBlock& block) { return block.box.min.x > 0.5F && block.object != "wall"; });
    blocks.push_back({"floor", "tiles", "boards", {{0.11F, 0, -2}, {3, 0.012F, 2}}});
    blocks.push_back({"wall", "strip", "wood", {{-1.5F, 0, -2}, {0, 0.08F, -1.985F}}});
    open({Grouping::none});
    EXPECT_THAT(error_of("detach a " + down_at(2, 1)), HasSubstr("a floor"));
    EXPECT_THAT(error_of("detach a " + ray({-1, 0.04F, 0}, {0, 0, -1})), HasSubstr("a wall"));
    take_bed();
    expect_is("bed", "bed");
}

TEST_F(Detaching, PartsAreTakenOffAndAdded) {
    const auto before = picture();
    take_bed();
    EXPECT_FALSE(run("detach_part {}", down_at(-2.6F, -1.7F))["added"]);
    EXPECT_EQ(world().find("bed")->model->mesh().triangle_count(), 60U);
    EXPECT_TRUE(run("detach_part {}", down_at(-2.6F, -1.7F))["added"]);
    expect_is("bed", "bed");
    EXPECT_TRUE(run("detach_part {}", ray({-3.2F, 0.2F, 0}, {0, 0, -1}))["added"]);
    EXPECT_NEAR(position("bed").x, (-3.45F - 1.5F) / 2, 0.001F);
    EXPECT_THAT(error_of("detach_part " + down_at(-2, 1)), HasSubstr("a floor"));
    EXPECT_EQ(picture(), before);
}

TEST_F(Detaching, APartOfAPieceThatHasMovedStaysWithItOrIsRefused) {
    take_bed();
    run("nudge back by=0.5\nnudge left by=9");
    const auto moved = picture();
    EXPECT_FALSE(run("detach_part {}", down_at(-3.3F, -0.3F))["added"]);
    EXPECT_EQ(world().find("bed")->model->mesh().triangle_count(), 60U);
    EXPECT_EQ(picture(), moved);
    EXPECT_EQ(run("misfits")["misfits"], Json::array());
    EXPECT_TRUE(run("detach_part {}", down_at(-3.3F, -0.3F))["added"]);
    EXPECT_EQ(world().find("bed")->model->mesh().triangle_count(), 72U);
    EXPECT_EQ(picture(), moved);

    // The nightstand would come to lie in the west wall.
    const Json hash = run("hash");
    EXPECT_THAT(error_of("detach_part " + ray({-3.2F, 0.2F, -1.55F}, {0, 0, -1})),
                HasSubstr("would overlap"));
    EXPECT_EQ(run("hash"), hash);
    EXPECT_EQ(picture(), moved);
}

TEST_F(Detaching, APieceThatReachesIntoItsWallIsShrunkAndGrown) {
    for (FlatBlock& block : blocks) {
        if (block.object == "bed")
            block.box = {block.box.min - vec3(0, 0, 0.03F), block.box.max - vec3(0, 0, 0.03F)};
    }
    open();
    take_bed();
    for (const float length : {1.0F, 2.5F}) {
        EXPECT_TRUE(run("stretch bed size=1.2,0.8,{}", length)["moved"]);
        EXPECT_NEAR(drawn_bounds("bed").min.z, -2 - 0.03F * length / 2.06F, 0.002F);
        EXPECT_EQ(run("misfits")["misfits"], Json::array());
    }
}

TEST_F(Detaching, APieceIsNamedAfterItsPartsOrItsMaterialAndCanBeRenamed) {
    for (FlatBlock& block : blocks) {
        if (block.object == "chair" && block.part == "rest") block.part = "Dossier";
        if (block.object == "bed" && block.part == "soft") block.part = "Matress_Cube";
        if (block.object == "table") block.material = "TableOak";
    }
    open({Grouping::sweet_home});
    EXPECT_EQ(run("detach {}", down_at(1.8F, -0.93F))["name"], "chair_1");
    EXPECT_EQ(run("detach {}", down_at(-2.2F, -0.5F))["name"], "bed_1");
    EXPECT_EQ(run("detach {}", down_at(1.3F, -1.4F))["name"], "table_1");
    EXPECT_EQ(run("detach {}", down_at(2.7F, -0.4F))["name"], "piece_1");

    const auto before = picture();
    run("select bed_1 chair_1\ngroup_selection pair\nrename bed_1 \"Ann's bed\"\nrename pair both\nrestart");
    EXPECT_EQ(world()[world().find("Ann's bed")->parent].name, "both");
    EXPECT_NE(error_of("rename both table_1"), "");
    EXPECT_THAT(error_of("rename room hall"), HasSubstr("room"));
    EXPECT_EQ(run("undo")["step"], "rename pair to both");
    run("undo");
    EXPECT_EQ(world()[world().find("bed_1")->parent].name, "pair");
    EXPECT_EQ(picture(), before);
    run("redo\nredo\nsave {0}\nload {0}", file("level.json"));
    EXPECT_EQ(world()[world().find("Ann's bed")->parent].name, "both");
    EXPECT_EQ(picture(), before);
}

TEST_F(Detaching, AStopAtTheRoomsFurnitureSaysHowToMoveThat) {
    const auto notice = [&] {
        return simulation.mode<PlacementMode>()->report().notice.value_or(Report::Line()).text;
    };
    take_bed();
    run("nudge left");
    EXPECT_THAT(notice(), HasSubstr("Make furniture"));
    run("nudge right by=9");
    EXPECT_THAT(notice(), testing::AllOf(HasSubstr("Flush"), testing::Not(HasSubstr("Make furniture"))));
}

TEST_F(Detaching, TheSizeFieldsHaveTheSamePlaceWithEachToolThatShowsThem) {
    take_bed();
    int shown = 0;
    for (const char* tool :
         {"select", "wall", "block", "ramp", "stairs", "paint", "detach", "door", "ruler"}) {
        run("tool {}", tool);
        const Report report = simulation.mode<PlacementMode>()->report();
        const auto form = std::ranges::find(report.forms, "Selection", &Report::Form::title);
        if (form == report.forms.end()) continue;
        ++shown;
        EXPECT_EQ(form - report.forms.begin(), 0) << tool;
        EXPECT_EQ(report.lines.size(), 1U) << tool;
    }
    EXPECT_EQ(shown, 2);
}

TEST_P(AnyExport, PaintCoversAMaterialOrAllOfOnePieceAndNothingElse) {
    const auto painted = [&] {
        Frame drawn;
        draw_world(drawn, world(), 1);
        std::pair<std::size_t, Aabb> found;
        for (const DrawItem& item : drawn.items) {
            if (!item.finish) continue;
            const PaintedPart part =
                painted_part(*item.model, item.model->parts[item.part], *item.finish, item.scale);
            for (const Surface& surface : part.model->parts[0].surfaces) {
                for (std::uint32_t i = 0; part.is_paint[surface.material] && i < surface.index_count;
                     ++i, ++found.first) {
                    const vec3 at = part.model->positions[part.model->indices[surface.first_index + i]];
                    found.second.add(glm::conjugate(frame) * item.pose.point(at));
                }
            }
        }
        return found;
    };
    const auto expect_painted = [&](std::string_view material) {
        Aabb bounds;
        std::size_t corners = 0;
        for (const FlatBlock& block : blocks) {
            if (block.object != "bed" || (!material.empty() && block.material != material)) continue;
            bounds.add(block.box);
            corners += 36;
        }
        EXPECT_EQ(painted().first, corners) << material;
        EXPECT_LT(glm::distance(painted().second.min, bounds.min), 0.001F);
        EXPECT_LT(glm::distance(painted().second.max, bounds.max), 0.001F);
    };
    const Json hash = run("hash");
    for (const auto& [z, material] : {std::pair(-0.5F, "wool"), std::pair(-1.7F, "cloth")}) {
        run("paint {} color=1,0,0", down_at(-2.6F, z));
        expect_painted(material);
        run("undo");
        EXPECT_EQ(run("hash"), hash);
    }
    run("paint {} color=1,0,0 whole=on", down_at(-2.6F, -0.5F));
    expect_painted("");
    run("paint {} strip=on whole=on", down_at(-2.6F, -0.5F));
    EXPECT_EQ(painted().first, 0U);
}

TEST_F(Detaching, OnePressTakesAPieceAndDragsIt) {
    const auto before = picture();
    run("tool detach");
    const std::size_t items = simulation.frame({.overlays = true}).items.size();
    EXPECT_TRUE(run("light_piece {}", down_at(-2.2F, -0.5F))["found"]);
    EXPECT_GT(simulation.frame({.overlays = true}).items.size(), items);
    const std::string name = run("press_piece {}", down_at(-2.2F, -0.5F))["name"];
    run("gizmo move {}\ngizmo release", down_at(-2.2F, 0));
    EXPECT_NEAR(drawn_bounds(name).min.z, -1.5F, 0.06F);
    run("undo");
    EXPECT_EQ(picture(), before);
}

TEST_F(Detaching, ACopyAndALoosePieceAreSavedPackedRecordedAndExported) {
    run("record {}\ndetach chair {}\nselect chair\nduplicate", file("run.jsonl"), down_at(1.8F, -0.93F));
    EXPECT_TRUE(run("place copy {}", down_at(-2, 1))["placed"]);
    run("put_away\npaint copy color=1,0,0 material=wood\ndoor open all=on\nselect copy\nloosen on\nstep 20");
    const auto before = picture();
    const Json hash = run("hash");
    run("seek 5\nseek 20");
    EXPECT_EQ(run("hash"), hash);
    EXPECT_EQ(picture(), before);
    run("save {}\nexport {}", file("now.json"), file("all.glb"));
    run("restart\npack {}", file("level.zip"));
    const auto at_start = picture();
    run("load {}", file("level.zip"));
    EXPECT_EQ(picture(), at_start);
    run("load {}", file("now.json"));
    EXPECT_EQ(picture(), before);
    // The recording has that scene in it by now.
    run("step 5");
    const Json last = run("hash");
    run("record off");
    Sandbox other;
    other.run("replay {}\nseek 25", file("run.jsonl"));
    EXPECT_EQ(other.run("hash")["hash"], last["hash"]);
    run("load {} unit=1 up=y", file("all.glb"));
    EXPECT_EQ(picture().size(), before.size());
}

TEST_F(Detaching, AFaultyCutIsRefusedWithItsPlace) {
    take_bed();
    run("save {}", file("level.json"));
    Json scene = Json::parse(read_bytes(folder.path() / "level.json"));
    for (Json& object : scene["objects"]) object["carved"]["cuts"][0]["triangles"][0][1] = -1;
    folder.write("bad.json", scene.dump(1));
    EXPECT_THAT(error_of("load " + file("bad.json")),
                testing::AllOf(HasSubstr("bad.json:"), HasSubstr("triangles")));
    expect_is("bed", "bed");
}

TEST(Apartment, EachOfItsObjectsIsOnePiece) {
    const auto room = load_room(source_folder() / "assets/apartment/apartment.obj", {1, UpAxis::y});
    RoomContents& contents = RoomContents::of(**room);
    std::size_t pieces = 0;
    for (const FurniturePiece& piece : contents.pieces()) {
        if (piece.is_fixture) continue;
        const Part& part = contents.model().parts[contents.shells().shells()[piece.shells.front()].group];
        EXPECT_EQ(contents.triangles_of(piece.shells).size(), part.index_count / 3) << part.name;
        ++pieces;
    }
    const auto& parts = contents.model().parts;
    EXPECT_EQ(pieces, parts.end() - std::ranges::find(parts, "rug", &Part::name));
}

TEST(Studio, ItsBedIsSixGroupsAndItsTwoDoorsOpen) {
    SKIP_WITHOUT_SHARED_FOLDER();
    Sandbox studio;
    studio.load(shared_folder() / "rooms/sh3d_studio_furnished/studio.obj");
    EXPECT_EQ(studio.run("detach bed from=5.8,1.5,3.4 dir=0,-1,0")["triangles"],
              681 + 40 + 40 + 136 + 44 + 44);
    EXPECT_EQ(studio.run("door open all=on")["swung"], 2);
    EXPECT_GT(studio.world().ray({{3, 1.2F, 3}, {-1, 0, 0}}, 10).distance, 2.5F);
}

TEST(Studio, EachPieceThatARayFindsCanBeShrunkAndMostHaveAName) {
    SKIP_WITHOUT_SHARED_FOLDER();
    Sandbox studio;
    studio.load(shared_folder() / "rooms/sh3d_studio_furnished/studio.obj");
    RoomContents& contents = RoomContents::of(*studio.world().room());
    int pieces = 0;
    int named = 0;
    for (const FurniturePiece& piece : contents.pieces()) {
        if (piece.is_fixture) continue;
        const Triangle face = contents.model().mesh().triangle(contents.triangles_of(piece.shells).back());
        const vec3 normal = glm::normalize(face.area_normal());
        const Reply taken = studio.session.execute(
            fmt::format("detach from={} dir={}", as_word((face.a + face.b + face.c) / 3.0F + normal * 0.002F),
                        as_word(-normal)));
        if (!taken) continue;
        const std::string name = (*taken)["name"];
        ++pieces;
        named += name.starts_with("piece") ? 0 : 1;
        const Json misfits = studio.run("mode placement on\nmisfits")["misfits"];
        // Three plants fill the table that they stand on.
        for (const Json& rider : (*taken)["riders"]) {
            const std::string above = rider;
            if ((*taken)["riders"].size() > 2) studio.run("discard {}", above);
        }
        const vec3 size = vec3_of((*taken)["size"]);
        const Json reply =
            studio.run("stretch {} size={}", name, as_word(glm::max(size * 0.8F, glm::min(size, 0.002F))));
        EXPECT_TRUE(reply["moved"]) << name << reply;
        EXPECT_LE(studio.run("misfits")["misfits"].size(), misfits.size()) << name;
        studio.run("reset");
    }
    EXPECT_GE(pieces, 30);
    EXPECT_GT(named, pieces * 2 / 3);
}

}  // namespace
}  // namespace diorama::test
