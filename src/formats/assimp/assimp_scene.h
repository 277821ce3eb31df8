// Converts assimp's nodes, skins, clips and lights to a `SceneDraft`.
#pragma once

#include "formats/assimp/assimp_materials.h"

namespace diorama::assimp {

struct SceneOptions {
    Origin origin;
    bool has_materials = true;  ///< False if the only material is assimp's default.
    bool has_normals = true;    ///< False for STL, whose normals add nothing and are often wrong.
};

/// Ignores the root's transform, because assimp puts its own rotation and scale of a COLLADA scene there.
SceneDraft draft_of_scene(const aiScene& scene, const SceneOptions& options);

}  // namespace diorama::assimp
