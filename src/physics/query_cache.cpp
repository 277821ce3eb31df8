#include "physics/query_cache.h"

#include <algorithm>

namespace diorama {

Obstacles QueryCache::around(const Capsule& shape, float reach, Find find) {
    probe_ = {shape, reach};
    find_ = std::move(find);
    fetched_.objects.clear();
    fetched_.frame_of.clear();
    fetched_.frames.assign(1, SpaceMap());
    return {.fetch = [this](const Reach& wanted) { return fetch(wanted); }, .may_move = false};
}

TriangleRun QueryCache::fetch(const Reach& wanted) {
    const std::size_t first = fetched_.objects.size();
    probe_.wanted = wanted;
    find_(probe_, latest_);
    fetched_.objects.insert(fetched_.objects.end(), latest_.objects.begin(), latest_.objects.end());
    std::vector<SpaceMap>& frames = fetched_.frames;
    for (const std::uint8_t frame : latest_.frame_of) {
        const auto known = frame == 0 ? 0 : std::ranges::find(frames, latest_.frames[frame]) - frames.begin();
        if (known == std::ssize(frames)) frames.push_back(latest_.frames[frame]);
        fetched_.frame_of.push_back(static_cast<std::uint8_t>(known));
    }
    return {latest_.triangles, first};
}

}  // namespace diorama
