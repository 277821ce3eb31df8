// The character walks a ring round the rough room, into its walls, and jumps; the follow camera is on.
#include "rows.h"

namespace diorama::bench {
namespace {

struct Walk {
    double ms = 0;
    float metres = 0;
};

Walk walk_a_lap(Driver& game) {
    constexpr std::array legs{
        "move=0,1", "move=1,0", "move=0,-1 jump=1", "move=-1,0 run=1", "move=0.5,1 look=40,0", "move=0,0"};
    constexpr int leg_ticks = 2 * ticks_per_second;
    game.run("move hero at=3,0.01,4 rot=0,0,0");
    Walk walk;
    for (const std::string_view leg : legs) {
        game.run("input jump=0 run=0 look=0,0");
        game.run("input {}", leg);
        walk.ms += processor_ms([&] {
            for (int tick = 0; tick < leg_ticks; ++tick) {
                const vec3 before = game.simulation.hero().center();
                game.session.tick();
                walk.metres += glm::distance(before, game.simulation.hero().center());
            }
        });
    }
    walk.ms /= legs.size() * leg_ticks;
    return walk;
}

}  // namespace

Comparison compare_walks(const std::filesystem::path& large_room, const std::filesystem::path& small_room) {
    std::array<Driver, 2> games;
    games[0].run("load {}", as_word(large_room.string()));
    games[1].run("load {}", as_word(small_room.string()));
    for (Driver& game : games) game.run("mode follow on");
    std::array<std::vector<double>, 2> times;
    std::array<float, 2> metres{};
    for (int lap = 0; lap < 9; ++lap) {
        for (std::size_t i = 0; i < games.size(); ++i) {
            const Walk walk = walk_a_lap(games[i]);
            times[i].push_back(walk.ms);
            metres[i] = walk.metres;
        }
    }
    return {median(times[0]), median(times[1]),
            fmt::format("laps of {:.1f} and {:.1f} m", metres[0], metres[1])};
}

}  // namespace diorama::bench
