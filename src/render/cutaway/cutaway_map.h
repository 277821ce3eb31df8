// For the doll's-house view: a map of the outward direction at each point of a storey's plan.
// shaders/cutaway.glsl cuts a wall down if that direction points toward the camera.
#pragma once

#include "render/scene_items.h"
#include "render/shader_library.h"

namespace diorama {

/// What a cutaway leaves out of one frame.
struct CutawayCut {
    std::uint64_t plan = 0;  ///< Identifies the plan.
    float top_y = 0;
    float stub_y = 0;
    float head_y = 0;       ///< A roof or a low ceiling above this is left out where it would hide the floor.
    vec2 toward_camera{0};  ///< A unit vector in X and Z. Zero when looking straight down.
    vec4 plan_from_world{0};  ///< Scale and offset from world to texture coordinates.

    bool operator==(const CutawayCut&) const = default;
};

class CutawayMap {
public:
    /// Binds the map of the frame's storey, if it has a cutaway.
    std::optional<CutawayCut> update(const Frame& frame, std::span<const SceneItem> items,
                                     std::uint64_t fixed_revision);
    /// The caps that close the tops of the cut walls.
    std::span<const DrawItem> lids() const { return lids_; }

private:
    void rebuild(const Storey& storey, float wall_yaw, std::span<const SceneItem> items);

    GlTexture texture_;
    std::vector<DrawItem> lids_;
    std::uint64_t fixed_revision_ = 0;
    std::weak_ptr<const Storey> storey_;
    std::uint64_t uploads_ = 0;
};

}  // namespace diorama
