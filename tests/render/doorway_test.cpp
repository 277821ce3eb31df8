// The oracle for portals: two rooms joined by a doorway, and the same two far apart and joined by a gate.
#include "render/pictures.h"

namespace diorama::test {
namespace {

constexpr vec2 half_door{0.6F, 1.05F};
constexpr vec3 door_center{0, 1.05F, 0};
constexpr vec3 wall_grey{0.6F};

/// The near room lies at z > 0 and the far one at z < 0. Nothing that may be seen is magenta.
class TwoRooms {
public:
    /// Where the far room is taken to.
    explicit TwoRooms(const Pose& far_room) : far_room_(far_room) {
        for (const float side : {1.0F, -1.0F}) {
            const Pose place = side > 0 ? Pose() : far_room;
            const auto add_to_both = [&](vec3 at, vec3 size, vec3 color) {
                add_unlit_box(doorway_, at, size, color);
                add_unlit_box(portals_, at, size, color).pose = place * Pose{at};
            };
            add_to_both({0, -0.5F, 2 * side}, {6, 1, 4},
                        side > 0 ? vec3(0.3F, 0.5F, 0.3F) : vec3(0.7F, 0.6F, 0.3F));
            add_to_both({0, 3.5F, 2 * side}, {6, 1, 4}, vec3(1));
            add_to_both({0, 1.5F, 4.5F * side}, {6, 3, 1}, side > 0 ? cyan : vec3(0.3F, 0.6F, 1));
            for (const float x : {-3.5F, 3.5F})
                add_to_both({x, 1.5F, 2 * side}, {1, 3, 4}, x < 0 ? yellow : green);
            add_to_both({0.5F * side, 0.4F, 2 * side}, vec3(0.8F), red);
            add_unlit_box(portals_, {}, {6, 3, 0.3F}, wall_grey).pose =
                place * Pose{{0, 1.5F, -0.15F * side}};
            add_unlit_box(portals_, {}, {1, 1.8F, 0.5F}, magenta).pose = place * Pose{{0, 1, -0.3F * side}};
        }
        for (const float x : {-1.8F, 1.8F})
            add_unlit_box(doorway_, {x, 1.5F, 0}, {2.4F, 3, 1e-4F}, wall_grey);
        add_unlit_box(doorway_, {0, 2.55F, 0}, {1.2F, 0.9F, 1e-4F}, wall_grey);

        const Opening entry{{door_center}, half_door};
        const Opening exit{far_room * Pose{door_center, yaw_pitch_roll(glm::pi<float>())}, half_door};
        gates_ = {link(entry, exit), link(exit, entry)};
        portals_.openings = {{entry, 0, blue, 0}, {exit, 1, red, 0}};
    }

    /// Lying in the door: whole in the one, sliced and cloned in the other.
    ObjectId add_plank(const Pose& pose, float opacity) {
        DrawItem& whole = add_unlit_box(doorway_, {}, {0.4F, 0.2F, 1.6F}, {1, 0.5F, 0});
        whole.object = {100, 1};
        whole.pose = pose;
        whole.opacity = opacity;
        DrawItem half = whole;
        half.slices[0] = gates_[0].entry.plane();
        portals_.items.push_back(half);
        half.pose = far_room_ * pose;
        half.slices[0] = gates_[0].exit.plane();
        portals_.items.push_back(half);
        return whole.object;
    }

    const Frame& doorway(const Camera& camera) {
        doorway_.views = {{.camera = camera}};
        return doorway_;
    }
    const Frame& portals(Camera camera) {
        if (camera.pose.position.z < 0) camera.pose = far_room_ * camera.pose;
        portals_.views = find_views(camera, gates_, 4);
        return portals_;
    }

