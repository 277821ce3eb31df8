#include "subject.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>

#include <fmt/format.h>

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

void print_heading() {
    fmt::print("{:<34}{:<24}{:>7}{:>8}{:>8}{:>9}{:>9}{:>7}{:>7}{:>11}\n", "work", "against", "ratio",
               "at most", "by CPU", "ms", "against", "views", "draws", "triangles");
}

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
    const double ratio = wall.x / wall.y;
    fmt::print("{:<34}{:<24}{:>6.2f}x{:>7.2f}x{:>7.2f}x{:>9.2f}{:>9.2f}{:>7}{:>7}{:>11}  {}\n", row.work,
               row.against, ratio, row.at_most, cpu.x / cpu.y, wall.x, wall.y, most.views, most.draws,
               most.triangles, ratio <= row.at_most ? "met" : "MISSED");
    std::fflush(stdout);
}

}  // namespace diorama
