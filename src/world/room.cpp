#include "world/room.h"

#include <algorithm>
#include <future>

#include "world/triangle_tree.h"

namespace diorama {

Result<Room> make_room(ModelPtr model, const RoomGuess& guess, Progress* progress) {
    Progress unwatched;
    if (!progress) progress = &unwatched;
    if (const vec3 size = model->bounds.size(); std::max({size.x, size.y, size.z}) > largest_room) {
        return fail("at {} m a unit the room is more than {} km across; give another unit", guess.unit,
                    largest_room / 1000);
    }

    // The survey gives no sign of progress, so the trees, which take about as long, speak for both.
    progress->share = 0;
    progress->stage = "Finding the floors";
    auto survey = std::async([&] { return survey_room(model->mesh()); });
    const auto trees = std::make_shared<std::vector<TriangleTree>>();
    for (const Part& part : model->parts) {
        if (progress->cancelled) return fail("cancelled");
        progress->share = static_cast<float>(part.first_index) / static_cast<float>(model->indices.size());
        trees->emplace_back(model->mesh(part));
    }
    RoomSurvey surveyed = survey.get();
    return Room{.model = std::move(model), .guess = guess, .survey = std::move(surveyed), .trees = trees};
}

}  // namespace diorama
