// Going back on the timeline, after the character has walked the apartment with all four modes on.
#include <stdexcept>

#include "rows.h"

namespace diorama::bench {
namespace {

constexpr int ticks_a_minute = 60 * ticks_per_second;

class LongRun : public Driver {
public:
    LongRun(int items, int bodies) {
        Result<Scene> scene = load_scene(apartment_file(DIORAMA_ASSETS), {}, DIORAMA_ASSETS);
        if (!scene) throw std::runtime_error(scene.error().message);
        std::vector<SceneObject>& objects = scene->content.objects;
        SceneObject item =
            *std::ranges::find(objects, Kind::model, [](const SceneObject& each) { return each.spec.kind; });
        item.spec.flags.loose = false;
        // Both are in rows outside it.
        for (int i = 0; i < items; ++i) {
            const auto [row, column] = std::div(i, 150);
            ObjectSpec& spec = objects.emplace_back(SceneObject{item.spec}).spec;
            spec.name = fmt::format("item{}", i);
            spec.pose.position = {20 + 3 * column, 0, 3 * row};
        }
        if (const Status opened = session.open(std::move(*scene)); !opened)
            throw std::runtime_error(opened.error().message);
        if (bodies > 0) run("box turntable at=-20,0,0 size=12,0.2,12 spin=0,5,0");
        for (int i = 0; i < bodies; ++i) {
            run("box crate{} at={},{},{} size=0.4,0.4,0.4 mass=2", i, -24.5 + i % 10,
                0.31 + 0.41 * std::floor(i / 100.0), -4.5 + i / 10 % 10);
        }
        for (const char* mode : {"visibility", "follow", "placement", "portals"}) run("mode {} on", mode);
        run("find_portals");
    }

    /// Gives the milliseconds of 120 ticks.
    double play(int seconds) {
        std::vector<double> times;
        for (int tick = 0; tick < seconds * ticks_per_second; tick += 120) {
            // The same in every minute.
            if (tick % ticks_a_minute == 0) {
                engine_.seed(1);
                run("move hero at={} rot=0,0,0", as_word(simulation.stage().world.spawn().feet));
            }
            const float side = draw_between(engine_, -1, 1);
            run("input move={},1 look={},0", side, draw_between(engine_, -60, 60));
            times.push_back(processor_ms([&] { run("step 120"); }));
        }
        return median(times);
    }

    double seek_ms(std::int64_t from, std::int64_t to) {
        std::vector<double> times;
        for (int round = 0; round < 3; ++round) {
            run("seek {}", from);
            times.push_back(processor_ms([&] { run("seek {}", to); }));
        }
        return median(times);
    }

    /// Fails if a tick has differed from the first time.
    std::string note() {
        const Timeline& timeline = session.timeline();
        if (!timeline.difference().empty()) throw std::runtime_error(timeline.difference());
        return fmt::format("{} snapshots in {:.1f} MB", timeline.snapshots().size(),
                           static_cast<double>(timeline.snapshots().bytes()) / 1e6);
    }

private:
    std::mt19937 engine_;
};

}  // namespace

Comparison compare_rewinds() {
    std::array<LongRun, 2> runs{LongRun(0, 0), LongRun(0, 0)};
    runs[0].play(600);
    runs[1].play(60);
    std::array<std::vector<double>, 2> times;
    for (int round = 0; round < 9; ++round) {
        for (std::size_t i = 0; i < runs.size(); ++i) {
            const std::int64_t end = runs[i].session.timeline().length();
            times[i].push_back(runs[i].seek_ms(end, end - 1));
        }
    }
    return {median(times[0]), median(times[1]), runs[0].note()};
}

Comparison compare_seeks(int seconds, int items, int bodies) {
    LongRun run(items, bodies);
    const double ticks = run.play(seconds);
    const std::int64_t end = run.session.timeline().length();
    double slowest = 0;
    // Each is the tick before a whole second, and so as far from a snapshot as any. Each is tried once, since
    // a seek leaves snapshots behind.
    for (int step = 0; step < std::min(12, seconds / 2); ++step) {
        const std::int64_t second = 1 + step * 7919 % (end / ticks_per_second);
        slowest = std::max(slowest, processor_ms([&] { run.run("seek {}", second * ticks_per_second - 1); }));
    }
    return {slowest, ticks, run.note()};
}

}  // namespace diorama::bench
