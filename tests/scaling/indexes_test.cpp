// Whatever follows a change without a pass over the level has to agree with that pass.
#include "editor/building/near_walls.h"
#include "editor/building/settle.h"
#include "editor/items/item.h"
#include "modes/placement/placement_mode.h"
#include "support/sandbox.h"

namespace diorama::test {
namespace {

/// Random edits of a small, crowded level. Many of them fail, which is as good a test.
class RandomEdits : public Sandbox {
public:
    explicit RandomEdits(unsigned seed) : random_(seed) {
        run("box floor at=3,-0.1,3 size=30,0.2,30\nspawn at=-3,0,-3\nmode placement on");
    }

    int below(std::size_t count) { return static_cast<int>(random_.between(0, static_cast<float>(count))); }
    std::string any_name() {
        const std::size_t rank = 1 + below(world().objects().size() - 1);
        return rank < world().objects().size() ? as_word(world().objects()[rank]->name) : "none";
    }
    vec3 spot() {
        const vec3 at = random_.between(vec3(0), vec3(6, 0, 6));
        return glm::round(at * 2.0F) / 2.0F;
    }

    std::string furnishing() {
        const int kind = below(10);
        if (kind == 0) return "undo";
        if (kind == 1) return below(2) == 0 ? "redo" : "undo";
        if (kind == 2) return "remove " + any_name();
        const int item = below(5);
        run("pick {}", std::array{"table", "table_lamp", "stool", "sofa", "laptop"}[item]);
        return fmt::format("place from={} dir=0,-1,0", as_word(spot() + vec3(0, 2, 0)));
    }

    std::string walling(int reach) {
        const int kind = below(10);
        if (kind == 0) return "remove " + any_name();
        if (kind == 1) return "undo";
        const std::string name = world().unused_name("it");
        if (kind == 2) return fmt::format("opening {} wall={} at=1 width=0.8 height=2", name, any_name());
        const int x = 2 * below(reach);
        const int z = 2 * below(reach);
        const float base = below(4) == 0 ? 2.7F : 0;
        if (kind == 3 && below(2) == 0)
            return fmt::format("stairs {} at={},0,{} size=1,2.7,3", name, x + 1, z);
        if (kind == 3) return fmt::format("move {} at={},{},{}", any_name(), x + 1, base, z);
        const glm::ivec2 way = std::array<glm::ivec2, 5>{{{2, 0}, {0, 2}, {4, 0}, {0, 6}, {2, 2}}}[below(5)];
        const float thickness = below(4) == 0 ? 0.3F : 0.1F;
        return fmt::format("wall {} from={},{} to={},{} base={} thickness={}", name, x, z, x + way.x,
                           z + way.y, base, thickness);
    }

    std::string anything() {
        const int kind = below(14);
        const std::string fresh = world().unused_name("it");
        const std::string one = any_name();
        const std::string at = as_word(spot());
        if (kind == 0) return fmt::format("group {} {} {}", fresh, one, any_name());
        if (kind == 1) return "ungroup " + one;
        if (kind == 2) return fmt::format("move {} at={}", one, at);
        if (kind == 3) return fmt::format("move {} vel={},0,0", one, below(2));
        if (kind == 4)
            return fmt::format("flag {} {}", one, std::array{"loose on", "loose off", "solid off"}[below(3)]);
        if (kind == 5) return fmt::format("box {} at={} size=2,{},0.2", fresh, at, 1 + below(2));
        if (kind == 6) return fmt::format("rename {} {}", one, fresh);
        if (kind == 7) return "step 3";
        return kind == 8 ? walling(3) : furnishing();
    }

