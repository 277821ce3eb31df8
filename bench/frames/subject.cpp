#include "subject.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>

#include <fmt/format.h>

#include "core/json.h"

namespace diorama {
namespace {

double median_of(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// In milliseconds. `cpu` is summed over all threads.
struct Timing {
    std::vector<double> wall;
    std::vector<double> cpu;

    RenderStats add(const Subject& subject, int shot) {
        using Clock = std::chrono::steady_clock;
        const std::clock_t cpu_start = std::clock();
        const Clock::time_point start = Clock::now();
        const RenderStats stats = subject(shot);
        wall.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        cpu.push_back(1000.0 * static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
        return stats;
    }
};

}  // namespace

void compare(const Row& row, const Subject& work, const Subject& against, int rounds, int shots) {
    glm::dvec2 wall(0);
    glm::dvec2 cpu(0);
    RenderStats most;
    for (int shot = 0; shot < shots; ++shot) {
        // The first frames upload, bake and compile.
        for (const Subject* subject : {&work, &against, &work, &against}) (*subject)(shot);
        std::array<Timing, 2> timings;
        for (int round = 0; round < rounds; ++round) {
            const RenderStats stats = timings[0].add(work, shot);
            if (stats.triangles > most.triangles) most = stats;
            timings[1].add(against, shot);
        }
        wall += glm::dvec2(median_of(timings[0].wall), median_of(timings[1].wall)) / double(shots);
        cpu += glm::dvec2(median_of(timings[0].cpu), median_of(timings[1].cpu)) / double(shots);
    }
    const std::string note = fmt::format("{:.2f}x by processor time; {} views, {} draws, {} triangles",
                                         cpu.x / cpu.y, most.views, most.draws, most.triangles);
    fmt::print("{}\n", to_line({{"work", row.work},
                                {"against", row.against},
                                {"ratio", wall.x / wall.y},
                                {"at_most", row.at_most},
                                {"ours", wall.x},
                                {"theirs", wall.y},
                                {"note", note}}));
    std::fflush(stdout);
}

}  // namespace diorama
