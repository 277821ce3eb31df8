// Finds the storeys of a world, from its room, its built walls and floors, and any fixed boxes that form a
// room.
#pragma once

#include "world/room.h"
#include "world/scene_graph.h"

namespace diorama {

/// A cache. The result depends only on the objects, and `get` returns the same pointer until a relevant
/// object changes. Boxes are surveyed like a room's mesh, which is slow. Built walls give their storeys
/// directly.
class BuildingSurvey {
public:
    void note_change() { is_stale_ = true; }
    std::shared_ptr<const RoomSurvey> get(const std::shared_ptr<const Room>& room, const SceneGraph& graph);

private:
    bool is_stale_ = true;
    std::optional<std::uint64_t> boxes_hash_;
    std::uint64_t built_hash_ = 0;
    std::optional<RoomSurvey> of_boxes_;
    std::shared_ptr<const RoomSurvey> whole_;
};

}  // namespace diorama
