// Shots and throws all over whole rooms: ours, and other people's where they are at hand.
#include "formats/text_file.h"
#include "portals/portal_sandbox.h"

namespace diorama::test {
namespace {

class RealRooms : public testing::TestWithParam<const char*>, public PortalSandbox {
protected:
    void SetUp() override {
        const std::string_view name = GetParam();
        if (!name.ends_with(".json")) {
            SKIP_WITHOUT_SHARED_FOLDER();
        }
        load(name.ends_with(".json") ? source_folder() / "assets" / name : shared_folder() / "rooms" / name);
        run("move hero at=0,500,0\nbox perch at=0,499.5,0 size=2,1,2");
    }

    /// From about the spawn point, until both are open. False if that takes too many shots.
    bool open_both(Random& random) {
        run("portal close");
        for (int shot = 0, placed = 0; shot < 200; ++shot) {
            const vec3 direction = random.direction() * vec3(1, 0.4F, 1);
            if (!shoot(placed == 0 ? "blue" : "orange", world().spawn().feet + world_up * 1.3F,
                       direction)["placed"]
                     .get<bool>())
                continue;
            if (++placed == 2) return true;
        }
        return false;
    }

    /// Whether nothing stands before the middle of the opening, up to this far from it.
    bool is_clear(const Opening& opening, float depth) const {
        const Obb space{opening.pose * Pose{{0, 0, depth / 2 + 0.005F}},
                        vec3(opening.half_size * vec2(0.75F, 0.5F), depth / 2)};
        Surroundings near;
        world().gather(space, 0, {.through_gates = false}, near);
        return std::ranges::none_of(
            near.triangles, [&](const Triangle& triangle) { return separation(space, triangle).gap < 0; });
    }
};

TEST_P(RealRooms, RaysAndPropsPassEveryPairCleanly) {
    Random random(11);
    int clean_throws = 0;
    for (int pair = 0; pair < 12; ++pair) {
        SCOPED_TRACE(pair);
        ASSERT_TRUE(open_both(random));
        const Gate gate = world().gates().front();
        for (int i = 0; i < 20; ++i) {
            const vec3 from =
                gate.entry.pose.point({vec2(random.point(0.99F)) * gate.entry.half_size, 0.02F});
            const Trace trace = world().ray({from, -gate.entry.normal()}, 0.06F, {.fixed_only = true});
            EXPECT_EQ(trace.gates(), 1);
            EXPECT_FALSE(trace.hit);
        }
        if (!is_clear(gate.entry, 0.6F) || !is_clear(gate.exit, 0.6F)) continue;
        ++clean_throws;
        const vec3 start = gate.entry.pose.point({0.1F, 0.2F, 0.35F});
        const vec3 velocity = gate.entry.normal() * -7.0F;
        run("set physics.gravity 0\nbox prop at={} size=0.25,0.25,0.25 mass=1 vel={} spin=50,90,20\nstep 6",
            as_word(start), as_word(velocity));
        EXPECT_TRUE(close_to(position("prop"), gate.map.point(start + velocity * 0.1F), 1e-3F));
        run("remove prop");
    }
    EXPECT_GE(clean_throws, 2);
}

TEST_P(RealRooms, ThrowsAtTheRimNeverEndInAWall) {
    Random random(12);
    int throws = 0;
    for (int i = 0; i < 120; ++i) {
        if (i % 12 == 0) {
            ASSERT_TRUE(open_both(random));
        }
        const Opening entry = world().gates()[i % 2].entry;
        vec2 on_rim = vec2(random.point(1)) * entry.half_size;
        on_rim[i / 2 % 2] =
            std::copysign(entry.half_size[i / 2 % 2] - random.between(0, 0.12F), on_rim[i / 2 % 2]);
        const vec3 start = entry.pose.point({on_rim * 0.5F, 0.25F});
        const vec3 velocity = glm::normalize(entry.pose.point({on_rim, 0}) - start) * random.between(3, 20);
        run("box prop at={} size=0.2,0.15,0.1 mass=1 vel={} spin={}", as_word(start), as_word(velocity),
            as_word(random.point(500)));
        const bool starts_free = depth_in_walls("prop") == 0;
        throws += starts_free ? 1 : 0;
        tick(starts_free ? 90 : 0);
        EXPECT_TRUE(!starts_free || depth_in_walls("prop") < 0.02F) << "throw " << i << ": " << state("prop");

        EXPECT_GT(position("prop").y, world().bounds(world().find("room")->id).min.y - 0.2F) << "throw " << i;
        run("remove prop");
    }
    EXPECT_GT(throws, 60);
}

TEST_P(RealRooms, TheCharacterWalksThroughThePairThatIsFoundFromTheStart) {
    run("move hero at={}", as_word(world().spawn().feet));
    ASSERT_EQ(run("find_portals")["placed"], true);
    const Gate gate = world().gates().front();
    const vec3 start = gate.entry.pose.point({0, -gate.entry.half_size.y, 0.5F});
    run("move hero at={} rot={},0,0\ninput move=0,1\nstep 35", as_word(start),
        glm::degrees(yaw_of(-gate.entry.normal())));
    EXPECT_EQ(teleports("hero"), 1);
    EXPECT_GT(gate.exit.plane().distance(position("hero")), 0.3F);
}

INSTANTIATE_TEST_SUITE_P(Portals, RealRooms,
                         testing::Values("apartment/apartment.json", "sh3d_studio_furnished/studio.obj",
                                         "sh3d_attic_house_empty/attic.obj", "sketchup_bedroom/bedroom.obj",
                                         "sketchup_vault/vault.obj"),
                         [](const auto& room) {
                             return path_text(std::filesystem::path(room.param).stem());
                         });

}  // namespace
}  // namespace diorama::test
