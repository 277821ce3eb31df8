// Portals are shot at each side of the rough room, and into a corner, with the other one open.
// Last comes a shot at the other one, which has to look further before it is refused.
#include <iterator>
#include <stdexcept>

#include "rows.h"

namespace diorama::bench {

Comparison time_shots(const std::filesystem::path& room) {
    constexpr std::array directions{"1,0,0", "0,0,1", "0,0,-1", "4,0,2.8", "0.5,-1,0.2", "0.3,1,0.2"};
    Driver game;
    game.run("load {}", as_word(room.string()));
    game.run("mode follow on");
    game.run("mode portals on");
    game.run("move hero at=2,0.01,4");
    game.run("portal blue from=4,1.4,3 dir=-1,0,0");
    std::array<std::vector<double>, directions.size()> times;
    for (int round = 0; round < 5; ++round) {
        for (std::size_t i = 0; i < directions.size(); ++i) {
            times[i].push_back(processor_ms([&] {
                const Json reply = game.run("portal orange from=4,1.4,3 dir={}", directions[i]);
                if (reply["placed"] != true)
                    throw std::runtime_error("a shot was refused: " + to_line(reply));
                game.session.tick();
            }));
        }
    }
    std::vector<double> refusals(5);
    for (double& refusal : refusals) {
        refusal = processor_ms([&] {
            if (game.run("portal orange from=4,1.4,3 dir=-1,0,0.05")["placed"] == true)
                throw std::runtime_error("a portal was opened on the other");
        });
    }
    std::vector<double> each;
    std::ranges::transform(times, std::back_inserter(each), median);
    return {
        std::ranges::max(each), 1000.0 / ticks_per_second,
        fmt::format("the slowest of {} places; the median is {:.1f} ms, and a refusal for overlap {:.1f} ms",
                    each.size(), median(each), median(refusals))};
}

}  // namespace diorama::bench
