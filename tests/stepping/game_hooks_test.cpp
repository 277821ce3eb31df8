// What a game with rules of its own asks of the physics: collision filters and locked axes.
#include "stepping/yard.h"

namespace diorama::test {
namespace {

Body cube_at(vec3 at, ObjectId ignored = {}) {
    Body body = make_body({part_at({at}, vec3(0.1F), 1)});
    if (ignored) body.collides = [ignored](ObjectId other) { return other != ignored; };
    return body;
}

constexpr ObjectId first{0, 1};
constexpr ObjectId second{1, 1};

TEST(Filters, TwoBodiesCollideOnlyIfBothAgreeAtAnySpeedAndThroughAPortal) {
    for (const bool through_portal : {false, true}) {
        for (const float speed : {0.3F, 40.0F}) {
            for (const int refuser : {-1, 0, 1}) {
                SCOPED_TRACE(testing::Message() << through_portal << " " << speed << " " << refuser);
                Yard yard;
                yard.settings.gravity = 0;
                yard.link({{{0, 5, through_portal ? 0 : 9}}, vec2(1)},
                          {{{20, 5, 0}, yaw_pitch_roll(1)}, vec2(1)});
                const SpaceMap map = through_portal ? yard.space().gates()[0].map : SpaceMap();
                yard.add(0, cube_at({0, 5, 0.2F}, refuser == 0 ? second : ObjectId{7, 1}), {0, 0, -speed});
                yard.add(1, cube_at(map.point({0, 5, -0.16F}), refuser == 1 ? first : ObjectId{}));
                yard.step(60);
                EXPECT_EQ(glm::length(yard.velocity(second)) > speed / 4, refuser < 0);
                if (refuser < 0) continue;
                EXPECT_TRUE(close_to(yard.position(first), map.point({0, 5, 0.2F - speed}), 1e-3F));
            }
        }
    }
}

TEST(Filters, ABodyPassesTheCharacterAndTheWallThatItIgnores) {
    const ObjectId wall = YardScene::slab_id(1);
    for (const float speed : {2.0F, 100.0F}) {
        for (const bool ignores : {false, true}) {
            Yard yard;
            yard.settings.gravity = 0;
            yard.scene.slabs.push_back({{{{5, 1, 0}}, {1, 1, 0.01F}}});
            yard.set_character({9, 1}, vec3(0));
            yard.add(0, cube_at({0, 1, 1}, ignores ? ObjectId{9, 1} : wall), {0, 0, -speed});
            yard.add(1, cube_at({5, 1, 1}, ignores ? wall : ObjectId{9, 1}), {0, 0, -speed});
            yard.step(60);
            for (const ObjectId id : {first, second}) {
                if (ignores) {
                    EXPECT_NEAR(yard.position(id).z, 1 - speed, 1e-3F);
                } else {
                    EXPECT_GT(yard.position(id).z, 0);
                }
            }
        }
    }
}

TEST(LockedAxes, ABodyTurnsOnlyAboutThoseThatAreFree) {
    for (const vec3 factor : {vec3(1e6F, 1, 1e6F), vec3(1e6F), vec3(1e6F, 1, 1)}) {
        Yard yard;
        Body post = make_body({part_at({{0, 0.6F, 0}}, {0.1F, 0.5F, 0.15F}, 1)});
        post.inertia *= factor;
        yard.add(0, post, {0, 0, 3}, factor.y == 1 && factor.z > 1 ? vec3(0, 5, 0) : vec3(0));
        yard.step(200);
        EXPECT_TRUE(close_to(yard.dynamics.frame(first).up(), world_up, 0.01F));
        EXPECT_NEAR(yard.position(first).y, 0.5F, 0.002F);
        EXPECT_NEAR(yard.position(first).z, 0.8F, 0.25F);  // v² / (2 μ g), and a little in flight
    }
}

TEST(LockedAxes, ASpinThatIsSetAboutALockedOneGoesOn) {
    Yard yard;
    yard.settings.gravity = 0;
    Body body = make_body({part_at({{0, 5, 0}}, {0.1F, 0.5F, 0.2F}, 1)});
    body.inertia.x *= 1e6F;
    yard.add(0, body, vec3(0), {2, 0.1F, 0.1F});
    yard.step(60);
    EXPECT_TRUE(close_to(yard.dynamics.velocity_and_spin(first).second, {2, 0, 0}, 0.5F));
    EXPECT_TRUE(close_to(yard.dynamics.frame(first).right(), {1, 0, 0}, 0.2F));
}

}  // namespace
}  // namespace diorama::test