    testing::AssertionResult look_alike(const Camera& camera) {
        const Image through = picture_of(portals(camera));
        const int different = count_differences(picture_of(doorway(camera)), through, 0.2F);
        // An edge that falls on a row of pixel centres may go either way.
        if (different <= picture_width / 2 && count_hue(through, magenta) == 0)
            return testing::AssertionSuccess();
        const vec3 eye = camera.pose.position;
        return testing::AssertionFailure()
               << different << " pixels differ and " << count_hue(through, magenta)
               << " are from behind a wall, at " << eye.x << "," << eye.y << "," << eye.z;
    }

private:
    Pose far_room_;
    std::vector<Gate> gates_;
    Frame doorway_ = frame_from({});
    Frame portals_ = frame_from({});
};

Pose far_and_tilted(float degrees) {
    return {{30, 5, -20}, yaw_pitch_roll(1.1F, glm::radians(degrees))};
}

Camera looking_at_door(Random& random, float side) {
    const vec3 eye = random.between({-2, 0.9F, 0.3F}, {2, 2.7F, 3.5F}) * vec3(1, 1, side);
    return camera_at(eye, door_center + random.point(0.5F) * vec3(1, 1, 0));
}

TEST(Doorway, SamePixelsFromBothSidesAtEveryTilt) {
    Random random(1);
    for (int degrees = 0; degrees <= 180; degrees += 15) {
        TwoRooms rooms(far_and_tilted(static_cast<float>(degrees)));
        for (const float side : {1, 1, -1, -1})
            EXPECT_TRUE(rooms.look_alike(looking_at_door(random, side))) << degrees;
    }
}

TEST(Doorway, SamePixelsFarFromTheOrigin) {
    Random random(2);
    TwoRooms rooms({{900, -40, 700}, random.rotation()});
    for (const float side : {1, 1, 1, -1, -1, -1})
        EXPECT_TRUE(rooms.look_alike(looking_at_door(random, side)));
}

TEST(Doorway, SamePixelsThroughAnOrthographicLens) {
    Random random(3);
    TwoRooms rooms(far_and_tilted(40));
    for (const float side : {1, 1, 1, -1, -1, -1}) {
        const vec3 eye = random.between({-0.8F, 1.1F, 2.6F}, {0.8F, 1.7F, 3}) * vec3(1, 1, side);
        EXPECT_TRUE(rooms.look_alike(camera_at(eye, door_center, {.ortho_half_height = 0.9F})));
    }
}

TEST(Doorway, SamePixelsAtEveryMillimetreOfTheWayThrough) {
    TwoRooms rooms(far_and_tilted(60));
    for (const float yaw : {0.0F, 55.0F, 90.0F, 180.0F}) {
        for (int millimetres = 70; millimetres >= -70; millimetres -= std::abs(millimetres) > 6 ? 4 : 1) {
            const vec3 eye(0.1F, 1.4F, static_cast<float>(millimetres) / 1000);
            ASSERT_TRUE(rooms.look_alike({{eye, yaw_pitch_roll(glm::radians(yaw), -0.3F, 0.05F)}}))
                << "yaw " << yaw;
        }
    }
}

TEST(Doorway, SlicedCloneCompletesItsBody) {
    Random random(4);
    for (const float opacity : {1.0F, 0.5F}) {
        TwoRooms rooms(far_and_tilted(90));
        rooms.add_plank({{0.05F, 1, 0.2F}, yaw_pitch_roll(0.3F, 0.2F, 0.4F)}, opacity);
        for (const float side : {1, 1, 1, -1, -1, -1})
            EXPECT_TRUE(rooms.look_alike(looking_at_door(random, side))) << opacity;
    }
}

TEST(Doorway, SameCoverage) {
    TwoRooms rooms(far_and_tilted(30));
    const ObjectId plank = rooms.add_plank({{0, 1, -0.3F}, yaw_pitch_roll(0.4F)}, 1);
    const Camera camera = camera_at({0.9F, 1.6F, 1.4F}, door_center);
    const Coverage expected = coverage_of(rooms.doorway(camera), plank);
    const Coverage coverage = coverage_of(rooms.portals(camera), plank);
    EXPECT_GT(expected.pixels, 300);
    EXPECT_NEAR(coverage.pixels, expected.pixels, 5);
    EXPECT_GT(coverage.through_gates, 100);
    EXPECT_LT(coverage.through_gates, coverage.pixels - 100);

    renderer().start_measuring(rooms.portals(camera), {&plank, 1}, picture_width, picture_height);
    renderer().finish();
    EXPECT_EQ(renderer().measured().value_or(Coverage{}).through_gates, coverage.through_gates);
}

}  // namespace
}  // namespace diorama::test
