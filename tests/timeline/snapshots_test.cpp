// Seeks by way of snapshots. The oracle is the run itself, as it was before its first seek.
#include <map>

#include "support/sweeps.h"
#include "timeline/monkey.h"

namespace diorama::test {
namespace {

Json reply_text(const Reply& reply) {
    return reply ? *reply : Json(reply.error().message);
}

std::uint64_t picture_hash(const Frame& frame) {
    Hasher hasher;
    hasher.add(frame.views.front().camera.pose, frame.seconds, frame.cutaway.has_value());
    for (const DrawItem& item : frame.items)
        hasher.add(item.object.slot, item.object.generation, item.pose, item.opacity, vec3(item.tint));
    for (const DebugLine& line : frame.lines) hasher.add(line.from, line.to, vec3(line.color));
    for (const DrawOpening& opening : frame.openings) hasher.add(opening.growth);
    return hasher.value();
}

/// All that can be asked or seen, much of which is in no hash.
Json answers_of(Sandbox& box) {
    const Stage& stage = box.simulation.stage();
    Json all{{"level", stage.history.level.fingerprint()},
             {"picture", picture_hash(box.simulation.frame({.blend = 0.5F, .overlays = true}))}};
    for (const Command* command : box.simulation.commands()) {
        constexpr std::array<std::string_view, 6> left_out{"help",    "timeline", "events",
                                                           "compare", "routes",   "versus"};
        if (command->effect == Effect::asks &&
            std::ranges::none_of(command->arguments, &Argument::required) &&
            std::ranges::find(left_out, command->verb) == left_out.end())
            all[std::string(command->verb)] = reply_text(box.session.execute(command->verb));
    }
    const std::span objects(box.world().objects());
    for (const Object* object : objects.last(std::min<std::size_t>(objects.size(), 6)))
        all["states"].push_back(box.state(object->name));
    Hasher events;
    for (const Event& event : stage.events) events.add(event.tick, event.type, event.name);
    all["events"] = events.value();
    for (const auto& step : stage.history.done()) all["undo"].push_back(step->label);
    for (const auto& step : stage.history.undone()) all["redo"].push_back(step->label);
    return all;
}

class SeekingAtRandom : public testing::TestWithParam<unsigned>, public Sandbox {
protected:
    struct Line {
        std::string text;
        Json reply;
    };
    // NOLINTNEXTLINE(bugprone-exception-escape): it misreads the move of a JSON value.
    struct Stop {
        std::size_t next_line = 0;
        Json answers;
    };

    void play_straight(int commands) {
        load(source_folder() / "assets/apartment/apartment.json");
        // The search for routes waits for another thread.
        run("set place.warn_routes off\nmode visibility on\nmode follow on\nmode placement on\nmode portals "
            "on");
        Monkey monkey(simulation, sweep_seed(200 + GetParam()), world().room()->model->bounds.grown(-0.3F));
        monkey.barred.insert(monkey.barred.end(), {"events", "compare", "routes", "pause", "crowd"});
        while (std::ssize(lines) < commands) {
            const std::string text = monkey.next();
            const auto call = simulation.parse(text);
            if (call && (call->scope() != Scope::simulation || text.starts_with("set place.warn_routes")))
                continue;
            if (text.starts_with("step")) stops[session.timeline().now()] = {lines.size(), answers_of(*this)};
            lines.push_back({text, reply_text(session.execute(text))});
        }
        // `step 0` and a failed step leave the tick as it was.
        stops.erase(session.timeline().now());
        run("step");
    }

    void expect_answers() {
        const std::int64_t now = session.timeline().now();
        ASSERT_EQ(Json::diff(stops.at(now).answers, answers_of(*this)), Json::array()) << "at tick " << now;
    }

    std::vector<Line> lines;
    std::map<std::int64_t, Stop> stops;
};

INSTANTIATE_TEST_SUITE_P(Seeds, SeekingAtRandom, testing::Range(1U, 5U));

TEST_P(SeekingAtRandom, GivesTheAnswersAndTheFutureOfAStraightRun) {
    if (GetParam() % 2 == 0) session.timeline().set_snapshot_budget(1'000'000);
    play_straight(sweep_count(700));
    Random random = sweep_random(GetParam());
    for (int i = 0; i < sweep_count(25); ++i) {
        const auto place = static_cast<int>(random.between(0, static_cast<float>(stops.size() - 1)));
        ASSERT_EQ(run("seek {}", std::next(stops.begin(), place)->first)["differs"], nullptr);
        ASSERT_NO_FATAL_FAILURE(expect_answers());
    }
    // Branching from ever earlier, and typing the same again.
    for (auto place = std::ssize(stops) - 10; place >= 0; place -= 10) {
        const auto stop = std::next(stops.begin(), place);
        ASSERT_EQ(run("seek {}\ntake_over", stop->first)["differs"], nullptr);
        for (std::size_t i = stop->second.next_line; i < std::next(stop, 9)->second.next_line; ++i) {
            // A branch has other edits to redo, which `level` lists.
            if (lines[i].text == "redo") break;
            if (lines[i].text == "level") continue;
            ASSERT_EQ(reply_text(session.execute(lines[i].text)), lines[i].reply)
                << "line " << i << ": " << lines[i].text;
        }
    }
}

std::string cell_of_side(int side) {
    return fmt::format(
        "v 0 0 0\nv {0} 0 0\nv {0} 0 {0}\nv 0 0 {0}\nv 0 3 0\nv {0} 3 0\nv {0} 3 {0}\nv 0 3 {0}\n"
        "f 1 2 3 4\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n",
        side);
}

class LongRun : public testing::Test, public Sandbox {
protected:
    LongRun() {
        run("box floor at=0,-0.1,0 size=9,0.2,9\nsphere ball at=0,2,0 radius=0.2 mass=1");
        timeline.on_tick = [this] { ++ticks_; };
    }

