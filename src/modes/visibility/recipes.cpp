#include "modes/visibility/recipes.h"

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

}  // namespace diorama
