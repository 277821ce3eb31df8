// Walls, openings, floors and ceilings by their commands, judged by rays and by their triangles.
#include <map>
#include <random>

#include "building/site.h"
#include "core/frame_cuts.h"
#include "support/room_builder.h"
#include "techniques/geometry/detail/disjoint_sets.h"

namespace diorama::test {
namespace {

using Form = Structure::Form;
using Walls = Site;
using testing::HasSubstr;

/// By the divergence theorem, so it is right only for closed skins that face outward.
double volume_of_walls(const World& world) {
    double volume = 0;
    for (const Object* object : world.objects()) {
        if (!has_form(*object, Form::wall)) continue;
        const MeshView mesh = object->model->mesh();
        for (std::size_t i = 0; i < mesh.triangle_count(); ++i)
            volume += glm::dot(mesh.triangle(i).a, mesh.triangle(i).area_normal()) / 6.0;
    }
    return volume;
}

void expect_closed_skins(const World& world) {
    for (const Object* object : world.objects()) {
        if (object->kind != Kind::built) continue;
        std::map<std::array<float, 6>, int> walked;
        const MeshView mesh = object->model->mesh();
        for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
            const auto [a, b, c] = mesh.triangle(i);
            for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
                ++walked[{from.x, from.y, from.z, to.x, to.y, to.z}];
                --walked[{to.x, to.y, to.z, from.x, from.y, from.z}];
            }
        }
        EXPECT_TRUE(std::ranges::all_of(walked, [](const auto& edge) { return edge.second == 0; }))
            << object->name;
    }
}

TEST_F(Walls, FourMakeARoomWithTheirMeasures) {
    run("wall a from=0,0 to=4,0\nwall b from=4,3 to=4,0\nwall c from=4,3 to=0,3");
    EXPECT_EQ(count(Form::floor), 0);
    run("wall d from=0,0 to=0,3");
    EXPECT_NEAR(span({1, 1, 1}, east), 3.9, 1e-5);
    EXPECT_NEAR(span({1, 1, 1}, south), 2.9, 1e-5);
    EXPECT_NEAR(distance({1, 1, 1}, -world_up), 1, 1e-5);
    EXPECT_NEAR(distance({1, 1, 1}, world_up), 1.5, 1e-5);
    EXPECT_NEAR(distance({-1, 1, -1}, {1, 0, 1}), 0.95 * std::sqrt(2), 1e-3);
    EXPECT_NEAR(volume_of_walls(world()), (4.1 * 3.1 - 3.9 * 2.9) * 2.5, 1e-3);
    EXPECT_EQ(met(world().spawn().feet + world_up, -world_up), "floor_1");
    expect_closed_skins(world());
}

TEST_F(Walls, NoRayLeavesARoomOfAnyAnglesAndThicknesses) {
    std::mt19937 random(1);
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 10000) / 9999;
    };
    for (int trial = 0; trial < 60; ++trial) {
        SCOPED_TRACE(trial);
        run("reset");
        const int sides = 4 + trial % 7;
        std::vector<vec2> corners;
        for (int i = 0; i < sides; ++i) {
            const float angle = glm::two_pi<float>() * (static_cast<float>(i) + between(-0.3F, 0.3F)) /
                                static_cast<float>(sides);
            corners.push_back(vec2(std::cos(angle), std::sin(angle)) * between(2.5F, 8));
        }
        for (int i = 0; i < sides; ++i) {
            vec2 from = corners[i];
            vec2 to = corners[(i + 1) % sides];
            if (random() % 2 == 0) std::swap(from, to);
            run("wall w{} from={},{} to={},{} thickness={}", i, from.x, from.y, to.x, to.y,
                between(0.05F, 0.4F));
        }
        const vec2 stem = glm::mix(corners[0], corners[1], between(0.3F, 0.7F));
        run("wall stem from={},{} to={},{} height={}", stem.x, stem.y, stem.x / 2, stem.y / 2,
            between(1, 2.5F));
        ASSERT_EQ(count(Form::floor), 1);
        for (int i = 0; i < 300; ++i) {
            const vec3 way{between(-1, 1), between(-1, 1), between(-1, 1)};
            ASSERT_LT(distance({0, 1, 0}, way), 9);
        }
        for (const vec2 corner : corners) {
            for (const float y : {0.0F, 1.0F, 2.5F})
                ASSERT_LT(distance({0, 1, 0}, {corner.x, y - 1, corner.y}), 9);
            // The joint is solid all round.
            for (int i = 0; i < 8; ++i) {
                const vec3 near = vec3(corner.x, 2.49F, corner.y) +
                                  yaw_pitch_roll(0.1F + 0.8F * static_cast<float>(i)) * east * 0.02F;
                const auto is_wall = [](const Object& object) { return has_form(object, Form::wall); };
                ASSERT_TRUE(world().ray({near, world_up}, 0.02F, {.accept = is_wall}).hit);
            }
        }
        expect_closed_skins(world());
    }
}

