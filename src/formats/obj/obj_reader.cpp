#include "formats/obj/obj_reader.h"

#include "formats/model/mesh_builder.h"
#include "formats/model/stage.h"
#include "formats/obj/header.h"
#include "formats/obj/materials.h"
#include "formats/obj/statements.h"
#include "formats/text_file.h"

namespace diorama::obj {

Result<RawModel> read_obj(const std::filesystem::path& file, Progress& progress,
                          std::optional<MtlDialect> dialect) {
    const std::string name = path_text(file);
    progress.stage = "Reading";
    progress.fraction = 0;
    std::string code_page;
    auto text = read_statements(file, max_model_bytes, code_page);
    if (!text) return text.error();

    Warnings warnings;
    const Header header = read_header(*text);
    auto geometry = parse_geometry(*text, name, warnings, progress);
    if (!geometry) return geometry.error();
    std::string().swap(*text);  // The text is larger than all that follows.

    const Grouping grouping = group_triangles(geometry->blocks);
    for (const auto& [count, what] : {std::pair(grouping.part_names.size(), "parts"),
                                      std::pair(grouping.materials.size(), "materials")}) {
        if (count > max_parts)
            return fail("{}: the file has {} {}, over the limit of {}; join some", name, count, what,
                        max_parts);
    }
    RawModel raw;
    {
        Geometry lists = std::move(*geometry);
        const auto vertices = index_corners(lists, grouping.runs, grouping.part_names, raw, progress);
        if (!vertices) return cancelled(name);
        lists.blocks.clear();
        copy_vertices(lists, *vertices, raw);
    }
    raw.hint = header.hint;
    if (header.first_line == export_stamp({raw.low, raw.high}))
        raw.known_units = {1, UpAxis::y, "Diorama wrote this file, in metres with +Y up."};

    raw.sources = {file};
    MaterialContext context{
        file, FileSearch(file.parent_path(), code_page), code_page, warnings, raw.sources, dialect};
    if (!load_materials(raw.model, grouping, context, progress)) return cancelled(name);
    raw.warnings = warnings.lines();
    return raw;
}

}  // namespace diorama::obj
