// 100,000 seeded commands in all, with the modes switched throughout. Each run is then done again from its
// recording, and in pieces from its timeline, and must have the same hash at every tick.
#include <set>

#include "support/sweeps.h"
#include "timeline/monkey.h"

namespace diorama::test {
namespace {

constexpr unsigned runs_of_each_kind = 10;
constexpr int commands_a_run = 5000;

bool is_finite(vec3 value) {
    return std::isfinite(value.x + value.y + value.z);
}

bool is_finite(const Pose& pose) {
    return is_finite(pose.position) && std::abs(glm::length(pose.rotation) - 1) < 0.01F;
}

bool holds_no_nan(const Json& value) {
    if (value.is_number_float()) return std::isfinite(value.get<double>());
    return !value.is_structured() || std::all_of(value.begin(), value.end(), holds_no_nan);
}

/// `move` puts an object, and all that is under it, wherever it is asked to. Where play had taken a child
/// away from its start, that shows only at the next restart.
bool is_a_move(std::string_view line, const Object& object) {
    return line.starts_with("move ") || (line == "restart" && object.parent);
}

/// Loose, and neither let through walls by `flag solid off` nor carried along by a parent that is fixed.
bool is_held_by_walls(const World& world, const Object& object) {
    if (!object.body || !object.flags.solid) return false;
    const auto is_solid = [&](ObjectId id) { return world[id].flags.solid && world[id].box(); };
    const ObjectId parent = world[object.body].parent;
    const auto is_platform = [&](const Object* other) {
        return !other->body && other->moving() && world.is_within(parent, other->id);
    };
    return std::ranges::any_of(world.family(object.body), is_solid) &&
           !(parent && std::ranges::any_of(world.objects(), is_platform));
}

class RandomUse : public testing::TestWithParam<unsigned>, public Sandbox {
protected:
    /// No body may leave the places where `is_inside` holds.
    void play(Monkey& monkey, const std::function<bool(vec3)>& is_inside) {
        run("mode visibility on\nmode follow on\nmode placement on\nmode portals on");
        run("record {}", as_word(file_.string()));
        int accepted = 0;
        std::set<std::string> outside;
        for (int i = 0; i < commands_a_run; ++i) {
            const std::string line = monkey.next();
            SCOPED_TRACE(fmt::format("command {}: {}", i, line));
            const std::uint64_t before = simulation.hash();
            const Reply reply = session.execute(line);
            accepted += reply ? 1 : 0;
            ASSERT_TRUE(reply ? holds_no_nan(*reply) : simulation.hash() == before);
            ASSERT_TRUE(is_finite(simulation.stage().camera.now.pose));
            for (const Object* object : world().objects()) {
                ASSERT_TRUE(is_finite(object->pose) && is_finite(object->velocity + object->spin))
                    << object->name;
                if (!object->box()) continue;
                if (is_inside(object->box()->pose.position)) {
                    outside.erase(object->name);
                    continue;
                }
                // A compound body is lost when its centre is. A member may be through a portal, behind the
                // wall.
                if (!outside.insert(object->name).second || is_inside(world().center(object->id))) continue;
                ASSERT_TRUE(is_a_move(line, *object) || !is_held_by_walls(world(), *object))
                    << object->name << " is lost at " << as_word(object->pose.position);
            }
            if (i % 16 == 0) look_on();
        }
        EXPECT_GT(accepted, commands_a_run / 2);
        do_it_again();
    }

private:
    /// As the window would. The replays do not, so this must leave no trace.
    void look_on() const {
        for (const DrawItem& item : simulation.frame({.blend = 0.5F, .overlays = true}).items)
            ASSERT_TRUE(is_finite(item.pose));
        for (const Section& section : simulation.sections()) {
            if (section.mode && section.on) (void)section.mode->report();
        }
    }

    void do_it_again() {
        const Json hash = run("record off\nhash");
        Sandbox other;
        EXPECT_EQ(other.run("replay {}\nseek", as_word(file_.string()))["differs"], nullptr);
        EXPECT_EQ(other.run("hash"), hash);

        const std::int64_t length = session.timeline().length();
        for (std::int64_t tick = length - 100; tick > 0; tick -= length / 5) run("seek {}\nstep 100", tick);
        EXPECT_EQ(run("seek")["differs"], nullptr);
        EXPECT_EQ(run("hash"), hash);
    }

    ScratchFolder folder_;
    std::filesystem::path file_ = folder_.path() / "run.jsonl";
};

INSTANTIATE_TEST_SUITE_P(Seeds, RandomUse, testing::Range(1U, 1 + runs_of_each_kind));

TEST_P(RandomUse, InTheApartmentAnythingGoes) {
    load(source_folder() / "assets/apartment/apartment.json");
    Monkey monkey(simulation, sweep_seed(GetParam()), world().room()->model->bounds.grown(-0.3F));
    // Its windows are open, and what falls off the ground around it must be brought back.
    play(monkey, [&](vec3 point) { return !world().is_lost(point + world_up * 20.0F); });
}

TEST_P(RandomUse, InAClosedRoomNoBodyGetsOut) {
    const ScratchFolder folder;
    load(folder.write("cell.obj",
                      "v -4 0 -4\nv 4 0 -4\nv 4 0 4\nv -4 0 4\n"
                      "v -4 4 -4\nv 4 4 -4\nv 4 4 4\nv -4 4 4\n"
                      "f 1 2 3 4\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"));
    const Aabb room{{-4, 0, -4}, {4, 4, 4}};
    ASSERT_EQ(world().room()->model->bounds.max, room.max);
    std::vector<std::string> walls;
    for (const Object* object : world().objects()) walls.push_back(object->name);
    // A character that is put higher would have its head through the ceiling.
    Monkey monkey(simulation, sweep_seed(100 + GetParam()), {{-3.2F, 0.8F, -3.2F}, {3.2F, 1.4F, 3.2F}},
                  walls);
    monkey.shows_faults = false;
    // These hold an object on the screen whatever is in its way.
    monkey.barred.insert(monkey.barred.end(), {"keep", "next_fit"});
    play(monkey, [&](vec3 point) { return room.grown(0.01F).contains(point); });
}

}  // namespace
}  // namespace diorama::test
