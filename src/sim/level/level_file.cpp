#include "sim/level/level_file.h"

#include <set>

#include "formats/json_file.h"
#include "formats/level_pack.h"
#include "formats/scene_paths.h"
#include "formats/text_file.h"
#include "modes/placement/placement_mode.h"
#include "sim/output_check.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

/// `FILE.bak`, or `FILE.bak2` and so on where something other than a level has that name.
fs::path backup_of(const fs::path& file) {
    for (int number = 1;; ++number) {
        fs::path backup = fs::path(file) += number == 1 ? ".bak" : fmt::format(".bak{}", number);
        std::error_code ignored;
        const fs::file_status status = fs::symlink_status(backup, ignored);
        if (!fs::exists(status)) return backup;
        if (fs::is_regular_file(status) && (version_of_file(backup, scene_format) || is_level_pack(backup)))
            return backup;
    }
}

Status write_with_backup(const fs::path& file, const Result<std::string>& bytes) {
    if (!bytes) return bytes.error();
    const auto old = read_binary_file(file, std::numeric_limits<std::uintmax_t>::max());
    // Saving twice does not push the version before out of the backup.
    if (!old || old->empty() || *old == *bytes) return write_file(file, *bytes);
    return write_files(std::array{FileContent{backup_of(file), *old}, FileContent{file, *bytes}});
}

}  // namespace

Status save_scene(const Simulation& simulation, const fs::path& file, const SceneFile& scene) {
    const Stage& stage = simulation.stage();
    if (Status safe = check_output(stage.world, file, OutputKind::scene); !safe) return safe;
    return write_with_backup(file, scene_file_text(file, scene, stage.asset_folder));
}

Status pack_scene(const Simulation& simulation, const fs::path& file, SceneFile scene) {
    const Stage& stage = simulation.stage();
    if (Status safe = check_output(stage.world, file, OutputKind::pack); !safe) return safe;
    // A fresh read only warns of a missing image, and the pack that this replaces may hold its last copy.
    for (const fs::path& source :
         stage.world.room() ? stage.world.room()->sources : std::vector<fs::path>()) {
        if (!is_on_disk(source))
            return fail("{}: cannot be packed: {} has gone since the room was opened", path_text(file),
                        path_text(source));
    }
    std::set<std::string> ids;
    for (const SceneObject& object : scene.objects) ids.insert(object.spec.item);
    scene.catalogue = simulation.mode_on_or_off<PlacementMode>().catalogue().excerpt(ids);
    // An item whose file is gone is in the level by another, since it has been relinked.
    std::erase_if(scene.catalogue.items,
                  [](const CatalogueEntry& item) { return !is_on_disk(item.model_file); });
    return write_with_backup(file, pack_bytes(file, std::move(scene), stage.asset_folder));
}

}  // namespace diorama
