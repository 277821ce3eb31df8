// The storeys of a world: those of its room, of its built walls and floors, and of fixed boxes that make a
// room.
#pragma once

#include "world/room.h"
#include "world/scene_graph.h"

namespace diorama {

/// What it gives depends only on the objects, and is the same pointer for as long as those that count stay as
/// they are. Boxes are surveyed as a room's mesh is, which is slow. Walls say where their storeys are.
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
