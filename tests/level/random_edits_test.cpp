// Seeded edits, play, seeks, branches, restarts, saves and reloads, against a plain model of the level.
#include "level/level_sandbox.h"
#include "support/sweeps.h"
#include "timeline/monkey.h"

namespace diorama::test {
namespace {

/// By name: an object's place and whether it is shown; a zone's place; the start.
using Things = std::map<std::string, std::string>;

std::string thing_text(vec3 place, bool shown = true) {
    return as_word(place + vec3(0)) + (shown ? "" : " hidden");
}

Things things_of(const SceneFile& scene) {
    Things things{{"start", thing_text(scene.spawn->feet)}};
    for (const SceneObject& object : scene.objects)
        things[object.spec.name] = thing_text(object.spec.pose.position, object.spec.flags.shown);
    Json modes = Json::parse(scene.modes);
    for (const Json& zone : modes["follow"]["zones"]) things[zone["name"]] = thing_text(vec3_of(zone["at"]));
    return things;
}

/// The level after each edit that has not been undone.
struct Version {
    int id = 0;
    Things things;
};
using Versions = std::vector<Version>;

class RandomEdits : public InRoom, public testing::WithParamInterface<unsigned> {
protected:
    int below(std::size_t count) { return static_cast<int>(random_.between(0, static_cast<float>(count))); }
    vec3 any_place() { return glm::round(random_.between({-3, 0.5F, -2}, {3, 2.5F, 2}) * 8.0F) / 8.0F; }
    const Things& things() const { return done_.back().things; }
    std::int64_t now() const { return session.timeline().now(); }

    void edit() {
        Things next = things();
        const std::string old = std::next(next.begin(), below(next.size()))->first;
        const std::string name = fmt::format("box{}", ++ids_);
        const vec3 place = any_place();
        const int kind = below(8);
        const bool hidden = next[old].ends_with("hidden");
        if (kind < 3) {
            constexpr std::array ways{"", "mass=2", "vel=0,0.05,0"};
            run("box {} at={} size=0.2,0.2,0.2 {}", name, as_word(place), ways.at(kind));
            next[name] = thing_text(place);
        } else if (kind == 3 || (old.starts_with("zone") && kind < 7)) {
            const std::string zone = kind == 3 ? "zone" + name : old;
            run("zone {} at={} size=1,1,1 preset=overhead", zone, as_word(place));
            next[zone] = thing_text(place);
        } else if (old == "start") {
            run("spawn at={}", as_word(place * vec3(1, 0, 1)));
            next[old] = thing_text(place * vec3(1, 0, 1));
        } else if (kind == 7) {
            run("{} {}", old.starts_with("zone") ? "unzone" : "remove", old);
            next.erase(old);
        } else if (kind == 6) {
            run("flag {} shown {}", old, hidden ? "on" : "off");
            next[old] = hidden ? next[old].substr(0, next[old].find(' ')) : next[old] + " hidden";
        } else {
            run("move {} at={}", old, as_word(place));
            next[old] = thing_text(place, !hidden);
        }
        if (next == things()) return;
        done_.push_back({ids_, std::move(next)});
        undone_.clear();
    }

    void play() {
        constexpr std::array lines{"input move=0,1 look=40,0",
                                   "input move=0,0",
                                   "prop ball",
                                   "throw",
                                   "find_portals",
                                   "portal close"};
        (void)session.execute(lines.at(below(lines.size())));
        for (int ticks = 1 + below(8); ticks > 0; --ticks) {
            at_tick_[now()] = done_;
            run("step");
        }
    }

    void step_history(const char* verb, Versions& from, Versions& to, std::size_t least) {
        ASSERT_EQ(error_of(verb).empty(), from.size() > least) << verb;
        if (from.size() == least) return;
        to.push_back(from.back());
        from.pop_back();
    }

