// Which levels of detail a view draws of one item.
#pragma once

#include "render/lod/mesh_lods.h"
#include "render/view_setup.h"

namespace diorama {

/// How far a simplified surface may be from the full one.
struct LodTolerance {
    float pixels = 0;
    float metres = 0;
    std::span<const DrawOpening> openings;  ///< The wall around each stays whole, lest it cover the face.
};

class LodChoice {
public:
    /// With no `lods` it picks every chunk.
    LodChoice(const MeshLods* lods, const LodTolerance& tolerance, const DrawItem& item,
              const ViewSetup& view);

    bool picks(const Chunk& chunk) const {
        return !lods_ || ((chunk.made_by == 0 || allows(lods_->errors[chunk.made_by])) &&
                          (chunk.replaced_by == never_replaced || !allows(lods_->errors[chunk.replaced_by])));
    }

private:
    bool allows(const LodError& error) const;

    const MeshLods* lods_;
    // All is in the item's frame, in metres.
    vec3 scale_{1};
    vec3 eye_{0};
    float most_distance_ = 0;
    float most_visible_ = 0;  ///< At the eye.
    float most_visible_per_metre_ = 0;
    std::vector<Aabb> kept_whole_;
};

}  // namespace diorama
