// Seeded play in closed rooms that several pairs join, with scale and motion. Nothing may get out of the
// rooms.
#include "portals/portal_sandbox.h"
#include "support/sweeps.h"

namespace diorama::test {
namespace {

/// Rooms of 8 by 4 by 8 m times their scale, with walls of no thickness, 60 m apart. Each has a portal in its
/// north wall and one in its south wall, which leads to the next room's north. The ring has no way out.
class RingOfRooms : public PortalSandbox {
public:
    struct Cell {
        float scale;
        vec3 velocity;
    };

    RingOfRooms(Random& random, bool moving) {
        for (int index = 0; index < 3; ++index) {
            const float scale = index == 0 ? 1 : std::exp2(random.between(-1.5F, 1.5F));
            cells_.push_back({scale, moving && index > 0 ? random.point(1.5F) : vec3(0)});
            build(index, random.between(-3.3F, 3.3F));
        }
        run("link south0 north1\nlink south1 north2\nlink south2 north0");
    }

    /// The room that holds the point.
    std::optional<int> cell_at(vec3 point) const {
        for (int index = 0; index < 3; ++index) {
            const Object& floor = *world().find(fmt::format("side{}_2", index));
            const vec3 local = (point - floor.pose.position) / cells_[index].scale;
            if (Aabb{{-4, 0, -4}, {4, 4, 4}}.grown(0.005F).contains(local)) return index;
        }
        return std::nullopt;
    }
    float scale_of(int cell) const { return cells_[cell].scale; }

private:
    void build(int index, float portal_x) {
        const Cell& cell = cells_.back();
        const vec3 origin(60 * index, 0, 0);
        std::string members;
        for (int side = 0; side < 6; ++side) {
            vec3 at(0, 2, 0);
            vec3 size(8, 4, 8);
            at[side / 2] += (side % 2 == 0 ? -0.5F : 0.5F) * size[side / 2];
            size[side / 2] = 0;
            run("box side{}_{} at={} size={}", index, side, as_word(origin + at * cell.scale),
                as_word(size * cell.scale));
            members += fmt::format(" side{}_{}", index, side);
        }
        for (const float sign : {-1.0F, 1.0F}) {
            const std::string name = fmt::format("{}{}", sign < 0 ? "north" : "south", index);
            run("add_portal {} at={} rot={},0,0 size={},{}", name,
                as_word(origin + vec3(sign * portal_x, 1.1F, 4 * sign) * cell.scale), sign < 0 ? 180 : 0,
                1.4F * cell.scale, 2.2F * cell.scale);
            members += " " + name;
        }
        run("group cell{0}{1}\nmove cell{0} vel={2}", index, members, as_word(cell.velocity));
    }

    std::vector<Cell> cells_;
};

TEST(ClosedRooms, BodiesThrownAtRimsStayInsideAtTheScaleOfTheirRoom) {
    Random random = sweep_random(1);
    int crossings = 0;
    for (int ring = 0; ring < sweep_count(12); ++ring) {
        RingOfRooms rooms(random, ring % 2 == 1);
        for (int shot = 0; shot < 24; ++shot) {
            const Object& portal = *rooms.world().find(shot % 2 == 0 ? "north0" : "south0");
            const vec3 aim = portal.pose.point(random.between({-0.9F, -0.9F, 0}, {0.9F, 1.3F, 0}));
            const vec3 from = random.between({-2, 1, -2}, {2, 3, 2});
            const vec3 velocity = glm::normalize(aim - from) * random.between(5, 30);
            const vec3 size = random.between(vec3(0.1F), vec3(0.6F));
            const vec3 spin = random.point(500);
            const std::string script =
                fmt::format("{} at={} mass=2 vel={} spin={}",
                            shot % 3 == 0 ? fmt::format("sphere thing radius={}", size.x / 2)
                                          : "box thing size=" + as_word(size),
                            as_word(from), as_word(velocity), as_word(spin));
            SCOPED_TRACE(fmt::format("ring {}, shot {}: {}", ring, shot, script));
            rooms.run("{}", script);
            const Object& thing = *rooms.world().find("thing");
            for (int tick = 0; tick < 50; ++tick) {
                rooms.tick();
                const auto cell = rooms.cell_at(thing.pose.position);
                ASSERT_TRUE(cell) << "tick " << tick << " at " << as_word(thing.pose.position);
                ASSERT_NEAR(thing.scale, rooms.scale_of(*cell), 1e-3F) << "tick " << tick;
            }
            crossings += thing.teleports;
            rooms.run("remove thing");
            if (ring % 2 == 1 && shot % 8 == 7) rooms.run("restart");
        }
    }
    EXPECT_GT(crossings, 100);
}

TEST(ClosedRooms, TheCharacterAndWhatItCarriesStayInsideAtTheScaleOfTheirRoom) {
    Random random = sweep_random(2);
    int crossings = 0;
    for (int ring = 0; ring < sweep_count(12); ++ring) {
        RingOfRooms rooms(random, ring % 2 == 1);
        rooms.run("move hero at=0,0,0\nmode follow {}\nprop box", ring % 3 == 0 ? "on" : "off");
        const Hero& hero = rooms.simulation.hero();
        for (int leg = 0; leg < 10; ++leg) {
            const bool north = random.between(0, 1) < 0.5F;
            const std::string name =
                fmt::format("{}{}", north ? "north" : "south", *rooms.cell_at(hero.center()));
            const Object& portal = *rooms.world().find(name);
            const vec3 offset = vec3(random.between(-0.8F, 0.8F), 0, 0.5F) * (portal.size.x / 1.4F);
            const int jump_tick = static_cast<int>(random.between(0, 200));
            const int before = rooms.teleports("hero");
            for (int tick = 0; tick < 100; ++tick) {
                if (rooms.teleports("hero") == before) {
                    const vec3 way = glm::normalize(level_part(portal.pose.point(offset) - hero.center()));
                    const vec3 stick = yaw_pitch_roll(-yaw_of(hero.gaze().direction)) * way;
                    rooms.run("input move={},{} run=1 jump={}", stick.x, -stick.z, tick == jump_tick ? 1 : 0);
                }
                rooms.tick();
                SCOPED_TRACE(fmt::format("ring {}, leg {}, tick {}", ring, leg, tick));
                for (const char* thing : {"hero", "box_1"}) {
                    const Object& object = *rooms.world().find(thing);
                    const auto cell = rooms.cell_at(rooms.world().center(object.id));
                    ASSERT_TRUE(cell) << thing << " at " << as_word(object.pose.position);
                    ASSERT_NEAR(object.scale, rooms.scale_of(*cell), 1e-3F) << thing;
                }
            }
        }
        crossings += rooms.teleports("hero");
    }
    EXPECT_GT(crossings, 40);
}

}  // namespace
}  // namespace diorama::test
