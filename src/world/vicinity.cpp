#include "world/vicinity.h"

#include <algorithm>

namespace diorama {

Obstacles Vicinity::around(const World& world, const Capsule& shape, float reach, Filter filter) {
    world_ = &world;
    shape_ = shape;
    reach_ = reach;
    filter_ = std::move(filter);
    fetched_.objects.clear();
    fetched_.frame_of.clear();
    fetched_.frames.assign(1, Pose{});
    return {.fetch = [this](const Reach& wanted) { return fetch(wanted); }};
}

TriangleRun Vicinity::fetch(const Reach& wanted) {
    world_->gather(shape_, reach_, wanted, filter_, latest_);
    const std::size_t first = fetched_.objects.size();
    fetched_.objects.insert(fetched_.objects.end(), latest_.objects.begin(), latest_.objects.end());
    std::vector<Pose>& frames = fetched_.frames;
    for (const std::uint8_t frame : latest_.frame_of) {
        const auto known = frame == 0 ? 0 : std::ranges::find(frames, latest_.frames[frame]) - frames.begin();
        if (known == std::ssize(frames)) frames.push_back(latest_.frames[frame]);
        fetched_.frame_of.push_back(static_cast<std::uint8_t>(known));
    }
    return {latest_.triangles, first};
}

}  // namespace diorama
