// Walks, runs and jumps at the rims of portals. They are judged against the room's own triangles, uncut.
#include "follow/playground.h"
#include "formats/text_file.h"
#include "support/room_builder.h"
#include "support/sweeps.h"

namespace diorama::test {
namespace {

/// A closed room of single skins whose north wall, at z = 0, carries portals from x = -1.3 to 0. What lies at
/// x = 0 is a recess, a pillar's side, a corner, a door frame or the end of a thin partition.
RoomMesh room_with_feature(int feature, Random& random) {
    const float depth = feature == 0 ? random.between(0.03F, 0.3F) : random.between(0.4F, 1.5F);
    RoomMesh room;
    room.add(box_room({8, 3, 5 + depth}), {0, 0, (5 - depth) / 2});
    room.add_quad({-1.3F, 0, 0}, {1.3F, 0, 0}, {0, 3, 0});
    if (feature != 4) {
        for (const float x : {-1.3F, 0.0F}) room.add_quad({x, 0, 0}, {0, 0, -depth}, {0, 3, 0});
    }
    if (feature == 2) room.add_quad({0, 0, 0}, {0, 0, random.between(0.1F, 1.5F)}, {0, 3, 0});
    if (feature == 3) {
        room.add_box({{0, 0, -0.12F}, {0.07F, 2.1F, random.between(0.02F, 0.06F)}});
        room.add_box({{0.9F, 0, -0.12F}, {4, 3, 0}});
    }
    if (random.between(0, 1) < 0.5F) room.add_box({{-1.3F, 0, 0}, {0, 0.1F, random.between(0.005F, 0.028F)}});
    return room;
}

class RimWalker : public Playground {
public:
    RimWalker() { play_portals(true); }

    int approaches = 0;
    int crossings = 0;

    /// Every other character has the default size and speeds.
    void choose_character(Random& random, bool usual) {
        const float radius = usual ? 0.3F : random.between(0.2F, 0.5F);
        const float height = usual ? 1.75F : random.between(1, 2.2F);
        const float speed = usual ? 6 : random.between(3, 20);
        run("set hero.radius {}\nset hero.height {}\nset hero.run_speed {}", radius, height, speed);
    }

    void approach(const Opening& entry, Random& random) {
        const float side = random.between(0, 1) < 0.5F ? -1.0F : 1.0F;
        const float aim = side * (entry.half_size.x + random.between(-0.45F, 0.45F));
        const float heading = random.between(-1.45F, 1.45F);
        const float distance = random.between(0.6F, 1.6F);
        const bool runs = random.between(0, 1) < 0.5F;
        const int jump_tick = static_cast<int>(random.between(0, 90)) - 45;
        vec3 away = entry.pose.direction({std::sin(heading), 0, std::cos(heading)});
        vec3 start = entry.pose.point({aim, 0.5F - entry.half_size.y, 0.3F}) + away * distance;
        if (entry.normal().y > 0.5F) {
            away = entry.pose.direction({std::sin(2 * heading), std::cos(2 * heading), 0});
            start = entry.pose.point({aim, 0, 0.5F}) + away * (distance + entry.half_size.y);
        }
        const vec3 before_portal = entry.pose.point({0, 0, 0.05F});
        const auto floor = world().ray({start, -world_up}, 1.5F, uncut()).hit;
        if (!floor || is_parted(before_portal, start)) return;
        const std::string script =
            fmt::format("move hero at={} rot={},0,0\ninput move=0,1 run={} jump=0", as_word(floor->point),
                        glm::degrees(yaw_of(-away)), runs ? 1 : 0);
        run("{}", script);
        if (sunk_depth() > 0.005F) return;  // It fits nowhere here.
        ++approaches;
        SCOPED_TRACE(fmt::format("{}\njump at {}", script, jump_tick));
        watch(runs ? 50 : 80, jump_tick);
    }

    /// With steady input.
    void watch(int ticks, int jump_tick = -1) {
        vec3 last_move(0);
        std::vector<int> reversals;  // Their ticks; twice for one on foot.
        for (int tick = 0; tick < ticks; ++tick) {
            if (tick == jump_tick) run("input jump=1");
            const vec3 from = center();
            const int crossed_before = teleports();
            step();
            if (teleports() != crossed_before) {
                ++crossings;
                last_move = vec3(0);
                continue;
            }
            ASSERT_FALSE(is_parted(from, center())) << "through a wall at tick " << tick;
            ASSERT_LT(sunk_depth(), 0.01F) << "tick " << tick << " at " << as_word(feet());
            const vec3 move = level_part(center() - from);
            const bool large = std::min(glm::length(move), glm::length(last_move)) > 0.002F;
            if (large && glm::dot(move, last_move) < -0.5F * glm::length(move) * glm::length(last_move)) {
                // In a third of a second, three on foot are a shake. A fall down a gully may glance off its
                // sides as often, so in the air it takes five.
                reversals.insert(reversals.end(), hero().grounded ? 2 : 1, tick);
                std::erase_if(reversals, [&](int then) { return then < tick - 20; });
                ASSERT_LT(reversals.size(), 5U) << "shakes at tick " << tick << " at " << as_word(feet());
            }
            last_move = move;
        }
    }

private:
    static Filter uncut() { return {.fixed_only = true, .through_gates = false}; }

