#include "physics/detail/contacts/triangle_contacts.h"
#include "physics/detail/continuous/time_of_impact.h"
#include "support/geometry.h"

namespace diorama::test {
namespace {

std::vector<Contact> contacts_on_tiles(const Obb& box) {
    std::vector<Contact> contacts;
    for (int tile = 0; tile < 400; ++tile) {
        const vec3 corner = vec3(tile % 20 - 10, 0, tile / 20 - 10) * 0.1F;
        const vec3 across = corner + vec3(0.1F, 0, 0.1F);
        add_contacts(box, {corner, corner + vec3(0.1F, 0, 0), across}, {}, contacts);
        add_contacts(box, {corner, corner + vec3(0, 0, 0.1F), across}, {}, contacts);
    }
    reduce_contacts(contacts);
    return contacts;
}

TEST(Contacts, ABoxOnTilesOfEitherWindingFeelsOneFlatFloor) {
    Random random(1);
    for (int i = 0; i < 50; ++i) {
        const Pose pose{random.between({-0.3F, 0.099F, -0.3F}, {0.3F, 0.099F, 0.3F}),
                        yaw_pitch_roll(random.between(0, 7))};
        const std::vector<Contact> contacts = contacts_on_tiles({pose, {0.3F, 0.1F, 0.2F}});
        ASSERT_EQ(contacts.size(), 4U);
        for (const Contact& contact : contacts) {
            EXPECT_TRUE(close_to(contact.normal, world_up, 1e-5F));
            EXPECT_NEAR(contact.gap, -0.001F, 1e-5F);
        }
    }
}

TEST(Contacts, EveningOutKeepsForceAndTorque) {
    const std::array<Contact, 4> legs{
        {{{-1, 0, -2}, world_up}, {{1, 0, 2}, world_up}, {{1, 0, -2}, world_up}, {{-1, 0, 2}, world_up}}};
    std::array<float, 4> loads{6, 2, 0, 0};
    even_out(legs, loads);
    EXPECT_EQ(loads, (std::array<float, 4>{4, 0, 2, 2}));
}

TEST(Contacts, AMovingBoxIsClearUntilItsTimeOfImpact) {
    Random random(5);
    int touches = 0;
    for (int i = 0; i < 500; ++i) {
        const Triangle triangle{random.point(1), random.point(1), random.point(1)};
        const Obb box{{}, random.between(vec3(0), vec3(0.5F))};
        const Pose start{random.direction() * 3.0F, random.rotation()};
        const Motion motion{start, (random.point(1) - start.position) * 2.0F, random.point(i % 2 * 0.5F)};
        const auto fraction = time_of_impact({{box}, motion}, triangle);
        const auto gap_at = [&](float part) {
            return separation(motion.at(fraction.value_or(1) * part) * box, triangle).gap;
        };
        // A turn is followed in steps of no less than a 32nd.
        const float tolerance = 1e-3F + glm::length(motion.turn) * glm::length(box.half_size) / 32;
        for (int step = 0; step <= 100; ++step) ASSERT_GT(gap_at(static_cast<float>(step) / 100), -tolerance);
        EXPECT_TRUE(!fraction || gap_at(1) < 1e-3F);
        touches += fraction ? 1 : 0;
    }
    EXPECT_GT(touches, 100);
}

}  // namespace
}  // namespace diorama::test
