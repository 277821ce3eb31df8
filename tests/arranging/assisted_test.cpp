// The pointer's rough aims and drags, judged by the drawn triangles and by the planes that a room is made
// from.
#include <gmock/gmock.h>

#include "formats/text_file.h"
#include "placement/furnishing.h"

namespace diorama::test {
namespace {

constexpr vec3 flat_size{6, 2.6F, 5};

struct Assisted : Furnishing {
    Json point(vec3 from, vec3 direction = -world_up) {
        return run("aim from={} dir={} assist=on", as_word(from), as_word(direction));
    }
    /// As a click in the plan, at a point of the room frame.
    void click(std::string_view item, std::string_view name, float x, float z) {
        run("pick {}", item);
        point(from_room({x, 2.4F, z}));
        if (const Json reply = run("place {}", name); reply["placed"] != true)
            throw std::runtime_error(reply.dump());
        run("put_away");
    }
    void drag(vec2 from, std::initializer_list<vec2> path) {
        run("gizmo press from={},2.4,{} dir=0,-1,0", from.x, from.y);
        for (const vec2 to : path) run("gizmo move from={},2.4,{} dir=0,-1,0 assist=on", to.x, to.y);
        run("gizmo release");
    }
    vec3 facing(std::string_view name) { return quat_of(state(name)["rot"]) * vec3(0, 0, -1); }
    float gap_to(std::string_view name, const Plane& wall) {
        float least = 1e9F;
        for (const Triangle& face : drawn_triangles(world(), name))
            least = std::min({least, wall.distance(face.a), wall.distance(face.b), wall.distance(face.c)});
        return least;
    }
    std::string labels() {
        std::string text;
        for (const Section& section : simulation.sections()) {
            if (!section.mode || !section.on) continue;
            for (const Report::Label& label : section.mode->report().labels) text += label.text;
        }
        return text;
    }
};

TEST(BackToTheWall, IsFlushAtAWallOfAnyAngleWhetherTheFloorOrTheWallIsAimedAt) {
    Random random(19);
    for (int round = 0; round < 24; ++round) {
        const vec3 normal = yaw_pitch_roll(round < 4 ? glm::radians(90.0F * static_cast<float>(round))
                                                     : random.between(0, 6.28F)) *
                            vec3(0, 0, 1);
        const vec3 along = glm::cross(world_up, normal);
        RoomMesh room = box_room({14, 2.6F, 12});
        room.add_quad(-along * 2.5F, along * 5.0F, world_up * 2.6F);
        Assisted box;
        box.load_mesh(room);
        box.run("room_frame yaw=0");
        for (const std::string_view item : {"sofa", "bed", "wardrobe", "chair", "counter"}) {
            SCOPED_TRACE(fmt::format("round {}, {}", round, item));
            const float off_wall = random.between(0.02F, 0.35F);
            const vec3 near = normal * off_wall + along * random.between(-1, 1) + world_up * 1.2F;
            box.run("pick {}", item);
            ASSERT_EQ(box.point(near, round % 2 == 0 ? -world_up : -normal)["valid"], true);
            box.run("place it");
            EXPECT_TRUE(close_to(box.facing("it"), normal, 1e-4F));
            EXPECT_NEAR(box.gap_to("it", Plane::through(vec3(0), normal)), 0, flush);
            EXPECT_NEAR(box.position("it").y, 0, flush);
            box.run("undo");
        }
    }
}

TEST(BackToTheWall, TakesTheNearerWallOfACornerAndTouchesBoth) {
    Assisted box;
    box.load_mesh(exported(box_room(flat_size), {.yaw = 0.3F}));
    for (const vec2 corner : {vec2(1, 1), vec2(-1, 1), vec2(1, -1), vec2(-1, -1)}) {
        for (const vec2 inset : {vec2(0.1F, 0.3F), vec2(0.3F, 0.1F)}) {
            const vec2 aim = corner * (vec2(3, 2.5F) - inset);
            for (const std::string_view item : {"sofa", "corner_unit"}) {
                box.click(item, "it", aim.x, aim.y);
                const Aabb bounds = box.bounds_in_room("it");
                EXPECT_NEAR(std::max(-bounds.min.x, bounds.max.x), 3, flush);
                EXPECT_NEAR(std::max(-bounds.min.z, bounds.max.z), 2.5F, flush);
                const vec3 outward = inset.x < inset.y ? vec3(-corner.x, 0, 0) : vec3(0, 0, -corner.y);
                const vec3 diagonal = quat_of(box.state("it")["rot"]) * vec3(1, 0, 1);
                EXPECT_TRUE(item == "sofa"
                                ? close_to(box.facing("it"), box.from_room(outward), 1e-3F)
                                : close_to(diagonal, box.from_room({corner.x, 0, corner.y}), 1e-3F));
                box.run("undo");
            }
        }
    }
}

TEST(BackToTheWall, IsNotForWhatIsTurnedOrHasNoBackNorForAnExactAim) {
    Assisted box;
    box.build_room(flat_size);
    const Json unturned = Json({0, 0, 0, 1});
    box.run("pick table");
    EXPECT_EQ(box.point({2.9F, 2, 0})["rot"], unturned);
    box.run("pick sofa");
    EXPECT_EQ(box.aim_down(2.9F, 0)["rot"], unturned);
    EXPECT_EQ(box.point({0, 2, 0})["rot"], unturned);
    const Json turned = box.run("turn left")["rot"];
    EXPECT_EQ(box.point({2.9F, 2, 0})["rot"], turned);
    box.run("box pillar at=0,1.3,0 size=0.4,2.6,0.4\nbox low at=0,0.3,-1.5 size=2,0.6,0.3\npick chair");
    EXPECT_EQ(box.point({0.5F, 2, 0})["rot"], unturned);
    EXPECT_EQ(box.point({0, 2, -1.1F})["rot"], unturned);
}

TEST(BackToTheWall, FindsTheBackOfAnImportedPieceByItsShape) {
    RoomMesh seat;
    seat.add_box({{0, 0, 0}, {0.8F, 0.45F, 1.8F}});
    seat.add_box({{0, 0.45F, 0}, {0.2F, 0.9F, 1.8F}});
    Assisted box;
    box.build_room(flat_size);
    box.click(path_text(box.folder.write("canapé.obj", seat.obj_text())), "it", 0, 2.3F);
    for (const Triangle& face : drawn_triangles(box.world(), "it")) {
        EXPECT_TRUE(face.a.y < 0.8F || face.a.z > 2.3F - flush);
    }
    EXPECT_NEAR(box.bounds_in_room("it").max.z, 2.5F, flush);
}

TEST(BackToTheWall, ADragTurnsAPieceWithWhatStandsOnItAsOneStep) {
    Assisted box;
    box.build_room(flat_size);
    box.put("sideboard", "board", 0, 0);
    box.put("table_lamp", "lamp", 0.5F, 0);
    box.run("put_away");
    const Json before = box.run("hash");
    box.drag({-0.1F, 0}, {{-1, 0}, {-2, 0.2F}, {-4, 0.2F}});
    EXPECT_TRUE(close_to(box.facing("board"), {1, 0, 0}, 1e-5F));
    EXPECT_NEAR(box.bounds_in_room("board").min.x, -3, flush);
    EXPECT_NEAR(glm::distance(box.position("lamp"), box.position("board")), std::hypot(0.5F, 0.62F), flush);
    box.run("undo");
    EXPECT_EQ(box.run("hash"), before);

    box.run("select board\nrotate left by=180");
    box.drag({0.1F, 0}, {{-1, 0}, {-4, 0}});
    EXPECT_TRUE(close_to(box.facing("board"), {0, 0, 1}, 1e-5F));
    // It stands side on to that wall now, and stays so along it.
    box.run("select");
    box.drag({-2.1F, 0}, {{-2.3F, 0.6F}});
    EXPECT_TRUE(close_to(box.facing("board"), {0, 0, 1}, 1e-5F));
    EXPECT_NEAR(box.position("board").z, 0.6F, flush);
}

TEST(BackToTheWall, ADraggedBedKeepsItsTurnUntilItIsPushedIntoAWallThatBacksIt) {
    Assisted box;
    box.build_room(flat_size);
    box.click("bed", "bed", 0, 2.3F);
    const vec3 start = box.position("bed");
    const float half = box.bounds_in_room("bed").size().z / 2;
    // Its foot comes to the far wall, and is pressed against it.
    for (const float z : {-2.4F + half, -2.7F + half}) {
        box.drag({0, start.z}, {{0, 0}, {0, z}});
        EXPECT_TRUE(close_to(box.facing("bed"), {0, 0, -1}, 1e-5F)) << z;
        box.run("undo\nselect");
    }
    box.drag({0, start.z}, {{0, 0}, {0, -2.4F}});
    EXPECT_TRUE(close_to(box.facing("bed"), {0, 0, 1}, 1e-5F));
    EXPECT_NEAR(box.bounds_in_room("bed").min.z, -2.5F, flush);
    box.run("undo\nselect");

    // A cupboard in the middle of the room, which is much narrower than the bed.
    box.run("box cupboard at=-1.7,1.1,-0.3 size=0.6,2.2,0.6\nbox seat at=-1.25,0.2,-0.8 size=0.4,0.4,0.3");
    box.drag({0, start.z}, {{0, 0}, {-0.3F, -0.3F}});
    EXPECT_TRUE(close_to(box.facing("bed"), {0, 0, -1}, 1e-5F));
}

TEST(Hanging, APendantGoesOverTheCentreOfATableThatIsPlacedOrPartOfTheMesh) {
    RoomMesh room = box_room(flat_size);
    room.add_table({{-2.33F, 0, -1.21F}, {-0.93F, 0.74F, -0.41F}});
    Assisted box;
    box.load_mesh(exported(room, {.yaw = 0.2F}));
    box.run("set place.grid 0");
    box.click("dining_set", "set", 1.234F, 0.777F);
    box.run("set place.grid 0.1");
    box.click("laptop", "laptop", -1.5F, -0.7F);
    for (const vec2 center : {vec2(-1.63F, -0.81F), vec2(box.bounds_in_room("set").center().x, 0.777F)}) {
        box.click("pendant", "lamp", center.x + 0.17F, center.y + 0.12F);
        const Aabb bounds = box.bounds_in_room("lamp");
        EXPECT_TRUE(close_to({bounds.center().x, bounds.max.y, bounds.center().z}, {center.x, 2.6F, center.y},
                             flush));
        box.run("undo");
    }
}

TEST(Hanging, FromThePlanItTakesTheNearestWallAndShowsItsHeightOverThatStorey) {
    const Building plan{.storeys = 2};
    Assisted box;
    box.load_mesh(building(plan));
    const Aabb space = plan.space(0, 1);
    box.run("pick wall_cabinet");
    // Beside the wall, and on it.
    for (const float z : {space.min.z + 0.4F, space.min.z - 0.15F}) {
        const Json aimed = box.point({space.center().x, space.max.y - 0.06F, z});
        ASSERT_EQ(aimed["valid"], true) << aimed;
        EXPECT_NEAR(vec3_of(aimed["bounds"]["min"]).z, space.min.z, flush);
        EXPECT_NEAR(vec3_of(aimed["bounds"]["min"]).y, space.min.y + 1.45F, flush);
        EXPECT_EQ(box.labels(), "1.45 m above the floor");
    }
    box.run("place it\nput_away\nselect it\nnudge down");
    EXPECT_EQ(box.labels(), "1.35 m above the floor");
}

TEST(Hanging, ABlindThatIsAimedAtALargerWindowHangsFromItsLintel) {
    Assisted box;
    box.load(source_folder() / "assets/apartment/apartment.obj");
    box.run("mode placement on\npick blind");
    const Json aimed = box.point({1.5F, 1.8F, 8}, {0, 0, 1});
    ASSERT_EQ(aimed["valid"], true) << aimed;
    EXPECT_NEAR(vec3_of(aimed["bounds"]["max"]).z, 9.9F, flush);
    EXPECT_GT(vec3_of(aimed["bounds"]["max"]).y,
              box.world().bounds(box.world().find("room/window_studio")->id).max.y);
}

TEST(Hanging, ATvLosesItsFeetAtAWallAndAPotNeverHangs) {
    Assisted box;
    box.build_room(flat_size);
    box.run("pick tv");
    box.point({0, 1.5F, 0}, {1, 0, 0});
    EXPECT_EQ(box.run("place")["name"], "wall_tv_1");
    EXPECT_LT(box.bounds_in_room("wall_tv_1").size().x, 0.07F);
    box.point({0, 2, 0});
    EXPECT_EQ(box.run("place")["name"], "tv_1");

    box.run("box shelf at=-2.6,1,0 size=0.8,0.03,2\npick plant");
    EXPECT_NEAR(vec3_of(box.point({-1, 1, 0}, {-1, 0, 0})["pos"]).y, 1.015F, flush);
    EXPECT_NEAR(vec3_of(box.point({1, 1.5F, 1}, {0, 0, 1})["pos"]).y, 0, flush);
    EXPECT_EQ(box.point({1, 1.5F, 1}, world_up)["reason"], "It goes only on a floor.");
}

TEST(Neighbours, AnAimAndADragSnapToCentresAndEdges) {
    Assisted box;
    box.build_room({8, 2.6F, 8});
    box.run("set place.grid 0");
    box.put("table", "table", 0.033F, 0.017F);
    box.run("set place.grid 0.1\npick stool");
    const Json centred = box.point({0.08F, 2, 1.22F});
    EXPECT_NEAR(vec3_of(centred["bounds"]["min"]).x + vec3_of(centred["bounds"]["max"]).x, 0.066F, flush);
    EXPECT_EQ(centred["guides"], 1);
    box.run("place stool\nput_away");
    EXPECT_NEAR(box.position("stool").z, 1.2F, flush);

    const float half = box.bounds_in_room("stool").size().x / 2;
    box.drag({0.033F, 1.2F}, {{0.833F - half + 0.05F, 1.2F}});
    EXPECT_NEAR(box.bounds_in_room("stool").max.x, box.bounds_in_room("table").max.x, flush);
    box.run("set place.snap_distance 0\npick stool");
    EXPECT_EQ(box.point({0.08F, 2, -1.22F})["guides"], 0);
}

TEST(Neighbours, NoAssistedAimOrDragCutsAnythingAndARecordingOfThemReplays) {
    const Building plan{.furnished = true};
    Assisted box;
    box.load_mesh(building(plan));
    Random random(7);
    const Aabb space = plan.space(0);
    const std::array items{"sofa", "pendant", "picture",  "plant",      "counter",
                           "tv",   "chair",   "curtains", "corner_unit"};
    int placed = 0;
    for (std::size_t round = 0; round < 90; ++round) {
        const vec3 from = random.between(space.min + vec3(0.05F, 2.3F, 0.05F), space.max - 0.05F);
        box.run("pick {}", items.at(round % items.size()));
        box.point(from, round % 2 == 0 ? -world_up : glm::normalize(random.point(1) - world_up * 0.5F));
        box.run("place\nput_away");
        const Json names = box.run("list")["names"];
        const std::string name = names.back();
        if (name.starts_with("room")) continue;
        const vec3 at = box.position(name);
        const vec3 to = random.between(space.min - 0.5F, space.max + 0.5F);
        box.drag({at.x, at.z}, {vec2(to.x + at.x, to.z + at.z) / 2.0F, {to.x, to.z}});
        ASSERT_EQ(cut_through_by(box.world(), name), "") << round << name;
        ASSERT_EQ(box.run("misfits")["misfits"], Json::array()) << round;
        ++placed;
        box.run("select");
        if (round % 4 != 0) box.run("discard {}", name);
    }
    EXPECT_GT(placed, 60);
    const Json hash = box.run("step 2\nhash");
    EXPECT_EQ(box.run("seek 0\nseek\nhash"), hash);
}

}  // namespace
}  // namespace diorama::test
