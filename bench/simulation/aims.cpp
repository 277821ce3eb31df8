// A chair is aimed between items that stand a metre apart, as the console's `aim` with its reply.
#include <cmath>
#include <random>
#include <stdexcept>

#include "rows.h"

namespace diorama::bench {
namespace {

/// Gives the extent of the rows.
vec2 place_rows(Driver& game, int count) {
    constexpr std::array items{"stool", "plant", "chair", "side_table"};
    const int columns = static_cast<int>(std::ceil(std::sqrt(count * 1.25)));
    game.run("box floor at=25,-0.1,25 size=60,0.2,60");
    game.run("mode placement on");
    for (int i = 0; i < count; ++i) {
        game.run("pick {}", items[i % items.size()]);
        game.run("aim from={},2,{} dir=0,-1,0", i % columns, i / columns);
        if (game.run("place")["placed"] != true) throw std::runtime_error("an item was not placed");
    }
    game.run("pick chair");
    return glm::ivec2(columns - 1, count / columns - 1);
}

}  // namespace

Comparison compare_aims() {
    constexpr int aims = 300;
    std::array<Driver, 2> games;
    const std::array extents{place_rows(games[0], 2000), place_rows(games[1], 20)};
    std::array<std::vector<double>, 2> times;
    std::array<int, 2> valid{};
    for (int round = 0; round < 7; ++round) {
        for (std::size_t i = 0; i < games.size(); ++i) {
            std::mt19937 random(round);
            const double ms = processor_ms([&] {
                for (int aim = 0; aim < aims; ++aim) {
                    const vec2 at = extents[i] * vec2{draw_between(random, 0, 1), draw_between(random, 0, 1)};
                    valid[i] += games[i].run("aim from={},2,{} dir=0,-1,0", at.x, at.y)["valid"] == true;
                }
            });
            times[i].push_back(ms / aims);
        }
    }
    const auto percent = [&](std::size_t i) { return 100 * valid[i] / (aims * std::ssize(times[i])); };
    return {median(times[0]), median(times[1]), fmt::format("{}% and {}% valid", percent(0), percent(1))};
}

}  // namespace diorama::bench
