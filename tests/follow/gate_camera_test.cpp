// The follow camera on random walks round and through a pair of portals.
#include "follow/playground.h"
#include "modes/follow/follow_mode.h"
#include "support/sweeps.h"

namespace diorama::test {
namespace {

struct PortalLayout {
    std::string_view name;
    Opening blue;
    Opening orange;
};

std::ostream& operator<<(std::ostream& out, const PortalLayout& layout) {
    return out << layout.name;
}

Opening upright_at(float x, float z, float yaw_degrees) {
    return opening_at({x, 1.05F, z}, yaw_pitch_roll(glm::radians(yaw_degrees)) * vec3(0, 0, 1));
}

Opening lying_at(float x, float z) {
    return opening_at({x, 0, z}, world_up, {0, 0, -1});
}

const std::array<PortalLayout, 7> portal_layouts{{{"Square", upright_at(0, -5, 0), upright_at(40, 0, -90)},
                                                  {"Slanted", upright_at(0, -5, 25), upright_at(40, 0, 140)},
                                                  {"OneWall", upright_at(-2, -5, 0), upright_at(2, -5, 0)},
                                                  {"Facing", upright_at(0, -3, 0), upright_at(0, 3, 180)},
                                                  {"FloorAndWall", lying_at(0, 0), upright_at(40, 0, -90)},
                                                  {"WallAndFloor", upright_at(0, -5, 0), lying_at(40, 0)},
                                                  {"TwoFloors", lying_at(0, 0), lying_at(40, 0)}}};

/// The worst of some walks.
struct CameraMotion {
    float metres = 0;   ///< In one tick, through the gates.
    float degrees = 0;  ///< Likewise.
    int crossings = 0;
    int most_in_a_second = 0;
    int cuts = 0;      ///< Crossings that were not through an opening.
    int flickers = 0;  ///< Crossings back within half a second, while the character has made none.
    int jolts = 0;
    int ticks_behind_rim = 0;
};

class PortalWalk : public Playground {
public:
    PortalWalk(const PortalLayout& layout, std::string_view strategy) {
        play_portals(false);
        add_ground();
        int walls = 0;
        for (const Opening& opening : {layout.blue, layout.orange}) {
            if (opening.normal().y > 0.5F ||
                (walls > 0 && opening.plane().distance(layout.blue.pose.position) == 0))
                continue;
            run("box wall{} at={} size=40,10,0.2 rot={},0,0", walls++,
                as_word(opening.pose.point({0, 3, -0.1F})), glm::degrees(yaw_of(-opening.normal())));
        }
        open_gates(layout.blue, layout.orange);
        run("set follow.occlusion {}", strategy);
    }

    /// Goes up to the blue portal, and then from one whim to the next.
    void wander(unsigned seed) {
        Random random(seed);
        const Opening& blue = world().gates()[0].entry;
        const vec3 out = blue.normal().y > 0.5F ? vec3(0, 0, 1) : blue.normal();
        const float turned = seed % 3 == 0 ? random.between(-180, 180) : random.between(-30, 30);
        put(level_part(blue.pose.position) + out * 2.0F, glm::degrees(yaw_of(-out)) + turned);
        step();
        crossed_at_.clear();
        for (int whim = 0; whim < 10; ++whim) {
            const float choice = whim == 0 ? 0 : random.between(0, 1);
            const int ticks = static_cast<int>(random.between(10, 70));
            // Drawn one by one: compilers work out a call's arguments in different orders.
            const bool jumps = random.between(0, 1) < 0.1F;
            const bool runs = random.between(0, 1) < 0.3F;
            run("input move=0,0 look=0,0 run={} jump={}", runs, jumps);
            if (choice < 0.45F) {
                cross(random.between(-0.3F, 0.3F), ticks / 3);
            } else if (choice < 0.85F) {
                const float way = glm::radians(45 * std::floor(random.between(0, 8)));
                run("input move={},{}", std::sin(way), std::cos(way));
                watch(ticks);
            } else {
                run("input look={},0", random.between(-120, 120));
                watch(ticks);
            }
        }
    }

    void watch(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) watch_one();
    }

    CameraMotion worst;

private:
    /// Heads for the nearest opening, and goes on for a while after it.
    void cross(float aside, int ticks_after) {
        const int before = teleports();
        for (int tick = 0; tick < 150 && teleports() == before; ++tick) {
            const Opening& opening = std::ranges::min_element(world().gates(), {}, [&](const Gate& gate) {
                                         return glm::distance(gate.entry.pose.position, center());
                                     })->entry;
            const bool in_line = std::abs(opening.pose.local_point(center()).x) < 0.35F;
            const vec3 way = level_part(opening.pose.point({aside, 0, in_line ? -0.5F : 0.3F}) - center());
            steer(way / std::max(glm::length(way), 1e-3F));
            watch_one();
        }
        watch(ticks_after);
    }