    int ticks_to_reach(std::int64_t tick) {
        ticks_ = 0;
        EXPECT_EQ(run("seek {}", tick)["differs"], nullptr);
        return ticks_;
    }

    Timeline& timeline = session.timeline();

private:
    int ticks_ = 0;
};

TEST_F(LongRun, NoSeekPlaysMoreThanASecondAgain) {
    run("step 6000");
    for (const int tick : {5999, 59, 3001, 6000, 0, 4019}) EXPECT_LT(ticks_to_reach(tick), 60) << tick;
}

TEST_F(LongRun, ASmallBudgetLeavesEvenGapsAndKeepsThePresentNear) {
    run("step 61");
    const std::size_t first = timeline.snapshots().bytes();
    run("step 60");
    const std::size_t budget = 50 * (timeline.snapshots().bytes() - first);
    timeline.set_snapshot_budget(budget);
    run("step 17879");
    const Snapshots& snapshots = timeline.snapshots();
    EXPECT_LE(snapshots.bytes(), budget);
    // Thinning one at a time leaves gaps of up to twice the mean, and those near the present take their
    // share.
    for (std::int64_t tick = 0; tick < 18'000; tick += 59) {
        const TimelineSnapshot* start = snapshots.latest(tick);
        EXPECT_LT(tick - (start ? start->tick : 0), 3 * 18'000 / 50) << tick;
    }
    EXPECT_LT(ticks_to_reach(17'999), 60);
    ticks_to_reach(7'019);
    EXPECT_LT(ticks_to_reach(7'018), 60);
    EXPECT_LE(snapshots.bytes(), budget);
}

TEST_F(LongRun, ARoomThatIsReadAgainKeepsItsSnapshots) {
    const ScratchFolder folder;
    load(folder.write("first.obj", cell_of_side(8)));
    const std::weak_ptr<const Model> first = world().room()->model;
    const Json hash = run("mode follow on\ninput move=1,1\nstep 200\nhash");
    run("step 100");
    load(folder.write("second.obj", cell_of_side(5)));
    run("step 100");
    EXPECT_TRUE(first.expired());
    EXPECT_EQ(ticks_to_reach(200), 20);
    EXPECT_EQ(run("hash"), hash);
    EXPECT_EQ(ticks_to_reach(400), 40);
}

TEST_F(LongRun, EventsComeAgainAfterGoingBackButNotAfterGoingOn) {
    const Json early = run("mode follow on\ninput jump=1\nstep 100\nevents")["events"];
    const Json late = run("input jump=0\nstep 100\ninput jump=1\nstep 200\nevents")["events"];
    ASSERT_FALSE(early.empty() || late.empty());
    EXPECT_EQ(run("seek 100\nevents")["events"], early);
    EXPECT_EQ(run("seek\nevents")["events"], late);
}

TEST_F(LongRun, ABranchRecordsAModelThatOnlyTheDroppedFutureHadRead) {
    const ScratchFolder folder;
    const auto model =
        folder.write("kit/wedge.obj", "v 0 0 0\nv 0.5 0 0\nv 0 0 0.7\nv 0 0.3 0\nf 1 2 3\nf 1 2 4\n");
    const std::string file = as_word((folder.path() / "run.jsonl").string());
    run("mode placement on\nimport {}\nstep 100", as_word(model.string()));
    const std::string_view place = "pick wedge\nplace from=1,2,1 dir=0,-1,0\nstep 100";
    run("{}\nseek 70\n{}\nrecord {}\nrecord off", place, place, file);
    std::filesystem::remove(model);
    Sandbox other;
    EXPECT_EQ(other.run("replay {}\nseek", file)["differs"], nullptr);
    EXPECT_EQ(other.run("hash"), run("hash"));
}

}  // namespace
}  // namespace diorama::test