    bool is_parted(vec3 from, vec3 to) const {
        const float length = glm::distance(from, to);
        const auto hit =
            length > 1e-6F ? world().ray({from, (to - from) / length}, length, uncut()).hit : std::nullopt;
        return hit && std::ranges::none_of(world().gates(), [&](const Gate& gate) {
                   const vec3 point = glm::abs(gate.entry.pose.local_point(hit->point));
                   return glm::all(glm::lessThan(point, vec3(gate.entry.half_size, 0.001F))) &&
                          gate.entry.plane().distance(to) > -0.001F;
               });
    }

    /// Into a rim, or into any triangle that is not seen through an opening from its centre.
    float sunk_depth() {
        const Capsule body = simulation.hero().shape().at(feet());
        float depth = 0;
        for (const Gate& gate : world().gates()) {
            const auto corners = gate.entry.corners();
            for (std::size_t i = 0; i < 4 && gate.entry.plane().distance(center()) > 0; ++i) {
                const auto [on_axis, on_rim] =
                    closest_between_segments(body.a, body.b, corners[i], corners[(i + 1) % 4]);
                depth = std::max(depth, body.radius - glm::distance(on_axis, on_rim));
            }
        }
        world().gather(body, 0, uncut(), near_);
        for (const Triangle& triangle : near_.triangles) {
            const Proximity found = proximity(body, triangle);
            const auto hides = [&](const Gate& gate) {
                const vec3 point = gate.entry.pose.local_point(found.point);
                return gate.entry.plane().distance(center()) > -0.001F && point.z < 0.002F &&
                       std::abs(point.x) < gate.entry.half_size.x &&
                       std::abs(point.y) < gate.entry.half_size.y + 0.3F;
            };
            if (std::ranges::none_of(world().gates(), hides)) depth = std::max(depth, -found.gap);
        }
        return depth;
    }

