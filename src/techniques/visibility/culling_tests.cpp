#include "techniques/visibility/culling_tests.h"

#include <cassert>
#include <chrono>
#include <ctime>
#include <random>

#include "techniques/visibility/on_screen.h"

namespace diorama {
namespace {

template <bool (*test)(const Frustum&, const Obb&)>
std::optional<bool> for_game_camera(const Viewers& viewers, const Obb& box) {
    return test(viewers.frustums.front(), box);
}

std::optional<bool> min_max_answer(const Viewers& viewers, const Obb& box) {
    if (!is_unturned_orthographic(viewers.camera)) return std::nullopt;
    return min_or_max_corner_inside(viewers.camera, box.bounds());
}

std::optional<bool> drawn_answer(const Viewers& viewers, const Obb& box) {
    return is_drawn_for_any(viewers.frustums, box, viewers.shadow);
}

constexpr std::array<CullingTest, 6> culling_tests{
    {{"viewport", "Viewport corners", "One of the eight corners is within 0 to 1, at a depth from 0 to far.",
      for_game_camera<any_corner_in_viewport>},
     {"corners", "Clip corners", "One of the eight corners is within -w to w in clip space.",
      for_game_camera<any_corner_in_clip_space>},
     {"planes", "Six planes", "The box is not wholly outside any one plane of the frustum.",
      for_game_camera<passes_six_planes>},
     {"aligned_planes", "Six planes, AABB", "The six-plane test on the axis-aligned bounding box.",
      for_game_camera<bounds_pass_six_planes>},
     {"min_max", "Min/max corners",
      "The min or max corner is on screen. It needs an orthographic view along -Z.", min_max_answer},
     {"drawn", "Engine flag", "Some camera draws it or its shadow: the game's, a portal's or the observer.",
      drawn_answer, true}}};

/// This thread's CPU time where the system has that clock, so that preemption does not skew the timings.
double milliseconds_worked() {
#ifdef CLOCK_THREAD_CPUTIME_ID
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    const auto worked = std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
#else
    const auto worked = std::chrono::steady_clock::now().time_since_epoch();
#endif
    return std::chrono::duration<double, std::milli>(worked).count();
}

template <typename Test>
BoxSet test_one_by_one(const BoxBatch& batch, Test&& test) {
    BoxSet seen{std::vector<std::uint64_t>(batch.blocks().size())};
    for (std::size_t i = 0; i < batch.size(); ++i) {
        if (test(batch.boxes()[i])) seen.insert(i);
    }
    return seen;
}

}  // namespace

std::span<const CullingTest> all_culling_tests() {
    return culling_tests;
}

Scores compare_methods(const Viewers& viewers, const BoxBatch& batch) {
    assert(!viewers.frustums.empty());
    const Frustum& frustum = viewers.frustums.front();
    Scores scores{viewers};
    BoxSet truth;
    const auto score = [&](std::string_view key, std::string_view title, auto&& run) {
        const double start = milliseconds_worked();
        const BoxSet seen = run();
        MethodScore method{key, title, milliseconds_worked() - start};
        if (scores.methods.empty()) truth = seen;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            if (seen.contains(i) != truth.contains(i))
                (seen.contains(i) ? method.extra : method.missed).push_back(i);
        }
        scores.methods.push_back(std::move(method));
    };

    score("exact", "Exact, one by one", [&] {
        return test_one_by_one(batch, [&](const Obb& box) { return is_partly_inside(frustum, box); });
    });
    score("batch", "Exact, batch", [&] { return find_on_screen(frustum, batch, BatchPath::portable); });
    if (fastest_batch_path() == BatchPath::avx2)
        score("batch_avx2", "Exact, AVX2", [&] { return find_on_screen(frustum, batch, BatchPath::avx2); });
    for (const CullingTest& test : all_culling_tests()) {
        if (!test.answer(viewers, {})) continue;
        score(test.key, test.title, [&] {
            return test_one_by_one(batch, [&](const Obb& box) { return test.answer(viewers, box) == true; });
        });
    }
    scores.on_screen = truth.count();
    return scores;
}

BoxBatch make_crowd(int count) {
    assert(count >= 0);
    constexpr float boxes_per_square_metre = 1.6F;
    std::mt19937 engine(1);
    // The same on every standard library, which `uniform_real_distribution` is not.
    const auto between = [&](float low, float high) {
        return glm::mix(low, high, static_cast<float>(engine() >> 8U) / (1U << 24U));
    };
    const float reach = std::sqrt(static_cast<float>(count) / boxes_per_square_metre) / 2;
    BoxBatch crowd;
    for (int i = 0; i < count; ++i) {
        const vec3 center{between(-reach, reach), between(0.3F, 3), between(-reach, reach)};
        const vec3 turn{between(-3.14F, 3.14F), between(-0.5F, 0.5F), between(-0.5F, 0.5F)};
        vec3 half_size{between(0.08F, 0.3F), between(0.08F, 0.3F), between(0.08F, 0.3F)};
        if (i % 25 == 0) half_size = {0.06F, 0.06F, between(2, 8)};
        crowd.add({{center, yaw_pitch_roll(turn.x, turn.y, turn.z)}, half_size});
    }
    return crowd;
}

}  // namespace diorama
