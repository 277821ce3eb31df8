#include "world/query_cache.h"

#include <algorithm>

namespace diorama {

Obstacles QueryCache::around(const World& world, const Capsule& shape, float reach, Filter filter,
                             bool among_platforms) {
    world_ = &world;
    shape_ = shape;
    reach_ = reach;
    filter_ = std::move(filter);
    fetched_.objects.clear();
    fetched_.frame_of.clear();
    fetched_.frames.assign(1, SpaceMap());
    return {.fetch = [this](const Reach& wanted) { return fetch(wanted); }, .may_move = among_platforms};
}

TriangleRun QueryCache::fetch(const Reach& wanted) {
    const std::size_t first = fetched_.objects.size();
    world_->gather(shape_, reach_, wanted, filter_, latest_);
    note_owners(latest_);
    return {latest_.triangles, first};
}

void QueryCache::note_owners(const Surroundings& found) {
    fetched_.objects.insert(fetched_.objects.end(), found.objects.begin(), found.objects.end());
    std::vector<SpaceMap>& frames = fetched_.frames;
    for (const std::uint8_t frame : found.frame_of) {
        const auto known = frame == 0 ? 0 : std::ranges::find(frames, found.frames[frame]) - frames.begin();
        if (known == std::ssize(frames)) frames.push_back(found.frames[frame]);
        fetched_.frame_of.push_back(static_cast<std::uint8_t>(known));
    }
}

}  // namespace diorama