TEST_F(Walls, CrossingsOnAGridHaveTheRoomsOfAFloodFillAndFillNothingTwice) {
    constexpr int size = 5;
    std::mt19937 random(2);
    for (int trial = 0; trial < 40; ++trial) {
        SCOPED_TRACE(trial);
        run("reset");
        // In cells of 5 cm, with a margin.
        constexpr int cells = 20 * size + 8;
        std::vector<bool> solid(cells * cells);
        for (int i = 0; i < 12; ++i) {
            const int along = i % 2;
            glm::ivec2 from{random() % (size + 1), random() % (size + 1)};
            glm::ivec2 to = from;
            from[along] = static_cast<int>(random() % 3);
            to[along] = size - static_cast<int>(random() % 3);
            run("wall w{} from={},{} to={},{}", i, from.x, from.y, to.x, to.y);
            for (int x = 20 * from.x + 3; x < 20 * to.x + 5; ++x) {
                for (int z = 20 * from.y + 3; z < 20 * to.y + 5; ++z) solid[z * cells + x] = true;
            }
        }
        DisjointSets air(solid.size());
        for (int i = 0; i + cells < std::ssize(solid); ++i) {
            for (const int next : {i + 1, i + cells}) {
                if (!solid[i] && !solid[next]) air.join(next, i);
            }
        }
        std::map<std::size_t, std::string> floors;
        for (int i = 0; i < size * size; ++i) {
            const glm::ivec2 tile(i % size, i / size);
            const std::size_t space = air.root((20 * tile.y + 14) * cells + 20 * tile.x + 14);
            const std::string floor = met(vec3(tile.x, 1, tile.y) + 0.5F, -world_up);
            EXPECT_EQ(floor.empty(), space == air.root(0));
            if (!floor.empty()) {
                EXPECT_EQ(floors.try_emplace(space, floor).first->second, floor);
            }
        }
        EXPECT_EQ(count(Form::floor), std::ssize(floors));
        EXPECT_EQ(count(Form::ceiling), std::ssize(floors));
        // The cells lengthen each free end by 5 cm, so only a point that is under two tops can be told.
        for (int i = 0; i < (size + 1) * (size + 1); ++i) {
            const glm::ivec3 node(i % (size + 1), 3, i / (size + 1));
            const auto covers = [&](const Object* wall) {
                const auto is_it = [&](const Object& object) { return &object == wall; };
                return has_form(*wall, Form::wall) &&
                       world()
                           .ray({vec3(node) + vec3(0.02F, 0, -0.03F), -world_up}, 1, {.accept = is_it})
                           .hit;
            };
            EXPECT_LE(std::ranges::count_if(world().objects(), covers), 1);
        }
    }
}

TEST_F(Walls, RoomsMayBeNestedStackedOrClosedFromFaceToFace) {
    loop("outer", {{0, 0}, {9, 0}, {9, 4}, {5, 4}, {5, 8}, {0, 8}});
    loop("inner", {{1, 1}, {3, 1}, {3, 3}, {1, 3}}, "height=2");
    EXPECT_EQ(met({7, 1, 6}, -world_up), "");
    EXPECT_EQ(met({2, 1, 2}, -world_up), "floor_2");
    EXPECT_EQ(met({2, -1, 2}, world_up), "floor_2");
    EXPECT_NEAR(span({2, 1, 2}, world_up), 2, 1e-5);
    EXPECT_EQ(met({2, 2.3, 2}, world_up), "ceiling_1");
    run("wall partition from=0.05,6 to=4.95,6");
    EXPECT_EQ(count(Form::floor), 3);
    loop("upper", {{0, 0}, {9, 0}, {9, 4}, {0, 4}}, "base=2.5");
    EXPECT_EQ(met({6, 4, 2}, -world_up), "floor_4");
    EXPECT_EQ(met({6, 1, 2}, world_up), "ceiling_1");
    EXPECT_NEAR(distance({6, 4, 2}, -world_up), 1.5, 1e-3);
    ASSERT_EQ(world().survey()->storeys.size(), 2U);
    EXPECT_TRUE(is_indoors(world().survey()->storeys[0].plan, {2, 0, 7}));
    EXPECT_FALSE(is_indoors(world().survey()->storeys[1].plan, {2, 0, 7}));
    expect_closed_skins(world());
}