    void go_back(bool branches) {
        if (at_tick_.empty()) return;
        const auto moment = std::next(at_tick_.begin(), below(at_tick_.size()));
        run("seek {}\nlook by=20,0\nselect all=on", moment->first);
        ASSERT_EQ(things_of(simulation.stage().history.level.scene()), moment->second.back().things);
        ASSERT_EQ(things_of(session.whole_level()), things());
        if (!branches) return (void)run("seek");

        // Redoing what was left behind takes back what was undone later, and then makes the later edits.
        Versions versions = moment->second;
        const auto common =
            std::ranges::mismatch(versions, done_, {}, &Version::id, &Version::id).in1 - versions.begin();
        for (auto i = std::ssize(versions) - 2; i >= common - 1; --i)
            versions.push_back({++ids_, versions[i].things});
        for (const Version& later : std::span(done_).subspan(common))
            versions.push_back({++ids_, later.things});
        const std::size_t count = versions.size() - moment->second.size();
        ASSERT_EQ(run("input move=1,0\nlevel")["left_behind"].size(), count);
        for (std::size_t i = 0; i < count; ++i) run("redo");
        done_ = std::move(versions);
        at_tick_.erase(moment, at_tick_.end());
        edit_until_one_counts();
    }

    /// That leaves nothing to redo, whatever there was.
    void edit_until_one_counts() {
        for (const std::size_t count = done_.size(); done_.size() == count;) edit();
    }

    void reload() {
        run("save {0} as=level\nload {0}", file("level.json"));
        done_ = {{++ids_, things()}};
        undone_.clear();
        at_tick_.clear();
    }

    Random random_ = sweep_random(GetParam());
    int ids_ = 0;
    Versions done_{{0, {{"start", thing_text({3, 0, 2})}}}};
    Versions undone_;
    std::map<std::int64_t, Versions> at_tick_;
};

TEST_P(RandomEdits, TheLevelIsTheEditsThatWereNotUndone) {
    run("mode follow on\nmode portals on\nrecord {}", file("run.jsonl"));
    for (int i = 0; i < 250; ++i) {
        const int choice = below(100);
        SCOPED_TRACE(fmt::format("action {}, choice {}", i, choice));
        if (choice < 35) {
            edit();
        } else if (choice < 60) {
            play();
        } else if (choice < 75) {
            step_history("undo", done_, undone_, 1);
        } else if (choice < 83) {
            step_history("redo", undone_, done_, 0);
        } else if (choice < 93) {
            go_back(choice < 88);
        } else if (choice < 98) {
            run("restart");
            ASSERT_EQ(things_of(simulation.capture()), things());
        } else {
            reload();
        }
        ASSERT_FALSE(HasFatalFailure());
        ASSERT_EQ(things_of(session.whole_level()), things());
    }
    run("record off");
    Sandbox other;
    EXPECT_EQ(other.run("replay {}\nseek", file("run.jsonl"))["differs"], Json());
    EXPECT_EQ(things_of(other.session.whole_level()), things());
}

TEST_P(RandomEdits, AnyCommandsAreUndoneToTheStartAndRedoneToTheEnd) {
    run("mode visibility on\nmode follow on\nmode portals on");
    const History& history = simulation.stage().history;
    Monkey monkey(simulation, sweep_seed(GetParam()), {{-3.5F, 0.2F, -2.5F}, {3.5F, 2.8F, 2.5F}});
    monkey.barred.emplace_back("reset");
    std::vector<std::uint64_t> levels;
    for (int i = 0; i < 1500; ++i) {
        levels.resize(history.done().size() + 1);
        levels.back() = history.level.fingerprint();
        const std::uint64_t revision = history.revision();
        const std::string line = monkey.next();
        (void)session.execute(line);
        const bool went_back = line == "undo" && history.revision() != revision;
        if (went_back || history.revision() == revision) {
            ASSERT_EQ(history.level.fingerprint(), levels.at(history.done().size())) << line;
        }
    }
    levels.resize(history.done().size() + 1);
    levels.back() = history.level.fingerprint();
    ASSERT_GT(levels.size(), 20U);
    const auto names_in = [](const SceneFile& scene) {
        std::map<std::string, std::string> parents;
        for (const SceneObject& object : scene.objects) parents[object.spec.name] = object.parent;
        return parents;
    };
    run("restart");
    for (std::size_t i = levels.size() - 1; i-- > 0;) {
        const Json step = run("undo");
        ASSERT_EQ(history.level.fingerprint(), levels[i]) << step;
        ASSERT_EQ(names_in(simulation.capture()), names_in(history.level.scene())) << step;
    }
    for (std::size_t i = 1; i < levels.size(); ++i) run("redo");
    EXPECT_EQ(history.level.fingerprint(), levels.back());
    run("save {0} as=level\nload {0}", file("level.json"));
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEdits, testing::Range(1U, 13U));

}  // namespace
}  // namespace diorama::test
