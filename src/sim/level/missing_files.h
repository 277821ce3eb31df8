// The models and images that a level names and that cannot be read: what stands in for them, and how they are
// found again.
#pragma once

#include "editor/catalogue/sources.h"
#include "editor/undo/step.h"

namespace diorama {

/// Reads the images that its paint names and does not have yet. Gives a warning for each that cannot be read.
std::vector<std::string> load_paint_images(SceneFile& scene);

/// By the file that is missing, how many objects need it. A library counts as one file.
std::map<std::filesystem::path, int> missing_files(const Level& level);

/// Points each model that is not on the disk at the imported item of the same file name, if there is one.
void find_among_imports(SceneFile& scene, std::span<const CatalogueEntry> imports);

/// The step that gives the objects of `old_file` the model in `new_file`, and finds the other missing files
/// beside that one. `old_file` may be a bare file name.
Result<Step> relinking(const Level& level, const std::filesystem::path& old_file,
                       const std::filesystem::path& new_file, Sources& sources);

}  // namespace diorama
