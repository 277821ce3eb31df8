#include "world/room.h"

#include <algorithm>

#include "core/tasks.h"
#include "techniques/geometry/detail/bvh.h"

namespace diorama {

Result<Room> make_room(ModelPtr model, const RoomGuess& guess, Progress* progress) {
    Progress unwatched;
    if (!progress) progress = &unwatched;
    if (const vec3 size = model->bounds.size(); std::max({size.x, size.y, size.z}) > largest_room) {
        return fail("at {} m a unit the room is more than {} km across; give another unit", guess.unit,
                    largest_room / 1000);
    }

    // The survey gives no sign of progress, so the trees, which take about as long, speak for both.
    progress->fraction = 0;
    progress->stage = "Finding the floors";
    Task survey([&] { return survey_room(model->mesh()); });
    const auto trees = std::make_shared<std::vector<Bvh>>();
    for (const Part& part : model->parts) {
        if (progress->cancelled) return fail("cancelled");
        progress->fraction = static_cast<float>(part.first_index) / static_cast<float>(model->indices.size());
        trees->emplace_back(model->mesh(part));
    }
    RoomSurvey surveyed = survey.take();
    return Room{.model = std::move(model), .guess = guess, .survey = std::move(surveyed), .trees = trees};
}

}  // namespace diorama
