#include "modes/visibility/scores.h"

#include <chrono>
#include <ctime>

#include "techniques/visibility/on_screen.h"

namespace diorama {
namespace {

/// Of this thread's own work where the system counts that, so that a pause for others is no method's fault.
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

Scores compare_methods(const Viewers& viewers, const BoxBatch& batch) {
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
    for (const Recipe& recipe : all_recipes()) {
        if (!recipe.answer(viewers, {})) continue;
        score(recipe.key, recipe.title, [&] {
            return test_one_by_one(batch,
                                   [&](const Obb& box) { return recipe.answer(viewers, box) == true; });
        });
    }
    scores.on_screen = truth.count();
    return scores;
}

}  // namespace diorama
