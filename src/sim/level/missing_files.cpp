#include "sim/level/missing_files.h"

#include <algorithm>

#include "editor/catalogue/catalogue.h"
#include "editor/items/placeholder.h"
#include "formats/finish_json.h"
#include "formats/furniture_library.h"
#include "formats/scene_paths.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

bool lacks_image(const Coat& coat) {
    return !coat.image && !coat.image_file.empty();
}

/// Gives the coats that name `old_file` the image in `new_file`, and looks for the missing ones beside that.
/// Says whether any named it.
Result<bool> relink_images(const Level& level, const fs::path& old_file, const fs::path& new_file,
                           Sources& sources, Step& step) {
    Result<bool> any_named = false;
    for (const auto& [name, entry] : level.objects()) {
        const FinishPtr finish = with_each_coat(entry.object.spec.finish, [&](Coat& coat) {
            const bool is_named =
                coat.image_file == whole_path(old_file) || coat.image_file.filename() == old_file;
            if (!any_named || (!is_named && !lacks_image(coat))) return;
            const fs::path file =
                whole_path(is_named ? new_file : new_file.parent_path() / coat.image_file.filename());
            const auto image = sources.image(file);
            if (image) std::tie(coat.image_file, coat.image) = std::tie(file, *image);
            if (is_named) any_named = image ? Result<bool>(true) : image.error();
        });
        if (same_value(finish, entry.object.spec.finish)) continue;
        step.edits.try_emplace(name, ObjectEdit{entry, entry}).first->second.after->object.spec.finish =
            finish;
    }
    return any_named;
}

/// The file that holds a model: itself, or its library.
fs::path holder_of(const fs::path& model) {
    return is_library_piece(model) ? model.parent_path() : model;
}

/// The same model in another file or library.
fs::path moved_to(const fs::path& model, const fs::path& holder) {
    return is_library_piece(model) && is_furniture_library(holder) ? holder / model.filename() : holder;
}

/// Many models are called `model.obj`, so a match must be the only one, or have the item's id or folder.
const CatalogueEntry* import_for(const ObjectSpec& spec, std::span<const CatalogueEntry> imports) {
    std::vector<const CatalogueEntry*> matches;
    for (const CatalogueEntry& entry : imports) {
        if (entry.model_file.filename() == spec.model_file.filename() && is_on_disk(entry.model_file))
            matches.push_back(&entry);
    }
    const auto in_same_folder = [&](const CatalogueEntry* entry) {
        return entry->model_file.parent_path().filename() == spec.model_file.parent_path().filename();
    };
    auto best = std::ranges::find_if(matches, in_same_folder);
    if (best == matches.end()) best = std::ranges::find(matches, spec.item, &CatalogueEntry::id);
    return best != matches.end() ? *best : matches.size() == 1 ? matches.front() : nullptr;
}

}  // namespace

std::vector<std::string> load_paint_images(SceneFile& scene) {
    std::vector<std::string> warnings;
    std::map<fs::path, TexturePtr> images;
    for (SceneObject& object : scene.objects) {
        if (std::ranges::none_of(coats_of(object.spec.finish), lacks_image)) continue;
        object.spec.finish = with_each_coat(object.spec.finish, [&](Coat& coat) {
            if (!lacks_image(coat)) return;
            if (!images.contains(coat.image_file)) {
                const auto image = read_paint_image(coat.image_file);
                images[coat.image_file] = image ? *image : nullptr;
                if (!image) warnings.push_back(image.error().message + "; plain paint stands in for it");
            }
            coat.image = images[coat.image_file];
        });
    }
    return warnings;
}

std::map<fs::path, int> missing_files(const Level& level) {
    std::map<fs::path, int> files;
    for (const auto& [name, entry] : level.objects()) {
        if (is_placeholder(entry.object.spec) && !entry.object.spec.carving)
            ++files[holder_of(entry.object.spec.model_file)];
        for (const Coat& coat : coats_of(entry.object.spec.finish)) {
            if (lacks_image(coat)) ++files[coat.image_file];
        }
    }
    if (const fs::path& character = level.settings.character.file;
        !character.empty() && !is_on_disk(character))
        ++files[character];
    return files;
}

void find_among_imports(SceneFile& scene, std::span<const CatalogueEntry> imports) {
    std::map<fs::path, fs::path> found;
    for (SceneObject& object : scene.objects) {
        fs::path& file = object.spec.model_file;
        if (file.empty()) continue;
        const auto [known, is_new] = found.try_emplace(file, file);
        if (is_new && !is_on_disk(file)) {
            if (const CatalogueEntry* entry = import_for(object.spec, imports))
                known->second = entry->model_file;
        }
        file = known->second;
    }
}

Result<Step> relinking(const Level& level, const fs::path& old_file, const fs::path& new_file,
                       Sources& sources) {
    const fs::path old_whole = whole_path(old_file);
    Step step{path_text(old_file.filename()), "relink " + path_text(old_file.filename())};
    std::map<fs::path, Result<ModelPtr>> models;
    bool any_named = false;
    for (const auto& [name, entry] : level.objects()) {
        const ObjectSpec& spec = entry.object.spec;
        if (spec.kind != Kind::model || spec.carving) continue;
        const fs::path holder = holder_of(spec.model_file);
        const bool is_named = holder == old_whole || holder.filename() == old_file;
        if (!is_named && !is_placeholder(spec)) continue;
        any_named |= is_named;
        const fs::path file = whole_path(
            moved_to(spec.model_file, is_named ? new_file : new_file.parent_path() / holder.filename()));
        auto model = models.find(file);
        if (model == models.end()) model = models.emplace(file, sources.item_model(file)).first;
        if (!model->second && is_named) return model->second.error();
        if (!model->second) continue;
        Level::Entry relinked = entry;
        relinked.object.spec.model = *model->second;
        relinked.object.spec.model_file = file;
        step.edits[name] = {entry, std::move(relinked)};
    }
    if (const fs::path& old = level.settings.character.file; !old.empty()) {
        const bool is_named = old == old_whole || old.filename() == old_file;
        LevelSettings after = level.settings;
        after.character.file = whole_path(is_named ? new_file : new_file.parent_path() / old.filename());
        if (is_named || !is_on_disk(old)) {
            const auto model = sources.character_model(after.character.file);
            if (!model && is_named) return model.error();
            if (model) step.set_settings(level.settings, std::move(after));
        }
        any_named |= is_named;
    }
    const auto image_named = relink_images(level, old_file, new_file, sources, step);
    if (!image_named) return image_named.error();
    if (!any_named && !*image_named)
        return fail("no object of the level is made from {}", path_text(old_file));
    return step;
}

}  // namespace diorama