    Surroundings near_;
};

TEST(RimWalks, NoneGetsOutOrShakesBesideRecessesPillarsCornersAndFrames) {
    Random random = sweep_random(1);
    RimWalker walker;
    const ScratchFolder folder;
    const int rooms = sweep_count(30);
    for (int room = 0; room < rooms; ++room) {
        const RoomMesh mesh = room_with_feature(room % 5, random);
        const float yaw = random.between(0, 6);
        const quat turn = yaw_pitch_roll(yaw);
        RoomMesh turned = mesh;
        for (vec3& position : turned.positions) position = turn * position;
        walker.run("load {} unit=m up=y", as_word(path_text(folder.write("room.obj", turned.obj_text()))));
        walker.shoot("blue", opening_at(turn * vec3(-0.2F, 1.2F, 0), turn * vec3(0, 0, 1)));
        // In a corner of a wall, or of the floor.
        walker.shoot("orange", room % 3 == 2
                                   ? opening_at(turn * vec3(3.8F, 0, 4), world_up, turn * vec3(0, 0, 1))
                                   : opening_at(turn * vec3(3.8F, 1.2F, 5), turn * vec3(0, 0, -1)));
        walker.choose_character(random, room % 2 == 0);
        SCOPED_TRACE(fmt::format("room {}", room));
        for (int i = 0; i < 90; ++i)
            walker.approach(walker.world().gates()[i % 4 == 0 ? 1 : 0].entry, random);
        if (HasFailure()) return;
    }
    EXPECT_GT(walker.approaches, rooms * 40);
    EXPECT_GT(walker.crossings, rooms * 4);
    RecordProperty("approaches", walker.approaches);
}

TEST(RimWalks, BodiesThrownIntoARecessBesideARimMeetItsWalls) {
    Random random = sweep_random(2);
    Playground ground;
    ground.play_portals(true);
    const ScratchFolder folder;
    for (int room = 0; room < sweep_count(6); ++room) {
        const RoomMesh mesh = room_with_feature(0, random);
        ground.run("load {} unit=m up=y", as_word(path_text(folder.write("room.obj", mesh.obj_text()))));
        ground.shoot("blue", opening_at({-0.2F, 1.2F, 0}, {0, 0, 1}));
        ground.shoot("orange", opening_at({2, 1.2F, 5}, {0, 0, -1}));
        ground.put({-3, 0, 4});
        for (int i = 0; i < 20; ++i) {
            // It slides along the floor and the recess's side, which is flush with the rim.
            const float half = random.between(0.1F, 0.3F);
            const float speed = random.between(1, 4);
            const std::string shape = i % 2 == 0 ? fmt::format("box prop size={0},{0},{0}", 2 * half)
                                                 : fmt::format("sphere prop radius={}", half);
            ground.run("{} at={},{},{} vel=0,0,{} mass=1 friction=0 bounce=0", shape, half + 0.002F, half,
                       half + 0.1F, -speed);
            for (int tick = 0; tick < 40; ++tick) {
                ground.step();
                const vec3 at = ground.world().find("prop")->pose.position;
                ASSERT_GT(at.z - half, mesh.bounds().min.z - 0.025F) << shape << " at " << speed;
                ASSERT_GT(at.y, half - 0.01F) << shape << " at " << speed;
            }
            ground.run("remove prop");
        }
    }
}

class RimWalksInRooms : public testing::TestWithParam<const char*>, public RimWalker {
protected:
    /// On walls, from places in sight of the spawn point.
    bool open_both(Random& random) {
        run("portal close");
        const vec3 eye = world().spawn().feet + world_up;
        for (int shot = 0, placed = 0; shot < 300; ++shot) {
            const vec3 aside = glm::normalize(level_part(random.direction()) + vec3(1e-4F, 0, 0));
            const float free = world().ray({eye, aside}, 6, {.through_gates = false}).distance;
            const vec3 from = eye + aside * (free * random.between(0, 0.8F));
            const vec3 direction = random.direction() * vec3(1, 0.1F, 1);
            const Json reply = run("portal {} from={} dir={}", placed == 0 ? "blue" : "orange", as_word(from),
                                   as_word(direction));
            if (reply["placed"] == true && std::abs(vec3_of(reply["normal"]).y) < 0.5F && ++placed == 2)
                return true;
        }
        return false;
    }
};

TEST_P(RimWalksInRooms, NoneGetsOutOrShakes) {
    const std::string_view name = GetParam();
    if (!name.ends_with(".json")) {
        SKIP_WITHOUT_SHARED_FOLDER();
    }
    load(name.ends_with(".json") ? source_folder() / "assets" / name : shared_folder() / "rooms" / name);
    Random random = sweep_random(3);
    // A room with no wall for the usual portals gets small ones.
    if (!open_both(random)) run("set portal.width 0.5\nset portal.height 0.6");
    const int pairs = sweep_count(6);
    for (int pair = 0; pair < pairs; ++pair) {
        if (!open_both(random)) continue;
        choose_character(random, pair % 2 == 0);
        const auto shot = [&](std::size_t gate) {
            const Opening& entry = world().gates()[gate].entry;
            return fmt::format("from={} dir={}", as_word(entry.pose.point({0, 0, 0.05F})),
                               as_word(-entry.normal()));
        };
        SCOPED_TRACE(fmt::format("set hero.radius {}\nset hero.height {}\nportal blue {}\nportal orange {}",
                                 simulation.hero().shape().radius, simulation.hero().shape().height, shot(0),
                                 shot(1)));
        for (int i = 0; i < 30; ++i) approach(world().gates()[i % 2].entry, random);
        if (HasFailure()) return;
    }
    EXPECT_GT(approaches, pairs * 4);
    RecordProperty("approaches", approaches);
}

INSTANTIATE_TEST_SUITE_P(Rooms, RimWalksInRooms,
                         testing::Values("apartment/apartment.json", "sh3d_studio_furnished/studio.obj",
                                         "sh3d_attic_house_empty/attic.obj",
                                         "cornell_box/CornellBox-Original.obj", "viking_room/viking_room.obj",
                                         "sketchup_bedroom/bedroom.obj", "sketchup_vault/vault.obj",
                                         "blender_lroom/concord.obj", "magicavoxel_gallery/room.obj",
                                         "rhino_apartment_block/AngelHouse_Bauhaus-in-Israel.obj"),
                         [](const auto& room) {
                             return path_text(std::filesystem::path(room.param).parent_path());
                         });

TEST(RimWalks, ItStopsInTheBedroomsRecessAndRestsOnTheAtticsRim) {
    SKIP_WITHOUT_SHARED_FOLDER();
    RimWalker walker;
    walker.load(shared_folder() / "rooms/sketchup_bedroom/bedroom.obj");
    walker.run("portal blue from=0,-0.7,0.8 dir=1,0,0\nportal orange from=-0.1,-1,2 dir=0,0,1");
    walker.run("move hero at=0.5,-1.75,2.2 rot=160,0,0\ninput move=0,1");
    walker.watch(153);
    EXPECT_TRUE(walker.crossings > 0 || std::abs(walker.feet().z - 2.77F) < 0.01F) << as_word(walker.feet());

    walker.load(shared_folder() / "rooms/sh3d_attic_house_empty/attic.obj");
    walker.run("portal blue from=6.532853,1.2,0.5794309 dir=0.4573439,0,-0.8892899");
    walker.run("portal orange from=7.336136,1.2,2.047108 dir=-0.9876373,0,0.1567562");
    walker.run("move hero at=5.28875,0,2.084264 rot=103.6405,0,0\ninput move=0,1 run=1");
    walker.watch(100);
    EXPECT_LT(glm::length(walker.hero().velocity), 0.01F);
}

}  // namespace
}  // namespace diorama::test
