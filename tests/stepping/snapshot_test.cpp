// A restored run is the original, bit for bit, whatever came before the save.
#include <algorithm>

#include "physics/detail/broadphase.h"
#include "stepping/yard.h"

namespace diorama::test {
namespace {

constexpr ObjectId walker{1000, 1};
constexpr std::uint32_t first_thrown = 20;

Body random_body(Random& random, vec3 at) {
    const Pose pose{at, random.rotation()};
    const vec3 half = random.between(vec3(0.06F), vec3(0.2F));
    const float mass = std::exp(random.between(-1, 3));
    switch (static_cast<int>(random.between(0, 5))) {
        case 0:
            return make_body({part_at({at}, vec3(half.x), mass, true)});
        case 1:
            return make_body({part_at(pose, {half.x, half.x + half.y, half.x}, mass, true)});
        case 2:
            return make_body({part_at(pose, half, mass), part_at(pose * Pose{{0.2F, 0, 0}}, vec3(0.1F), 1),
                              part_at(pose * Pose{{0, 0.2F, 0}}, vec3(0.1F), 1, true)});
        default:
            return make_body({part_at(pose, half, mass)});
    }
}

/// A tower and a plank that fall asleep, a sliding floor, and pairs of portals: alike, of two sizes, and
/// moving.
void furnish(Yard& yard) {
    yard.scene.slabs.push_back({{{{0, 0.05F, 1.5F}}, {1, 0.05F, 0.5F}}, {0.1F, 0, 0}});
    const auto door = [](float x, float z, float yaw, float half, vec3 velocity = vec3(0)) {
        return Opening{{{x, half, z}, yaw_pitch_roll(yaw)}, vec2(half), 0, velocity};
    };
    yard.link(door(0, -1.2F, 0, 1), door(20, 0, 1, 1));
    yard.link(door(-1.2F, 0, glm::half_pi<float>(), 1), door(-20, 0, 2, 0.5F));
    yard.link(door(1.6F, 0, -glm::half_pi<float>(), 1, {-0.1F, 0, 0}), door(0, 20, 3, 1));
    yard.link(door(10, 10, 0, 1), door(-10, -10, 1, 1));
    for (std::uint32_t i = 0; i < 8; ++i)
        yard.add(i, make_body({part_at({{6, 0.1F + 0.2F * i, 6}}, vec3(0.1F), i == 7 ? 50 : 1)}));
    yard.add(8, make_body({part_at({{10, 0.05F, 10.1F}}, {0.2F, 0.05F, 0.6F}, 2)}));
    const SpaceMap& beyond = yard.space().gates()[6].map;
    yard.add(9, make_body({part_at(beyond * Pose{{10, 0.2F, 9.75F}}, vec3(0.1F), 1)}));
}

/// What a player does in a tick. It depends on the seed and the tick alone.
void play(Yard& yard, unsigned seed, int tick) {
    Random random(seed * 1000 + tick);
    const auto slot = first_thrown + static_cast<std::uint32_t>(random.between(0, 30));
    const ObjectId id{slot, 1};
    const float choice = random.between(0, 1);
    const vec3 at = random.between({-0.8F, 0.5F, -0.8F}, {0.8F, 1.6F, 0.8F});
    const vec3 velocity = random.point(choice < 0.05F ? 25 : 4);
    const vec3 spin = random.point(5);
    if (choice < 0.3F) {
        yard.add(slot, random_body(random, at), velocity, spin);
    } else if (choice < 0.34F) {
        yard.remove(id);
    } else if (choice < 0.4F && yard.scene.bodies.contains(id)) {
        yard.dynamics.set_carried(id, choice < 0.37F);
        yard.dynamics.push(id, velocity, at * 0.1F);
    }
    if (tick == 170) yard.add(10, make_body({part_at({{5, 0.7F, 6}}, vec3(0.1F), 1, true)}), {9, 0, 0});
    if (tick == 180) yard.dynamics.set_velocity({8, 1}, {0.5F, 0, 0}, vec3(0));
    yard.set_character(walker, {0.3F * std::sin(0.05F * tick), 0, -1});
    if (tick % 50 == 0)
        yard.dynamics.set_gate_pass(walker, tick % 100 ? std::nullopt : std::optional(GatePass()));
    yard.step();
}

struct Seen {
    Pose frame;
    std::pair<vec3, vec3> motion;
    float mass;
    bool asleep;
    bool operator==(const Seen&) const = default;
};

std::vector<Seen> look_at(const Yard& yard) {
    std::vector<Seen> seen;
    for (const auto& [id, body] : yard.scene.bodies)
        seen.push_back(
            {body.frame, yard.dynamics.velocity_and_spin(id), body.mass, yard.dynamics.is_asleep(id)});
    return seen;
}

TEST(Snapshots, ARestoredRunIsTheOriginalBitForBit) {
    constexpr int ticks = 210;
    int scaled_crossings = 0;
    int moving_crossings = 0;
    for (unsigned seed = 1; seed <= 3; ++seed) {
        Random random(seed);
        Yard original;
        Yard never_saved;
        furnish(original);
        furnish(never_saved);
        std::vector<std::pair<int, std::unique_ptr<Yard>>> copies;
        for (int tick = 0; tick < ticks; ++tick) {
            if (random.between(0, 1) < 0.06F || tick == 0 || tick == 160) {
                copies.emplace_back(tick, std::make_unique<Yard>(original.scene, original.space()));
                copies.back().second->dynamics.restore(*original.dynamics.save());
            }
            std::erase_if(copies, [&](const auto& copy) { return tick > copy.first + 50; });
            play(original, seed, tick);
            play(never_saved, seed, tick);
            ASSERT_TRUE(look_at(original) == look_at(never_saved)) << seed << " at " << tick;
            for (const auto& [since, copy] : copies) {
                play(*copy, seed, tick);
                ASSERT_TRUE(look_at(*copy) == look_at(original))
                    << seed << " from " << since << " at " << tick;
            }
            if (tick != 160) continue;
            for (const std::uint32_t sleeper : {0, 7, 8, 9})
                EXPECT_TRUE(original.dynamics.is_asleep({sleeper, 1}));
            EXPECT_NEAR(original.position({9, 1}).y, 0.2F, 0.002F) << "It rests on the plank's clone.";
        }
        EXPECT_FALSE(original.dynamics.is_asleep({0, 1}));
        for (const BodyCrossing& crossing : original.crossings) {
            scaled_crossings += crossing.map.scale != 1 ? 1 : 0;
            moving_crossings += crossing.map.moves() ? 1 : 0;
        }
    }
    EXPECT_GT(scaled_crossings, 5);
    EXPECT_GT(moving_crossings, 5);
}

TEST(Snapshots, OneGrowsWithTheBodiesAndNotWithThePast) {
    Yard yard;
    const std::size_t empty = bytes_of(*yard.dynamics.save());
    for (std::uint32_t i = 0; i < 100; ++i)
        yard.add(i, make_body({part_at({{0.3F * i, 0.1F, 0}}, vec3(0.1F), 1)}));
    yard.step();
    const std::size_t full = bytes_of(*yard.dynamics.save());
    EXPECT_GT(full, empty + 100 * sizeof(Pose));
    EXPECT_LT(full, 100 * 400U);
    for (std::uint32_t i = 10; i < 100; ++i) yard.remove({i, 1});
    yard.step();
    EXPECT_EQ(bytes_of(*yard.dynamics.save()) - empty, (full - empty) / 10);
}

TEST(Broadphase, FindsJustThePairsThatOverlapWhateverCameBefore) {
    Random random(1);
    Broadphase broadphase;
    std::vector<Aabb> boxes;
    for (int round = 0; round < 200; ++round) {
        if (round % 10 == 0) boxes.resize(static_cast<std::size_t>(random.between(0, 120)));
        for (Aabb& box : boxes) {
            const float choice = random.between(0, 1);
            const vec3 center = random.point(3);
            const vec3 half = random.between(vec3(0), vec3(choice < 0.002F ? 20 : 0.7F));
            box = choice < 0.1F ? Aabb::around(center, half)
                                : Aabb{box.min + center / 99.0F, box.max + center / 99.0F};
            if (choice > 0.995F) box.max.y = std::numeric_limits<float>::quiet_NaN();
        }
        std::vector<std::pair<int, int>> expected;
        for (int i = 0; i < std::ssize(boxes); ++i) {
            for (int j = i + 1; j < std::ssize(boxes); ++j) {
                if (boxes[i].overlaps(boxes[j])) expected.emplace_back(i, j);
            }
        }
        std::vector<std::pair<int, int>> found;
        for (const auto pair : broadphase.find_pairs(boxes)) found.emplace_back(pair.first, pair.second);
        std::ranges::sort(found);
        ASSERT_EQ(found, expected) << round;
    }
}

}  // namespace
}  // namespace diorama::test
