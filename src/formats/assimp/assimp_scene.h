// assimp's nodes, skins, clips and lights as a draft.
#pragma once

#include "formats/assimp/assimp_materials.h"

namespace diorama::assimp {

struct SceneOptions {
    Origin origin;
    bool has_materials = true;  ///< Otherwise assimp has made one up.
    bool has_normals = true;    ///< STL's say nothing that its corners do not, and are often wrong.
};

/// The root's own transform is left out: there assimp turns and scales a COLLADA scene.
SceneDraft draft_of_scene(const aiScene& scene, const SceneOptions& options);

}  // namespace diorama::assimp
