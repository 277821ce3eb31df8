#include "world/room.h"

#include <algorithm>

#include "core/tasks.h"
#include "formats/text_file.h"
#include "techniques/geometry/bvh.h"

namespace diorama {

Result<std::shared_ptr<const Room>> load_room(const std::filesystem::path& file, const RoomUnits& given,
                                              Progress* progress) {
    Progress unwatched;
    if (!progress) progress = &unwatched;
    auto obj = read_obj(file, given, progress);
    if (!obj) return obj.error();
    const auto model = std::make_shared<const Model>(std::move(obj->model));
    if (const vec3 size = model->bounds.size(); std::max({size.x, size.y, size.z}) > largest_room) {
        return fail("{}: at {} m a unit the room is more than {} km across; give another unit",
                    path_text(file), obj->guess.unit, largest_room / 1000);
    }

    // The survey gives no sign of progress, so the trees, which take about as long, speak for both.
    progress->fraction = 0;
    progress->stage = "Finding the floors";
    Task survey([&] { return survey_room(model->mesh()); });
    const auto trees = std::make_shared<std::vector<Bvh>>();
    for (const Part& part : model->parts) {
        if (progress->cancelled) return fail("{}: cancelled", path_text(file));
        progress->fraction = static_cast<float>(part.first_index) / static_cast<float>(model->indices.size());
        trees->emplace_back(model->mesh(part));
    }
    std::error_code ignored;
    return std::make_shared<const Room>(Room{std::filesystem::absolute(file, ignored).lexically_normal(),
                                             model, obj->guess, survey.take(), std::move(obj->warnings),
                                             std::move(obj->sources), trees});
}

}  // namespace diorama
