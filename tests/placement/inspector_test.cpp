// The inspector, which fits and edits an item's boxes and rules.
#include <gmock/gmock.h>

#include "formats/text_file.h"
#include "placement/furnishing.h"

namespace diorama::test {
namespace {

using testing::HasSubstr;

class Inspecting : public testing::Test {
protected:
    Furnishing box;

    /// A table of one mesh, 1.6 by 0.8 by 1 m, and a second mesh that stands on it.
    Inspecting() {
        box.build_room({6, 3, 6});
        RoomMesh table;
        table.add_table({{0, 0, 0}, {1.6F, 0.8F, 1}});
        const std::string flag = "o flag\nv 0 0.8 0\nv 0.1 0.8 0.1\nv 0 1 0\nf -3 -2 -1\n";
        box.run("import {}", as_word(path_text(box.folder.write("trestle.obj", table.obj_text() + flag))));
    }

    std::vector<Obb> boxes_of(std::string_view name) const {
        const Object& object = *box.world().find(name);
        std::vector<Obb> boxes = object.boxes;
        for (Obb& one : boxes) one = object.pose * one;
        return boxes;
    }
    Aabb occupied(std::string_view name) const {
        Aabb bounds;
        for (const Obb& one : boxes_of(name)) bounds.add(one.bounds());
        return bounds;
    }
    Json point(std::string_view action, vec3 eye, vec3 target) {
        return box.run("handle {} from={} dir={}", action, as_word(eye), as_word(target - eye));
    }
};

TEST_F(Inspecting, EveryFitHoldsTheMeshAndTheBoxesMoveTurnAndScaleWithIt) {
    for (const std::string_view way : {"mesh", "world", "shape"}) {
        box.run("pick trestle\nturn left\naim from=1,2,1 dir=0,-1,0\nplace first\ninspect first\nfit {}",
                way);
        const std::vector<Obb> fitted = boxes_of("first");
        EXPECT_EQ(fitted.size() == 2, way != "shape");
        for (const Obb& one : fitted) {
            const vec3 along = way == "world" ? vec3(1, 0, 0) : box.world().find("first")->pose.right();
            EXPECT_TRUE(close_to(one.pose.right(), along, 1e-5F)) << way;
        }
        box.run("resize 0.5\npick trestle\nturn up\naim from=-2,2,-2 dir=0,-1,0\nplace second");
        box.run("move second at=-1.5,1,-1.5 rot=10,20,30");
        for (const char* name : {"first", "second"}) {
            const std::vector<Obb> boxes = boxes_of(name);
            for (const Triangle& triangle : drawn_triangles(box.world(), name)) {
                for (const vec3 spot : {triangle.a, (triangle.a + triangle.b + triangle.c) / 3.0F})
                    ASSERT_TRUE(some_box_holds(boxes, spot)) << way << name;
            }
        }
        EXPECT_TRUE(close_to(boxes_of("first")[0].half_size, fitted[0].half_size, 1e-5F));
        EXPECT_TRUE(close_to(boxes_of("second")[0].half_size * 2.0F, fitted[0].half_size, 1e-5F));
        box.run("inspect first\ninspector reset\nremove first\nremove second");
    }
}

TEST_F(Inspecting, AStoolGoesUnderAPlacedTableOnlyOnceItsBoxesFollowItsShape) {
    box.put("trestle", "it", 0, 0);
    const auto goes_under = [&] {
        box.run("pick stool");
        const Json aim = box.aim({0, 0.3F, 0}, -world_up);
        return aim["valid"] == true && aim["pos"] == Json({0, 0, 0});
    };
    box.run("inspect it\nfit mesh");
    EXPECT_FALSE(goes_under());
    box.run("inspect it\nfit shape");
    EXPECT_TRUE(goes_under());
    box.run("place under");
    EXPECT_EQ(box.run("inspect it\nfit mesh")["kept"], Json({"it"}));
    EXPECT_EQ(box.run("misfits")["misfits"], Json::array());
}

TEST_F(Inspecting, EachHandleDragsItsOwnFaceAndNoOther) {
    box.run(
        "pick trestle\nturn left\naim from=0,2,0 dir=0,-1,0\nplace it\nmove it at=0,1,0\ninspect it\nfit "
        "mesh");
    const vec3 eye(0.9F, 2.6F, 2.8F);
    for (std::size_t side = 0; side < side_names.size(); ++side) {
        const Obb before = boxes_of("it")[0];
        const vec3 outward = before.pose.direction(mat3(side % 2 == 0 ? -1 : 1)[static_cast<int>(side / 2)]);
        const vec3 knob = vec3_of(box.run("inspected")["handles"][std::string(side_names[side])]);
        ASSERT_EQ(point("take", eye, knob)["face"], side_names[side]);
        point("move", eye, knob + outward * 0.2F);
        box.run("handle drop");
        const Obb after = boxes_of("it")[0];
        EXPECT_TRUE(close_to(after.pose.position, before.pose.position + outward * 0.1F, flush)) << side;
        EXPECT_NEAR(glm::distance(after.half_size, before.half_size), 0.1F, flush);

        // Dragged back to near the mesh, it lands on it.
        point("take", eye, knob + outward * 0.2F);
        point("move", eye, knob + outward * 0.006F);
        box.run("handle drop");
        EXPECT_TRUE(side == index_of(Side::top) ||
                    close_to(boxes_of("it")[0].half_size, before.half_size, 1e-5F));
    }
    EXPECT_GT(box.run("face left by=-50")["boxes"][0]["size"][0], 0);
}

TEST_F(Inspecting, AClickChoosesTheNearestBoxAndEditsUndoAndReset) {
    box.put("trestle", "it", 0, 0);
    const Json first = box.run("inspect it")["boxes"];
    const Json added = box.run("boxes add at=0,1.5,0 size=1,0.2,1");
    EXPECT_EQ(added["chosen"], first.size() + 1);
    EXPECT_NEAR(occupied("it").max.y, 1.6F, flush);
    EXPECT_LE(point("take", {0.3F, 1.2F, 0.3F}, {0.3F, 0, 0.3F})["box"], first.size());
    EXPECT_EQ(point("take", {0.3F, 2.5F, 0.3F}, {0.3F, 0, 0.3F})["box"], added["chosen"]);

    EXPECT_EQ(box.run("boxes remove")["boxes"], first);
    EXPECT_EQ(box.run("inspector undo")["boxes"], added["boxes"]);
    EXPECT_EQ(box.run("inspector undo")["edited"], false);
    EXPECT_EQ(box.run("inspector redo\nrules turn_step=90\nboxes reset")["boxes"], first);
    EXPECT_EQ(box.run("inspected")["turn_step"], 90);
    EXPECT_NEAR(occupied("it").max.y, 1, flush);
    box.run("fit mesh\nboxes remove");
    EXPECT_THAT(box.error_of("boxes remove"), HasSubstr("at least one"));
    EXPECT_THAT(box.error_of("face top by=1 box=2"), HasSubstr("last box"));
    EXPECT_THAT(box.error_of("face top by=100"), HasSubstr("at most"));
    box.run("remove it");
    EXPECT_THAT(box.error_of("fit mesh"), HasSubstr("closed"));
}

TEST_F(Inspecting, TheItemGoesBackIntoTheHandWithItsNewRules) {
    box.run("pick trestle\naim from=0,2,0 dir=0,-1,0\ninspect");
    EXPECT_THAT(box.error_of("rules sides=under"), HasSubstr("not a side"));
    box.run("rules sides=top turn_step=90 upright=on\ninspector close");
    EXPECT_EQ(box.aim_down(0, 0)["valid"], false);
    EXPECT_EQ(box.aim({0, 1, 0}, world_up)["valid"], true);
    const quat turned = quat_of(box.run("turn up\nturn left")["rot"]);
    EXPECT_TRUE(close_to(turned * world_up, world_up, 1e-5F));
    EXPECT_TRUE(close_to(turned * vec3(0, 0, -1), {-1, 0, 0}, 1e-5F));
}

TEST_F(Inspecting, AGroupHasRulesButItsMembersHaveTheBoxes) {
    box.put("dining_set", "set", 0, 0);
    EXPECT_EQ(box.run("inspect set\nrules turn_step=0")["turn_step"], 0);
    EXPECT_THAT(box.error_of("fit mesh"), HasSubstr("group"));
    EXPECT_EQ(box.run("inspect from=0,2,0 dir=0,-1,0")["id"], "table");
    EXPECT_EQ(box.run("inspector close\nselect set\ninspect")["id"], "dining_set");
}

TEST_F(Inspecting, ChoosingAnotherBoxTakesBackTheDragOfAFace) {
    box.put("trestle", "it", 0, 0);
    const Json before = box.run("inspect it\nfit mesh");
    const vec3 eye(0.9F, 2.6F, 2.8F);
    const vec3 knob = vec3_of(before["handles"]["right"]);
    point("take", eye, knob);
    point("move", eye, knob + vec3(0.2F, 0, 0));
    ASSERT_NE(box.run("inspected")["boxes"], before["boxes"]);
    EXPECT_EQ(box.run("boxes choose box=2")["boxes"], before["boxes"]);
}

TEST_F(Inspecting, ABoxCanBeFlatButNoLess) {
    box.put("trestle", "it", 0, 0);
    const Json before = box.run("inspect it");
    EXPECT_THAT(box.error_of("boxes set size=0,0,0"), HasSubstr("only one of its edges can be 0"));
    EXPECT_THAT(box.error_of("boxes add size=0,1,0"), HasSubstr("only one of its edges can be 0"));
    EXPECT_EQ(box.run("inspected"), before);
    EXPECT_EQ(box.error_of("boxes add size=1,0,1"), "");
}

TEST_F(Inspecting, ABoxThatASceneCallsAnItemIsRefused) {
    box.load(box.folder.write("scene.json", R"({"format": "diorama-scene", "version": 1,
        "objects": [{"name": "sheet", "kind": "box", "size": [0, 1, 1], "item": "stool"}]})"));
    EXPECT_EQ(box.error_of("inspect sheet"), "'sheet' is not a copy of 'stool'");
}

}  // namespace
}  // namespace diorama::test
