// Handles the models and images that a level refers to but that cannot be read: listing and relinking them.
#pragma once

#include "editor/catalogue/sources.h"
#include "editor/undo/step.h"

namespace diorama {

/// Loads the paint images that the scene does not have yet. Returns a warning for each that cannot be read.
std::vector<std::string> load_paint_images(SceneFile& scene);

/// For each missing file, the number of objects that need it. A furniture library counts as one file.
std::map<std::filesystem::path, int> missing_files(const Level& level);

/// Redirects each missing model to the imported item with the same file name, if there is one.
void find_among_imports(SceneFile& scene, std::span<const CatalogueEntry> imports);

/// Builds the undo step that replaces the model `old_file` with `new_file`, and also relinks other missing
/// files found beside `new_file`. `old_file` may be a bare file name.
Result<Step> relinking(const Level& level, const std::filesystem::path& old_file,
                       const std::filesystem::path& new_file, Sources& sources);

}  // namespace diorama