TEST_F(Walls, AnOpeningIsWhereItIsAskedForAndHeals) {
    room();
    const double whole = volume_of_walls(world());
    run("opening door wall=w0 at=1 width=0.8 height=2\nopening light wall=w0 at=3 width=1 height=1.5 sill=1");
    EXPECT_NEAR(span({1, 1, 0}, east), 0.8, 1e-5);
    EXPECT_NEAR(span({1, 1, -0.03}, world_up), 2, 1e-5);
    EXPECT_NEAR(span({3, 2, 0}, world_up), 1.5, 1e-5);
    EXPECT_EQ(met({1, 1, 1}, -south), "");
    EXPECT_NEAR(volume_of_walls(world()), whole - 0.1 * (0.8 * 2 + 1.5), 1e-4);
    expect_closed_skins(world());
    EXPECT_THAT(error_of("opening x wall=w0 at=1.5 width=0.5 height=1"), HasSubstr("overlap door"));
    EXPECT_THAT(error_of("opening x wall=w1 at=2.8 width=1 height=1"), HasSubstr("3.00 m long"));
    EXPECT_THAT(error_of("opening x wall=w1 at=1 width=1 height=2 sill=1"), HasSubstr("2.50 m high"));
    EXPECT_THAT(error_of("opening x wall=floor_1 at=1 width=1 height=1"), HasSubstr("not a built wall"));
    EXPECT_THAT(error_of("wall x from=1,1 to=1,1"), HasSubstr("long"));
    EXPECT_THAT(error_of("wall x"), HasSubstr("from=X,Z to=X,Z"));
    run("remove door\nremove light");
    EXPECT_NEAR(volume_of_walls(world()), whole, 1e-4);
}

TEST_F(Walls, AWallThatTwoRoomsEachHaveIsOpenedAsOne) {
    room();
    loop("b", {{4, 0}, {7, 0}, {7, 3}, {4, 3}});
    run("opening way wall=b3 at=1.5 width=1 height=2");
    EXPECT_EQ(count(Form::floor), 2);
    EXPECT_NEAR(span({2, 1, 1.5}, east), 6.9, 1e-5);
    EXPECT_NEAR(distance({4, 1, 1.5}, -world_up), 1, 1e-5);
}

TEST_F(Walls, TheRoomFollowsAMovedWallAndKeepsItsFlags) {
    room();
    run("opening door wall=w0 at=1 width=0.8 height=2\nflag floor_1 takes_portals off\nremove "
        "ceiling_1\nmove w1 at=6,0,1.5");
    EXPECT_NEAR(span({5, 1, 1}, south), 2.9, 1e-5);
    EXPECT_EQ(met({5, 1, 1}, -world_up), "floor_1");
    EXPECT_EQ(state("floor_1")["flags"]["takes_portals"], false);
    EXPECT_EQ(count(Form::ceiling), 0);
    EXPECT_NEAR(distance({1, 1, 0}, east), 0.4, 1e-5);
    run("remove w2");
    EXPECT_EQ(count(Form::floor), 0);
}

TEST_F(Walls, BothHalvesOfADividedRoomHaveItsPaint) {
    room(6, 3);
    run("paint floor_1 color=1,0,0\nwall partition from=2,0 to=2,3\nmove partition at=4,0,1.5");
    EXPECT_NE(met({1, 1, 1}, -world_up), met({5, 1, 1}, -world_up));
    for (const char* name : {"floor_1", "floor_2"}) EXPECT_TRUE(world().find(name)->finish) << name;
    run("flag w1 loose on");
    EXPECT_EQ(count(Form::floor), 1);
    run("flag w1 loose off");
    EXPECT_EQ(count(Form::floor), 2);
}

TEST_F(Walls, ARemovedCeilingOrFloorStaysAwayFromBothHalvesButNotFromANeighbour) {
    for (const auto& [name, form] :
         {std::pair("ceiling_1", Form::ceiling), std::pair("floor_1", Form::floor)}) {
        run("reset");
        room(6, 3);
        run("remove {}\nwall partition from=2,0 to=2,3\nwall a from=5,0 to=5,1\nwall b from=5,1 to=6,1",
            name);
        EXPECT_EQ(count(form), 0) << name;
        EXPECT_EQ(count(Form::floor) + count(Form::ceiling), 3) << name;
        run("wall n from=6,0 to=9,0\nwall e from=9,0 to=9,3\nwall s from=9,3 to=6,3");
        EXPECT_EQ(count(form), 1) << name;
    }
}

