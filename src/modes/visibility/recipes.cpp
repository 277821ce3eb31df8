#include "modes/visibility/recipes.h"

#include <chrono>
#include <ctime>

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

constexpr std::array<Recipe, 6> recipes{
    {{"viewport", "Viewport corners", "One of the eight corners is within 0 to 1, at a depth from 0 to far.",
      for_game_camera<any_corner_in_viewport>},
     {"corners", "Clip corners", "One of the eight corners is within -w to w in clip space.",
      for_game_camera<any_corner_in_clip_space>},
     {"planes", "Six planes", "It is not wholly outside any one plane of the frustum.",
      for_game_camera<passes_six_planes>},
     {"aligned_planes", "Planes, bounds", "The six planes against its world-aligned bounds.",
      for_game_camera<bounds_pass_six_planes>},
     {"min_max", "Min or max", "Its least or greatest corner is inside. For an unturned orthographic camera.",
      min_max_answer},
     {"drawn", "Engine flag", "Some camera draws it or its shadow: the game's, a portal's or the observer.",
      drawn_answer, true}}};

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

std::optional<bool> Recipe::answer_for(const Viewers& viewers, const World& world, ObjectId id) const {
    if (!answer(viewers, {})) return std::nullopt;
    for (const ObjectId member : world.family(id)) {
        if (needs_drawing && !world[member].flags.shown) continue;
        if (const auto box = world[member].box(); box && answer(viewers, *box) == true) return true;
    }
    return false;
}

std::span<const Recipe> all_recipes() {
    return recipes;
}

Comparison compare_methods(const Viewers& viewers, const BoxBatch& batch) {
    const Frustum& frustum = viewers.frustums.front();
    Comparison comparison{viewers};
    BoxSet truth;
    const auto score = [&](std::string_view key, std::string_view title, auto&& run) {
        const double start = milliseconds_worked();
        const BoxSet seen = run();
        MethodScore method{key, title, milliseconds_worked() - start};
        if (comparison.methods.empty()) truth = seen;
        for (std::size_t i = 0; i < batch.size(); ++i) {
            if (seen.contains(i) != truth.contains(i))
                (seen.contains(i) ? method.accepted : method.missed).push_back(i);
        }
        comparison.methods.push_back(std::move(method));
    };

    score("exact", "Exact, one by one", [&] {
        return test_one_by_one(batch, [&](const Obb& box) { return is_partly_inside(frustum, box); });
    });
    score("batch", "Exact, batch", [&] { return find_on_screen(frustum, batch, BatchPath::portable); });
    if (fastest_batch_path() == BatchPath::avx2)
        score("batch_avx2", "Exact, AVX2", [&] { return find_on_screen(frustum, batch, BatchPath::avx2); });
    for (const Recipe& recipe : recipes) {
        if (!recipe.answer(viewers, {})) continue;
        score(recipe.key, recipe.title, [&] {
            return test_one_by_one(batch,
                                   [&](const Obb& box) { return recipe.answer(viewers, box) == true; });
        });
    }
    comparison.on_screen = truth.count();
    return comparison;
}

}  // namespace diorama
