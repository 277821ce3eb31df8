// The materials of FBX, COLLADA, PLY and STL, as assimp gives them.
#pragma once

#include <assimp/scene.h>

#include "formats/model/scene_draft.h"

namespace diorama::assimp {

/// What wrote a file decides what its numbers mean.
struct Origin {
    bool is_fbx = false;
    bool from_blender = false;  ///< Its colours are linear. Other tools write what their colour picker shows.
};

struct MaterialUse {
    std::uint32_t material = 0;  ///< In the draft.
    unsigned uv_set = 0;
    aiUVTransform uv_transform;
};

/// Adds the material to the draft, with those of its images that are not there yet.
MaterialUse add_material(const aiScene& scene, const aiMaterial& given, Origin origin, SceneDraft& draft);

}  // namespace diorama::assimp