TEST_F(Walls, AnAutomaticStartStaysInTheMiddleOfTheLargestRoomAndAChosenOneStaysPut) {
    const auto from = [&](vec3 at) { return glm::distance(world().spawn().feet, at); };
    run("box ground_box at=0,-0.1,0 size=60,0.2,60");
    loop("closet", {{-4, 1}, {-2, 1}, {-2, 3}, {-4, 3}});
    EXPECT_LT(from({-3, 0, 2}), 0.01);
    room(4, 4);
    EXPECT_LT(from({2, 0, 2}), 0.01);
    run("save {0} as=level\nload {0}\nmove w1 at=10,0,2", file("level.json"));
    EXPECT_LT(from({5, 0, 2}), 0.01);
    run("undo\nremove closet0\nremove w0\nwall again from=0,-4 to=4,-4\nwall a from=0,0 to=0,-4\nwall b "
        "from=4,0 to=4,-4");
    EXPECT_LT(from({2, 0, 0}), 0.01);
    run("spawn at=1,0,3\nmove again at=2,0,-9");
    EXPECT_EQ(from({1, 0, 3}), 0);
}

TEST_F(Walls, TheCharacterGoesIntoTheFirstRoomAndStandsStillWhileThatGrows) {
    run("box ground_box at=0,-0.1,0 size=60,0.2,60\nmode follow on");
    loop("w", {{4, 4}, {8, 4}, {8, 8}, {4, 8}});
    EXPECT_LT(glm::distance(position("hero"), vec3(6, 0, 6)), 0.02);
    run("move w1 at=12,0,6");
    EXPECT_NEAR(world().spawn().feet.x, 8, 0.01);
    EXPECT_LT(glm::distance(position("hero"), vec3(6, 0, 6)), 0.02);
}

TEST_F(Walls, NoStartIsLeftUnderALowCeiling) {
    for (const char* start : {"spawn", "spawn at=0.5,0,0.2"}) {
        run("reset\nbox ground_box at=0,-0.1,0 size=60,0.2,60\n{}", start);
        loop("low", {{-3, -3}, {3, -3}, {3, 3}, {-3, 3}}, "height=1");
        ASSERT_EQ(count(Form::ceiling), 1);
        EXPECT_EQ(met(world().spawn().feet + world_up * 0.1F, world_up), "") << start;
        EXPECT_EQ(met(world().spawn().feet + world_up * 0.1F, -world_up), "ground_box") << start;
    }
}

TEST_F(Walls, TheStepsOfAnOpeningAreNamedAsThoseOfAnyObject) {
    room();
    run("opening o wall=w0 at=2 width=1 height=2\nremove o");
    EXPECT_THAT(run("undo").dump(), HasSubstr("remove o"));
    EXPECT_THAT(run("undo").dump(), HasSubstr("add o"));
}

TEST_F(Walls, KeepTheirRoomWhenTheImportedOneIsRescaled) {
    folder.write("room.obj", box_room({8, 3, 6}).obj_text());
    run("load {} unit=m up=y", file("room.obj"));
    loop("w", {{1, 0}, {3, 0}, {3, 2}, {1, 2}});
    run("opening o wall=w0 at=1 width=1 height=2\nsave {0} as=level\nload {0} unit=2", file("level.json"));
    const vec3 inside = position("w0") + vec3(0, 1, 1);
    EXPECT_NEAR(span(inside, east), 1.9, 1e-4);
    EXPECT_EQ(met(inside, -world_up), "floor_1");
    EXPECT_NEAR(span(position("w0") + world_up, east), 1, 1e-4);
}

