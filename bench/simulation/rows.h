// The rows of scripts/bench that need no picture. Each is in a file of its own.
#pragma once

#include <algorithm>
#include <ctime>
#include <random>
#include <stdexcept>

#include "core/json.h"
#include "sim/session.h"

namespace diorama::bench {

/// Both in milliseconds of processor time.
struct Comparison {
    double ours = 0;
    double against = 0;
    std::string note;  ///< What shows that the work was done.
};

/// The inside of `rough_room`, which has a corner at the origin.
inline constexpr vec3 rough_room_size{8, 2.7F, 6};

/// An OBJ file like a scan: six sides, rough by 2 mm, with a texture coordinate and a normal at each vertex.
std::string rough_room(long triangles);

Comparison compare_bodies();
/// A game's heap of 50 cylinders, under our step and under Bullet's.
Comparison compare_barrels();
/// A tick of 2,000 bodies against one of 200: one to a square metre, and eight deep.
Comparison compare_spread_crowds();
Comparison compare_piles();
Comparison compare_walks(const std::filesystem::path& large_room, const std::filesystem::path& small_room);
Comparison compare_aims();
// Many edits against a tenth as many.
Comparison compare_placing();
Comparison compare_boxes();
Comparison compare_walls();
/// One undo among 20,000 items, against 2,000.
Comparison compare_undos();
Status write_furnished_level(const std::filesystem::path& file, int items);
/// On 20 storeys, against 2.
Comparison compare_routes();
/// Against the first run.
Comparison compare_routes_after_edits();
/// Going back in the apartment with all modes on. One tick back after ten minutes, against after one.
Comparison compare_rewinds();
/// The slowest of many seeks in a run of so many seconds, against 120 of its ticks. It has so many more items
/// that stand still, and loose bodies.
Comparison compare_seeks(int seconds, int items, int bodies);
/// The slowest of several shots, each with the tick after it, against the length of a tick.
Comparison time_shots(const std::filesystem::path& room);

/// The same on every standard library, which `uniform_real_distribution` is not.
inline float draw_between(std::mt19937& engine, float low, float high) {
    return low + (high - low) * static_cast<float>(engine() >> 8U) / (1U << 24U);
}

template <typename Work>
double processor_ms(Work&& work) {
    const std::clock_t start = std::clock();
    work();
    return 1000 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// A simulation that draws nothing, and its console.
class Driver : Pictures {
public:
    /// A command that fails ends the benchmark.
    template <typename... Args>
    Json run(fmt::format_string<Args...> format, Args&&... args) {
        const std::string line = fmt::format(format, std::forward<Args>(args)...);
        Reply reply = session.execute(line);
        if (!reply) throw std::runtime_error(fmt::format("{}: {}", line, reply.error().message));
        return std::move(*reply);
    }

    Session session{DIORAMA_ASSETS, *this, {1280, 720}};
    Simulation& simulation = session.simulation();

private:
    Result<RenderStats> render(const Frame&, glm::ivec2) override { return fail("no pictures"); }
    Result<Image> picture(const Frame&, glm::ivec2) override { return fail("no pictures"); }
    Result<Coverage> coverage(const Frame&, std::span<const ObjectId>, glm::ivec2) override {
        return fail("no pictures");
    }
};

}  // namespace diorama::bench