    const PlacementMode& mode() const { return *simulation.mode<PlacementMode>(); }
    const RulesOf rules_of = [this](ObjectId id) { return mode().catalogue().rules_of(world(), id); };

private:
    Random random_;
};

TEST(Indexes, TheWorldsListsRanksNamesAndJournalAgreeWithItsObjects) {
    RandomEdits level(1);
    const World& world = level.world();
    const auto marks = [&] {
        std::map<std::uint32_t, std::uint64_t> by_slot;
        for (const Object* object : world.objects()) {
            Hasher mark;
            mark.add(object->id.generation, std::string_view(object->name), object->pose, object->parent.slot,
                     object->children.size(), object->flags.solid, object->body.generation,
                     !object->body && object->moving(), std::hash<ModelPtr>()(object->model));
            by_slot[object->id.slot] = mark.value();
        }
        return by_slot;
    };
    for (int round = 0; round < 600; ++round) {
        const std::string line = level.anything();
        SCOPED_TRACE(line);
        auto before = marks();
        const ChangeJournal::Moment moment = world.journal().now();
        level.error_of(line);
        auto after = marks();
        world.journal().since(moment, [&](std::uint32_t slot) { before.erase(slot), after.erase(slot); });
        ASSERT_EQ(before, after);

        for (int trait = 0; trait <= static_cast<int>(Trait::enclosing); ++trait) {
            std::vector<ObjectId> scanned;
            for (const Object* object : world.objects()) {
                if (has_trait(*object, static_cast<Trait>(trait))) scanned.push_back(object->id);
            }
            ASSERT_TRUE(std::ranges::equal(scanned, world.ids_with(static_cast<Trait>(trait)))) << trait;
        }
        for (std::size_t rank = 0; rank < world.objects().size(); ++rank)
            ASSERT_EQ(world.rank_of(world.objects()[rank]->id), rank);
        for (const std::string stem : {"it", "stool", "table", "table_lamp"}) {
            int number = 1;
            while (world.find(fmt::format("{}_{}", stem, number))) ++number;
            ASSERT_EQ(world.unused_name(stem), fmt::format("{}_{}", stem, number));
        }
    }
}

TEST(Indexes, UndoingARemovalRestoresTheOrderHoweverManyCameBetweenTwoOthers) {
    Sandbox box;
    std::string members;
    for (int i = 0; i < 100; ++i) {
        box.run("box b{} at={},0,0 size=0.5,0.5,0.5", i, i);
        if (i == 3 || (i > 10 && i < 90) || i == 95) members += fmt::format(" b{}", i);
    }
    const Json hash = box.run("group all{}\nbox last at=0,5,0 size=1,1,1\nhash", members);
    EXPECT_EQ(box.run("remove all\nundo\nhash"), hash);
    for (std::size_t rank = 0; rank < box.world().objects().size(); ++rank)
        ASSERT_EQ(box.world().rank_of(box.world().objects()[rank]->id), rank);
    // These go one by one, and each lowers the ranks of the rest.
    box.run("mode placement on\npick stool");
    for (int i = 0; i < 6; ++i) box.run("place s{0} from={0},2,0 dir=0,-1,0", i);
    const Json furnished = box.run("put_away\nhash");
    box.run("select_placed s4\nselect_placed s1 add=on\nselect_placed s3 add=on\ndiscard");
    ASSERT_FALSE(box.world().find("s1"));
    EXPECT_EQ(box.run("undo\nhash"), furnished);
}

TEST(Indexes, StacksKnowWhatALookAtEveryItemFinds) {
    RandomEdits level(2);
    World& world = level.simulation.stage().world;
    std::size_t riders = 0;
    for (int round = 0; round < 250; ++round) {
        const std::string line = level.furnishing();
        level.error_of(line);
        Stacks fresh;
        fresh.update(world, level.rules_of);
        for (const Object* object : world.objects()) {
            const std::vector<ObjectId> expected = fresh.carried_by(world, {object->id});
            ASSERT_EQ(level.mode().state().stacks.carried_by(world, {object->id}), expected) << round << line;
            riders += object->kind == Kind::model ? expected.size() : 0;
        }
    }
    EXPECT_GT(riders, 100U);
}

TEST(Indexes, AMisfitIsListedOnceAWallMakesItAndUntilItFits) {
    RandomEdits level(3);
    const auto texts_of = [&](const std::vector<Misfit>& misfits) {
        std::map<ObjectId, std::string> texts;
        for (const Misfit& misfit : misfits) texts[misfit.item] = misfit.text(level.world());
        return texts;
    };
    std::size_t most = 0;
    for (int round = 0; round < 200; ++round) {
        const std::string line = round % 8 == 7 ? level.walling(3) : level.furnishing();
        const auto listed_before = texts_of(level.mode().status().misfits);
        const auto true_before = texts_of(find_misfits(level.world(), level.rules_of));
        level.error_of(line);
        const auto listed = texts_of(level.mode().status().misfits);
        const auto truth = texts_of(find_misfits(level.world(), level.rules_of));
        for (const auto& [item, text] : listed) ASSERT_TRUE(truth.contains(item)) << round << line << text;
        for (const auto& [item, text] : truth) {
            if (!listed_before.contains(item) && (true_before.contains(item) || !line.starts_with("wall")))
                continue;
            ASSERT_TRUE(listed.contains(item)) << round << line << text;
            ASSERT_EQ(listed.at(item), text) << round << line;
        }
        most = std::max(most, listed.size());
    }
    EXPECT_GT(most, 4U);
}

TEST(Indexes, SettlingEverywhereFindsNothingLeftToDoAfterAnEditOfWalls) {
    for (const int reach : {3, 6, 10}) {
        RandomEdits level(reach);
        World& world = level.simulation.stage().world;
        const History& history = level.simulation.stage().history;
        for (int round = 0; round < 200; ++round) {
            const std::string line = level.walling(reach);
            level.error_of(line);
            const Spawn start = world.spawn();
            const ChangeJournal::Moment moment = world.journal().now();
            settle_building(world, history.level, false, {everywhere});
            world.set_spawn(start);
            world.journal().since(moment, [&](std::uint32_t slot) {
                ADD_FAILURE() << reach << ", " << round << ", " << line << ": "
                              << (world.in_slot(slot) ? world.in_slot(slot)->name : "one has gone");
            });
            if (testing::Test::HasFailure()) return;
        }
        EXPECT_TRUE(world.find("floor_2"));

        const std::vector<WallLine> walls = wall_lines(world);
        const NearWalls near(walls);
        for (std::size_t i = 0; i < walls.size(); ++i) {
            for (std::uint32_t j = 0; j < walls.size(); ++j) {
                const bool meets = i != j && walls[i].shares_height(walls[j]) &&
                                   walls[i].is_near(walls[j], 8 * (walls[i].half + walls[j].half));
                ASSERT_TRUE(!meets || std::ranges::binary_search(near.of(i), j));
            }
        }
    }
}

TEST(Indexes, RoutesAfterAnyEditAreThoseOfANewSurvey) {
    RandomEdits level(4);
    level.run("remove floor\nwall a from=0,0 to=6,0\nwall b from=6,0 to=6,6\nwall c from=6,6 to=0,6");
    level.run("wall d from=0,6 to=0,0\nwall e from=3,0 to=3,6\nopening door wall=e at=3 width=1 height=2.1");
    level.run("spawn at=1,0,1\npick armchair\nplace from=3,2,3 dir=0,-1,0");
    RouteSurvey kept(level.world());
    int cut_off = 0;
    for (int round = 0; round < 80; ++round) {
        const std::string line = round % 25 == 24 ? "restart" : level.anything();
        // The room itself stays, so that there is something to find.
        if (std::ranges::any_of(std::array{"a", "b", "c", "d", "floor_1"},
                                [&](std::string_view name) {
                                    return (line + " ").find(fmt::format(" {} ", name)) != std::string::npos;
                                }) ||
            (line == "undo" && level.simulation.stage().history.done().size() < 10))
            continue;
        level.error_of(line);
        // A survey that was left halfway must not matter.
        for (int slice = level.below(4); slice > 0; --slice) kept.advance_for_a_tick();
        if (round % 3 == 0) continue;
        RouteSurvey fresh(level.world());
        const std::vector<CutOffFloor>& expected = fresh.finish();
        const std::vector<CutOffFloor>& found = kept.finish();
        ASSERT_EQ(found.size(), expected.size()) << round << line;
        for (std::size_t i = 0; i < found.size(); ++i) {
            ASSERT_EQ(std::tie(found[i].blocker, found[i].area, found[i].places),
                      std::tie(expected[i].blocker, expected[i].area, expected[i].places))
                << round << line;
        }
        cut_off += found.empty() ? 0 : 1;
    }
    EXPECT_GT(cut_off, 10);
}

TEST(Indexes, RoutesWalkAgainOnlyByTheEdit) {
    Sandbox box;
    box.build_room({14, 3, 14});
    box.run("mode placement on\npick stool\nplace stool from=4,2,3 dir=0,-1,0");
    RouteSurvey survey(box.world());
    survey.finish();
    const std::size_t first = survey.work();
    box.run("move stool at=5,0,3");
    survey.finish();
    EXPECT_GT(survey.work(), first);
    EXPECT_LT(survey.work() - first, first / 10);
}

}  // namespace
}  // namespace diorama::test
