#include "physics/hull.h"

#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include "bullet/game_world.h"
#include "physics/body.h"
#include "physics/detail/contacts/convex_geometry.h"

namespace diorama::test {
namespace {

std::vector<vec3> cloud(Random& random, int count) {
    const vec3 size = random.between(vec3(0.05F), vec3(0.6F));
    std::vector<vec3> points(count);
    for (vec3& point : points) point = random.direction() * size;
    return points;
}

TEST(Hulls, TheirGapAgreesWithBulletsDistance) {
    Random random(1);
    GameWorld game;
    int overlaps = 0;
    for (int i = 0; i < 300; ++i) {
        const std::vector<vec3> own = cloud(random, 4 + i % 20);
        const std::vector<vec3> theirs = cloud(random, i % 3 == 0 ? 3 : 12);
        const Pose pose = random.pose(0.4F);
        const auto [hull, box] = make_hull(own);
        const auto [other_hull, other_box] = make_hull(theirs);
        const Convex shape{pose * box, false, &hull};
        const Convex other{other_box, false, &other_hull};
        const float gap = i % 3 == 0 ? separation(shape, Triangle{theirs[0], theirs[1], theirs[2]}).gap
                                     : separation(shape, other).gap;

        const std::array shapes{game.hull(own), game.hull(theirs)};
        for (btConvexHullShape* each : shapes) each->setMargin(0);
        btGjkEpaSolver2::sResults result{};
        if (btGjkEpaSolver2::Distance(shapes[0], to_bullet(pose), shapes[1], to_bullet(Pose{}), {1, 0, 0},
                                      result)) {
            EXPECT_GT(gap, -1e-3F) << i;
            EXPECT_LT(gap, result.distance + 1e-3F) << i;
        } else if (btGjkEpaSolver2::Penetration(shapes[0], to_bullet(pose), shapes[1], to_bullet(Pose{}),
                                                {1, 0, 0}, result)) {
            EXPECT_NEAR(gap, result.distance, 2e-3F) << i;
            ++overlaps;
            std::vector<Contact> contacts;
            if (i % 3 != 0) add_contacts(shape, other, contacts);
            EXPECT_EQ(contacts.empty(), i % 3 == 0) << i;
        }
    }
    EXPECT_GT(overlaps, 60);
}

TEST(Hulls, OfABoxHaveSixSidesAndTheBoxsInertia) {
    Random random(2);
    for (int i = 0; i < 50; ++i) {
        const Obb solid{random.pose(3), random.between({0.1F, 0.3F, 0.6F}, {0.2F, 0.5F, 2})};
        const auto [hull, box] = make_hull(solid.corners());
        EXPECT_EQ(hull.faces.size(), 6U);
        EXPECT_EQ(hull.edges.size(), 12U);
        const BodyPart as_hull{{{box, false, &hull}}, 2};
        const BodyPart as_box{{{solid}}, 2};
        EXPECT_NEAR(as_hull.volume(), as_box.volume(), 1e-3F);
        const vec3 own = make_body({as_hull}).inertia;
        const vec3 right = make_body({as_box}).inertia;
        EXPECT_NEAR(own.x + own.y + own.z, right.x + right.y + right.z, 1e-3F);
        EXPECT_NEAR(min_component(own), min_component(right), 1e-4F);
    }
}

TEST(Hulls, HoldTheirPointsHoweverFlatOrMany) {
    Random random(3);
    const std::vector<vec3> many = cloud(random, 3000);
    for (const std::vector<vec3>& points :
         {many, {{1, 2, 3}}, {{0, 0, 0}, {1, 1, 1}}, {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}}}) {
        const auto [hull, box] = make_hull(points);
        EXPECT_LE(hull.corners.size(), most_hull_corners);
        EXPECT_GT(hull.volume, 0);
        const float allowed = points.size() > most_hull_corners ? 0.03F * glm::length(box.half_size) : 0;
        for (const vec3 point : points) ASSERT_GT(depth_inside({box, false, &hull}, point), -allowed);
    }
}

}  // namespace
}  // namespace diorama::test
