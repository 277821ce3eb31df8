// The furniture catalogue: versioned JSON, described in docs/placement.md.
#pragma once

#include <filesystem>
#include <vector>

#include "core/result.h"
#include "techniques/placement/rules.h"

namespace diorama {

inline constexpr int catalogue_version = 1;

struct CatalogueMember {
    std::size_t entry = 0;  ///< In the same catalogue; never a group.
    Pose pose;              ///< In the group's frame.
};

/// One model, or a group of other entries.
struct CatalogueEntry {
    std::string id;
    std::string label;
    PlacementRules rules;

    std::filesystem::path model_file;  ///< Empty for a group.
    std::vector<Obb> boxes;            ///< From the middle of its underside. None: fitted to the model.
    float mass = 0;                    ///< In kilograms, should it be made loose. 0: from its volume.

    std::vector<CatalogueMember> members;
};

/// It opens no model. Paths in the file are relative to it; in an entry they are whole.
Result<std::vector<CatalogueEntry>> read_catalogue_file(const std::filesystem::path& file);

}  // namespace diorama