    void watch_one() {
        const GameCamera before = camera();
        const float boom = simulation.mode<FollowMode>()->state().shot.boom.length;
        step();
        const FollowStatus status = simulation.mode<FollowMode>()->status();
        worst.jolts += std::abs(status.boom - boom) > 0.1F ? 1 : 0;
        const Pose& now = camera().now.pose;
        Pose then = before.now.pose;
        if (camera().teleports != before.teleports) {
            const Gate& gate = *std::ranges::min_element(world().gates(), {}, [&](const Gate& one) {
                return glm::distance(one.map.point(then.position), now.position) +
                       0.01F * glm::distance(one.entry.pose.position, then.position);
            });
            const bool through =
                crossing(gate.entry, then.position, gate.map.local_point(now.position)).has_value();
            worst.cuts += through ? 0 : 1;
            then = gate.map * then;
            note_crossing();
        }
        worst.metres = std::max(worst.metres, glm::distance(then.position, now.position));
        worst.degrees = std::max(worst.degrees, degrees_between(then.rotation, now.rotation));
        worst.ticks_behind_rim += status.lens_in_geometry ? 1 : 0;
    }

    void note_crossing() {
        const std::int64_t tick = simulation.stage().tick;
        ++worst.crossings;
        const bool hero_stayed = std::exchange(hero_crossings_then_, teleports()) == teleports();
        worst.flickers +=
            hero_stayed && !crossed_at_.empty() && tick - crossed_at_.back() < ticks_per_second / 2 ? 1 : 0;
        crossed_at_.push_back(tick);
        std::erase_if(crossed_at_, [&](std::int64_t then) { return tick - then >= ticks_per_second; });
        worst.most_in_a_second = std::max(worst.most_in_a_second, static_cast<int>(crossed_at_.size()));
    }

    std::vector<std::int64_t> crossed_at_;
    int hero_crossings_then_ = 0;
};

class CameraAtPortals : public testing::TestWithParam<PortalLayout> {};

INSTANTIATE_TEST_SUITE_P(Layouts, CameraAtPortals, testing::ValuesIn(portal_layouts),
                         [](const auto& layout) { return std::string(layout.param.name); });

/// Through a floor the character itself falls and rights itself, and the camera keeps up.
bool has_walls_only(const PortalLayout& layout) {
    return layout.blue.normal().y + layout.orange.normal().y < 0.5F;
}

TEST_P(CameraAtPortals, AutoMakesNoCutAndDoesNotFlicker) {
    const bool walls_only = has_walls_only(GetParam());
    PortalWalk walk(GetParam(), "auto");
    for (unsigned seed = 0; seed < 200; ++seed) walk.wander(sweep_seed(seed));
    const CameraMotion& worst = walk.worst;
    EXPECT_GT(worst.crossings, 250);
    EXPECT_EQ(worst.cuts, 0);
    // A fall through a floor can take the lens in and out before the character follows.
    EXPECT_LE(worst.flickers, walls_only ? 0 : worst.crossings / 25);
    EXPECT_LE(worst.most_in_a_second, 3);
    EXPECT_LT(worst.jolts, walk.simulation.stage().tick / (walls_only ? 200 : 35));
    // A running jump and `follow.portal_speed`; the player's turn, `follow.portal_turn` and a rise over the
    // head.
    EXPECT_LT(worst.metres, walls_only ? 0.28F : 0.8F);
    EXPECT_LT(worst.degrees, walls_only ? 11.5F : 14.0F);
}

TEST_P(CameraAtPortals, PullNeitherJumpsNorFlickers) {
    const bool walls_only = has_walls_only(GetParam());
    PortalWalk walk(GetParam(), "pull");
    for (unsigned seed = 0; seed < 12; ++seed) walk.wander(seed);
    EXPECT_GT(walk.worst.crossings, 15);
    EXPECT_LT(walk.worst.metres, walls_only ? 0.26F : 0.8F);
    EXPECT_LT(walk.worst.degrees, walls_only ? 6.2F : 13.0F);
    EXPECT_LE(walk.worst.most_in_a_second, 3);
    // Pull jumps past whatever bars its way, and a floor can.
    EXPECT_LE(walk.worst.cuts, walls_only ? 0 : 1);
    EXPECT_LT(walls_only ? walk.worst.ticks_behind_rim : 0, walk.simulation.stage().tick / 100);
}

TEST(CameraAtAPortal, DoesNotFlickerWhenTheCharacterTurnsAlongTheWall) {
    for (const std::string_view strategy : {"auto", "pull"}) {
        for (int ticks_ahead = 70; ticks_ahead <= 130; ticks_ahead += 15) {
            SCOPED_TRACE(fmt::format("{} {}", strategy, ticks_ahead));
            PortalWalk walk(portal_layouts[0], strategy);
            walk.run("move hero at=0,0,-2 rot=0,0,0\ninput move=0,1\nstep {}\ninput move=1,0", ticks_ahead);
            walk.watch(140);
            EXPECT_LE(walk.worst.most_in_a_second, 2);
            EXPECT_LT(walk.worst.metres, 0.26F);
            EXPECT_LT(walk.worst.degrees, 6.2F);
        }
    }
}

}  // namespace
}  // namespace diorama::test
