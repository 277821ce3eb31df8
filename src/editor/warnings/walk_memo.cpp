#include "editor/warnings/walk_memo.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr float furthest_tile = 1e6F;

glm::ivec3 memo_tile_of(vec3 point) {
    return glm::clamp(glm::floor(point), -furthest_tile, furthest_tile);
}

std::uint64_t memo_key_of(glm::ivec3 tile) {
    const glm::u64vec3 from_corner(tile + static_cast<int>(furthest_tile));
    return from_corner.x | from_corner.y << 21U | from_corner.z << 42U;
}

}  // namespace

const WalkMemo::Walk* WalkMemo::find(const WalkLeg& leg) const {
    const auto tile = tiles_.find(memo_key_of(memo_tile_of(leg.from)));
    if (tile == tiles_.end()) return nullptr;
    const auto found = std::ranges::find(tile->second, leg, &Walk::leg);
    return found == tile->second.end() ? nullptr : &*found;
}

void WalkMemo::add(const Walk& walk) {
    tiles_[memo_key_of(memo_tile_of(walk.leg.from))].push_back(walk);
    if (!walk.probed.empty())
        reach_.add(Aabb{walk.probed.min - walk.leg.from, walk.probed.max - walk.leg.from});
}

void WalkMemo::forget(const Aabb& box) {
    if (box.empty() || reach_.empty()) return;
    const auto thin_out = [&](std::vector<Walk>& walks) {
        std::erase_if(walks, [&](const Walk& walk) { return walk.probed.overlaps(box); });
    };
    constexpr float rounding = 0.01F;
    const glm::ivec3 low = memo_tile_of(box.min - reach_.max - rounding);
    const glm::ivec3 high = memo_tile_of(box.max - reach_.min + rounding);
    if (const dvec3 count(high - low + 1); count.x * count.y * count.z > static_cast<double>(tiles_.size())) {
        for (auto& [key, walks] : tiles_) thin_out(walks);
        return;
    }
    for (glm::ivec3 at = low; at.z <= high.z; ++at.z) {
        for (at.y = low.y; at.y <= high.y; ++at.y) {
            for (at.x = low.x; at.x <= high.x; ++at.x) {
                if (const auto tile = tiles_.find(memo_key_of(at)); tile != tiles_.end())
                    thin_out(tile->second);
            }
        }
    }
}

}  // namespace diorama