TEST_F(Walls, EveryStepIsUndoneSavedAndReplayedExactly) {
    std::vector<std::pair<Json, std::string>> moments;
    const auto moment = [&] { return std::pair(run("hash"), level_text()); };
    run("record {}", file("run.jsonl"));
    for (const char* line :
         {"wall a from=0,0 to=4,1", "wall b from=4,1 to=3,5 thickness=0.3", "wall c from=3,5 to=0,0 height=3",
          "opening o wall=a at=2 width=1 height=2", "stairs s at=2.4,0,2 size=1,3,2", "move b at=4,0,3",
          "wall d from=2,0.5 to=1.75,2.5", "remove a"}) {
        moments.push_back(moment());
        run("{}", line);
    }
    const auto last = moment();
    for (std::size_t i = moments.size(); i-- > 0;) {
        run("undo");
        EXPECT_EQ(moment(), moments[i]) << i;
    }
    for (std::size_t i = 1; i < moments.size(); ++i) {
        run("redo");
        EXPECT_EQ(moment(), moments[i]) << i;
    }
    const Json hash = run("step 5\nhash");
    const float across = span({2.5, 2, 3}, east);
    EXPECT_EQ(run("seek 0\nseek 5\nhash"), hash);
    run("record off");
    const std::string text = level_text();
    run("pack {}", file("level.zip"));
    for (const std::string& line :
         {std::string("restart"), "load " + file("probe.json"), "load " + file("level.zip")}) {
        run("{}\nstep 3\nseek 0", line);
        EXPECT_EQ(span({2.5, 2, 3}, east), across) << line;
        EXPECT_EQ(level_text(), text) << line;
    }
    Sandbox other;
    other.run("replay {}\nseek 5", file("run.jsonl"));
    EXPECT_EQ(other.run("hash"), hash);
}

TEST_F(Walls, InAnImportedRoomTheirFloorIsTheOneThatIsSeen) {
    folder.write("room.obj", box_room({8, 3, 6}).obj_text());
    run("load {} unit=m up=y\nspawn at=1,0,0", file("room.obj"));
    loop("w", {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}});
    EXPECT_EQ(met({0, 1, 0}, -world_up), "floor_1");
    EXPECT_EQ(world().survey()->storeys.size(), 1U);
    EXPECT_GE(std::abs(world().spawn().feet.x - 1), 0.35F);
    EXPECT_EQ(run("mode placement on\npick door\nplace from=3,1,0 dir=1,0,0")["reason"],
              "Doors and windows cut only walls that are drawn with the Wall tool, and this is not one.");
}

TEST_F(Walls, ARoomOfBoxesOrOfWallsLosesItsRoofToTheObserver) {
    const Camera observer{{{9, 9, 9}, looking_along({-1, -1, -1})}};
    EXPECT_FALSE(simulation.frame({.observer = observer}).cutaway);
    build_room({6, 3, 5});
    const auto survey = world().survey();
    EXPECT_NEAR(simulation.frame({.observer = observer}).cutaway.value().storey->ceiling_y, 3, 0.02);
    run("box crate at=0,1,0 size=0.5,0.5,0.5\nstep 2");
    EXPECT_EQ(world().survey(), survey);
    run("reset");
    room();
    EXPECT_NEAR(simulation.frame({.observer = observer}).cutaway.value().storey->ceiling_y, 2.5, 1e-3);
}

TEST_F(Walls, TheCharacterClimbsStairsThroughTheirWellAndARamp) {
    for (const char* flight : {"stairs s at=1,0,5 size=1,2.7,4", "ramp s at=1,0,5 size=1,2.7,5"}) {
        run("reset");
        room(4, 9);
        loop("up", {{0, 0}, {4, 0}, {4, 9}, {0, 9}}, "base=2.7");
        run("{}\nspawn at=1,0,8.4 yaw=0\nmode follow on\ninput move=0,1\nstep 400", flight);
        EXPECT_NEAR(position("hero").y, 2.7, 0.02) << flight;
        EXPECT_LT(position("hero").z, 1) << flight;
        expect_closed_skins(world());
        run("mode follow off\nremove s");
        EXPECT_EQ(met({1, 1, 4}, world_up), "ceiling_1");
    }
}

TEST_F(Walls, AFaultInASavedStructureIsToldWithItsLine) {
    const auto error_for = [&](std::string_view fields) {
        folder.write(
            "bad.json",
            fmt::format(
                "{{\"format\": \"diorama-scene\", \"version\": 2, \"objects\": [\n{{\"name\": \"a\", {}}}]}}",
                fields));
        return error_of("load " + file("bad.json"));
    };
    EXPECT_THAT(error_for(R"("kind": "built")"), HasSubstr("bad.json:2:"));
    EXPECT_THAT(error_for(R"("kind": "group", "structure": {"form": "wall"})"), HasSubstr("kind"));
    EXPECT_THAT(error_for(R"("kind": "built", "structure": {"form": "wall", "size": [0, 1, 1]})"),
                HasSubstr("size"));
    EXPECT_EQ(
        error_for(
            R"("kind": "built", "structure": {"form": "wall", "size": [1, 1, 1], "outlines": [[[0,0],[0,0],[0,0]]]})"),
        "");
}

}  // namespace
}  // namespace diorama::test
