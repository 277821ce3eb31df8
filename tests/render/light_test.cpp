#include <thread>

#include "render/staged.h"
#include "support/room_builder.h"

namespace diorama::test {
namespace {

struct Light : testing::Test, Staged {
    /// Every face of a small box, fixed or loose, shows the box's own hue.
    void expect_true_hues(vec3 at) {
        for (const int mass : {0, 1}) {
            const vec3 color = mass == 0 ? red : cyan;
            run("box probe at={} size=0.3,0.3,0.3 mass={} color={}", as_word(at), mass, as_word(color));
            for (int face = 0; face < 6; ++face) {
                vec3 out(0.01F);
                out[face / 2] = face % 2 == 0 ? 0.4F : -0.4F;
                look(at + out, at);
                const vec3 seen = seen_at(at);
                EXPECT_TRUE(has_hue(seen, color)) << face << ": " << as_word(seen);
            }
            run("remove probe");
        }
    }

    /// Looks all round from where the character starts.
    void expect_readable() {
        const vec3 eye = world().room()->survey.spawn.feet + vec3(0, 1.5F, 0);
        for (const vec3 way : {vec3(1, -0.2F, 1), vec3(-1, -0.2F, 0.5F), vec3(0, 0.3F, -1)}) {
            look(eye, eye + way);
            const Image image = picture();
            const auto brightest = [](vec3 color) { return std::max({color.r, color.g, color.b}); };
            EXPECT_LT(count_pixels(image, [&](vec3 color) { return brightest(color) < 0.06F; }), 150)
                << "black";
            EXPECT_LT(count_pixels(image, [](vec3 color) { return brightness(color) > 0.985F; }), 150)
                << "blown out";
        }
    }
};

TEST_F(Light, BoxKeepsItsHueInAnEmptyWorldAtEveryQuality) {
    run("clear");
    for (const char* quality : {"low", "medium", "high"}) {
        run("set render.quality {}", quality);
        expect_true_hues({1, 2, 3});
    }
}

TEST_F(Light, BoxKeepsItsHueInAClosedRoomAndInTheApartment) {
    load_mesh(box_room());
    expect_true_hues({0, 1, 0});
    load_apartment();
    expect_true_hues({0, 1, 0});
}

TEST_F(Light, EmptyWorldHasNoHueOfItsOwn) {
    run("clear");
    for (const vec3 way : {vec3(1, 0, 0), vec3(0.1F, 1, 0), vec3(0, -1, 0.1F)}) {
        look(vec3(0), way);
        EXPECT_EQ(
            count_pixels(picture(),
                         [](vec3 color) { return glm::distance(color, vec3(brightness(color))) > 0.06F; }),
            0);
    }
}

TEST_F(Light, ClosedRoomWithNoLampsIsLitAndShowsItsShape) {
    for (const Winding winding : {Winding::kept, Winding::flipped, Winding::mixed}) {
        load_mesh(exported(box_room(), {.winding = winding}));
        look({1.5F, 1.3F, 1}, {-2, 1, -1.5F});
        const Image image = picture();
        const auto level = [&](vec3 point) { return brightness(color_at(image, frame(), point)); };
        for (const vec3 point :
             {vec3(-2, 1.2F, -0.5F), vec3(-1, 1.2F, -1.5F), vec3(-1, 0, -0.5F), vec3(-1, 2.5F, -0.5F)})
            EXPECT_GT(level(point), 0.6F);
        EXPECT_GT(std::abs(level({-2, 1.2F, -0.5F}) - level({-1, 1.2F, -1.5F})), 0.04F)
            << "two walls look alike";
        EXPECT_LT(level({-1.9F, 1.2F, -1.5F}), level({-0.5F, 1.2F, -1.5F}) - 0.03F)
            << "the corner has no shade";
    }
}

TEST_F(Light, SunDoesNotLeakThroughThinWallsOrAHairlineCrack) {
    RoomMesh room = box_room({4, 2.5F, 3}, {.ceiling = false});
    room.add_quad({-2, 2.501F, -1.5F}, {4, 0, 0}, {0, 0, 3});
    room.add_box({vec3(-60), vec3(60)});  // Unlike our own sky, this looks the same wherever the sun is.
    load_mesh(room);
    for (const vec3 corner : {vec3(2, 1.2F, 1.5F), vec3(-2, 1.2F, 1.5F)}) {
        look(-0.8F * corner + vec3(0, 2.2F, 0), corner);
        Frame dusk = frame();
        const Image day = picture_of(dusk);
        dusk.settings.sun_elevation_degrees = -90;
        EXPECT_LE(count_differences(day, picture_of(dusk), 0.03F), 3 * samples_per_pixel())
            << "more than a glint in the crack";
    }
}

TEST_F(Light, SkyBoxChangesNothingIndoors) {
    const auto indoors = [&](const RoomMesh& mesh) {
        load_mesh(mesh);
        look({-3.5F, 1.5F, 2}, {0, 0.8F, -2});
        return picture();
    };
    RoomMesh house = building({.furnished = true});
    const Image alone = indoors(house);
    house.add_box({vec3(-60), vec3(60)});
    EXPECT_LE(count_differences(alone, indoors(house), 0.02F), 5);
}

TEST_F(Light, WallOfTheStoreyAboveLeavesNoMarkOnTheCeiling) {
    const auto ceiling = [&](const Aabb& wall) {
        RoomMesh house = box_room({6, 2.5F, 5});
        house.add_box(wall);
        load_mesh(house);
        run("set render.shadows off\ncamera at=0.3,0.5,0.2 look=0,2.5,0 up=0,0,1");
        return picture();
    };
    const Image standing_on_it = ceiling({{-1, 2.501F, -0.1F}, {1, 5, 0.1F}});
    EXPECT_EQ(count_differences(standing_on_it, ceiling({{-1, 3, -0.1F}, {1, 5, 0.1F}}), 0.02F), 0);
}

TEST_F(Light, EdgesThatEndBehindAWallLeaveNoDots) {
    const auto far_wall = [&](float gap) {
        RoomMesh house = box_room({12, 2.5F, 5});
        for (const float z : {-1.5F, -0.7F, 0.2F, 1.1F})
            house.add_box({{6 + gap, 0.6F, z}, {7, 1.8F, z + 0.3F}});
        load_mesh(house);
        run("set render.shadows off\nset render.quality medium\ncamera at=-5,0.3,2 look=6,1.2,0 fov=10");
        return picture();
    };
    const Image touching = far_wall(0.001F);
    EXPECT_EQ(count_differences(touching, far_wall(0.3F), 0.01F), 0);
}

TEST_F(Light, BlankBuildingHasAFloorThatDiffersFromItsWalls) {
    load_mesh(box_room());
    look({1.5F, 1.3F, 1}, {-2, 1, -1.5F});
    const vec3 wall = seen_at({-1, 1.2F, -1.5F});
    const vec3 floor = seen_at({-1, 0, -0.5F});
    EXPECT_GT(brightness(wall), 0.75F);
    EXPECT_GT(floor.r - floor.b, wall.r - wall.b + 0.08F);
}

TEST_F(Light, BuildingThrowsItsShadowOnTheBackdrop) {
    load_mesh(box_room({4, 2.5F, 3}));
    run("set render.sun_azimuth 0\nset render.sun_elevation 45");
    for (const char* lens : {"fov=50", "ortho=4"}) {
        run("camera at=5,7,8 look=0,0,3 {}", lens);
        // At 45 degrees it reaches as far past the wall as that is high.
        for (const vec3 lit : {vec3(0, 0, 4.4F), vec3(2.4F, 0, 3), vec3(-2.4F, 0, 3)})
            EXPECT_LT(brightness(seen_at({0.7F * lit.x, 0, 3.6F})), 0.85F * brightness(seen_at(lit))) << lens;
    }
}

TEST_F(Light, ScannedWallThatDriftsAcrossTheGridHasNoStains) {
    RoomMesh room = scanned(box_room({8, 2.7F, 5}), {.edge = 0.2F, .noise = 0, .holes = 0});
    for (vec3& at : room.positions) at.z += 0.05F * std::sin(at.x) + 0.008F * std::sin(6 * at.y + 5 * at.x);
    load_mesh(room);
    look({0, 1.35F, 2}, {0, 1.35F, -2.5F});
    const Image image = picture();
    float steepest = 0;
    for (int y = 38; y < 52; ++y) {
        for (int x = 35; x < 125; ++x)
            steepest = std::max(steepest, std::abs(brightness(pixel(image, x + 2, y) - pixel(image, x, y))));
    }
    EXPECT_LT(steepest, 0.013F);
}

TEST_F(Light, RoughSlantedFloorHasNoDarkSpots) {
    RoomMesh room = scanned(box_room({6, 2.7F, 5}), {.noise = 0.01F, .holes = 0});
    for (vec3& position : room.positions) position.y += 0.04F * position.x;
    load_mesh(room);
    run("set render.sun_elevation 90\ncamera at=0,2,0 look=0,0,0 up=0,0,1 ortho=1.2");
    const Image image = picture();
    const float usual = brightness(pixel(image, 0, 0));
    EXPECT_LT(count_pixels(image, [&](vec3 color) { return brightness(color) < usual - 0.1F; }), 5);
}

TEST_F(Light, ShadowFallsWhereTheSunSendsItAndFollowsWhatMoves) {
    run("clear\nset render.sun_azimuth 90\nset render.sun_elevation 45\nbox floor at=0,-0.1,0 size=12,0.2,12 "
        "color=0.6,0.6,0.6");
    run("box kite at=0,2,0 size=1,0.1,1 mass=1");
    look({0, 5, 6}, vec3(0));
    const float sunlit = brightness(seen_at({-2, 0, 0}));
    EXPECT_LT(brightness(seen_at({2, 0, 0})), sunlit - 0.1F);
    run("move kite at=-4,2,0");
    EXPECT_NEAR(brightness(seen_at({2, 0, 0})), sunlit, 0.01F);
    EXPECT_LT(brightness(seen_at({-2, 0, 0})), sunlit - 0.1F);
}

TEST_F(Light, LampLightsItsOwnRoomOnly) {
    build_room({8, 2.5F, 3});
    run("box partition at=0,1.25,0 size=0.02,2.5,3");
    const auto warmth_gained = [&](float x) {
        look({x, 1.2F, 1.3F}, {x, 1.2F, -1.5F});
        Frame lit = frame();
        const vec3 before = color_at(picture_of(lit), lit, {x, 1.2F, -1.5F});
        add_model(lit, cube_of({.emission = {4, 2, 0}}), {0.6F, 1.8F, -1}, vec3(0.2F));
        const vec3 gain = color_at(picture_of(lit), lit, {x, 1.2F, -1.5F}) - before;
        return gain.r - gain.b;
    };
    EXPECT_GT(warmth_gained(0.5F), 0.1F);
    EXPECT_LT(warmth_gained(-0.5F), 0.01F);
}

TEST_F(Light, BakingInTheBackgroundEndsInTheSamePicture) {
    build_room({4, 2.5F, 3});
    look({1.5F, 1.5F, 1}, vec3(0));
    picture();
    run("box table at=0,0.4,0 size=1.5,0.05,1");
    renderer().draw(frame(), picture_width, picture_height, Drawing::live);
    EXPECT_TRUE(renderer().light_is_pending());
    const Image stale = renderer().read_picture();
    while (renderer().light_is_pending()) {
        std::this_thread::yield();
        renderer().draw(frame(), picture_width, picture_height, Drawing::live);
    }
    const Image caught_up = renderer().read_picture();
    EXPECT_GT(count_differences(stale, caught_up, 0.02F), 100);
    picture_of(frame_from({}));
    EXPECT_EQ(caught_up.rgba, picture().rgba);
}

TEST_F(Light, ApartmentIsNeitherBlackNorBlownOut) {
    load_apartment();
    expect_readable();
}

TEST_F(Light, OtherPeoplesRoomsAreNeitherBlackNorBlownOut) {
    SKIP_WITHOUT_SHARED_FOLDER();
    for (const auto& room : shared_rooms()) {
        SCOPED_TRACE(room);
        load(room);
        expect_readable();
    }
}

}  // namespace
}  // namespace diorama::test
