// Converts the materials that assimp reads from FBX, COLLADA, PLY and STL.
#pragma once

#include <assimp/scene.h>

#include "formats/model/scene_draft.h"

namespace diorama::assimp {

/// Which tool wrote the file. That decides how its numbers are interpreted.
struct Origin {
    bool is_fbx = false;
    /// Blender writes linear colours. Other tools write what their colour picker shows.
    bool from_blender = false;
};

struct MaterialUse {
    std::uint32_t material = 0;  ///< An index into the draft's materials.
    unsigned uv_set = 0;
    aiUVTransform uv_transform;
};

/// Adds the material to the draft, along with any of its images that the draft lacks.
MaterialUse add_material(const aiScene& scene, const aiMaterial& given, Origin origin, SceneDraft& draft);

}  // namespace diorama::assimp
