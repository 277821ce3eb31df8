#include "world/query_cache.h"

#include <algorithm>

#include "world/platforms.h"

namespace diorama {

Obstacles QueryCache::around(const World& world, const Capsule& shape, float reach, Filter filter,
                             const PlatformLead& lead) {
    lead_ = lead;
    world_ = &world;
    shape_ = shape;
    reach_ = reach;
    filter_ = std::move(filter);
    fetched_.objects.clear();
    fetched_.frame_of.clear();
    fetched_.frames.assign(1, Pose{});
    return {.fetch = [this](const Reach& wanted) { return fetch(wanted); }, .may_move = lead.speed > 0};
}

TriangleRun QueryCache::fetch(const Reach& wanted) {
    const std::size_t first = fetched_.objects.size();
    const bool leads = lead_.fraction > 0 && lead_.speed > 0;
    if (leads) {
        const auto stays = [this](const Object& object) {
            return !is_platform(object) && accepts(filter_, object);
        };
        world_->gather(shape_, reach_, wanted, {.through_gates = filter_.through_gates, .accept = stays},
                       latest_);
    } else {
        world_->gather(shape_, reach_, wanted, filter_, latest_);
    }
    note_owners(latest_);
    if (leads) add_platforms(wanted);
    return {latest_.triangles, first};
}

void QueryCache::note_owners(const Surroundings& found) {
    fetched_.objects.insert(fetched_.objects.end(), found.objects.begin(), found.objects.end());
    std::vector<Pose>& frames = fetched_.frames;
    for (const std::uint8_t frame : found.frame_of) {
        const auto known = frame == 0 ? 0 : std::ranges::find(frames, found.frames[frame]) - frames.begin();
        if (known == std::ssize(frames)) frames.push_back(found.frames[frame]);
        fetched_.frame_of.push_back(static_cast<std::uint8_t>(known));
    }
}

void QueryCache::add_platforms(const Reach& wanted) {
    const float travel = lead_.speed * lead_.fraction * tick_seconds;
    const auto moves = [this](const Object& object) {
        return is_platform(object) && accepts(filter_, object);
    };
    world_->gather(shape_, reach_, {wanted.shape, wanted.displacement, wanted.margin + travel},
                   {.through_gates = filter_.through_gates, .accept = moves}, platforms_);
    note_owners(platforms_);
    for (std::size_t i = 0; i < platforms_.triangles.size(); ++i) {
        const Object& platform = *platform_of(*world_, (*world_)[platforms_.objects[i]]);
        const Pose& frame = platforms_.frames[platforms_.frame_of[i]];
        const Pose move = platform_pose(platform, lead_.fraction) * inverse(platform.pose);
        latest_.triangles.push_back(inverse(frame) * move * frame * platforms_.triangles[i]);
    }
}

}  // namespace diorama
