// The commands that bring the user's own models into the catalogue, and say where that is kept.
#include "core/json.h"
#include "formats/text_file.h"
#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

Reply run_unimport(Editor& editor, const Arguments& args) {
    const auto ids = unimport_items(editor.catalogue, args.text("WHAT"));
    if (!ids) return ids.error();
    return Json{{"ids", *ids}};
}

Reply run_own_items(Editor& editor, const Arguments& args) {
    Catalogue& catalogue = editor.catalogue;
    if (args.text("FILE").empty()) return fail("a path cannot be empty");
    const std::filesystem::path file = whole_path(path_from_text(args.text("FILE")));
    const Status status = args.text("ACTION") == "open" ? catalogue.open_own(file) : catalogue.save_own(file);
    if (!status) return status.error();
    return Json{{"items", catalogue.own().items.size()}, {"edits", catalogue.own().edits.size()}};
}

}  // namespace

Result<std::optional<double>> optional_unit(const Arguments& args) {
    if (!args.has("unit")) return std::optional<double>();
    const auto unit = parse_unit(args.text("unit"));
    if (!unit) return unit.error();
    if (*unit < 1e-9 || *unit > largest_number) return fail("a unit is 1e-9 to 1e6 m");
    return std::optional(*unit);
}

void PlacementMode::declare_import_commands(Controls& controls) {
    const auto run_import = [this](const Arguments& args) -> Reply {
        const auto unit = optional_unit(args);
        if (!unit) return unit.error();
        if (args.text("PATH").empty()) return fail("a path cannot be empty");
        const auto imported =
            import_items(editor_.catalogue, whole_path(path_from_text(args.text("PATH"))), *unit);
        if (!imported) return imported.error();
        state_.last_import = *imported;
        return Json{{"ids", imported->ids}, {"warnings", imported->warnings}};
    };
    controls.commands.insert(
        controls.commands.end(),
        {{"import",
          {arg::text("PATH"), maybe(arg::text("unit"))},
          "Adds a model file, a folder of models or a Sweet Home 3D library to the catalogue.",
          run_import,
          Effect::plays},
         {"unimport",
          {arg::text("WHAT")},
          "Removes an item from the catalogue, or all items from one folder or library. No file is deleted.",
          on_editor(run_unimport),
          Effect::plays},
         {"own_items",
          {arg::choice("ACTION", {"open", "save"}), arg::text("FILE")},
          "Loads your imported items and catalogue edits from a file, or saves them to it. Later changes are "
          "saved to that file.",
          on_editor(run_own_items),
          Effect::plays}});
}

}  // namespace diorama
