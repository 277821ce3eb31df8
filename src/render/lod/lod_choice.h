// LOD selection: which chunks of one surface a view draws.
#pragma once

#include "render/lod/mesh_lods.h"
#include "render/view_setup.h"

namespace diorama {

/// How far a simplified surface may be from the full one.
struct LodTolerance {
    float pixels = 0;
    float metres = 0;
    /// The wall around each stays at full detail, so it cannot cover the portal.
    std::span<const DrawOpening> openings;
};

class LodChoice {
public:
    /// Picks every chunk of a surface that has no levels of detail.
    LodChoice() = default;
    LodChoice(const SurfaceLods& lods, const LodTolerance& tolerance, const DrawItem& item,
              const ViewSetup& view);

    bool picks(const Chunk& chunk) const {
        return is_taken_.empty() || (is_taken_[chunk.made_by] && !is_taken_[chunk.replaced_by]);
    }

private:
    std::vector<bool> is_taken_;  ///< For each `LodStep`, whether it is applied.
};

}  // namespace diorama
