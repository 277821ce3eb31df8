#include "formats/obj_reader.h"

#include <cmath>

#include "formats/obj/materials.h"
#include "formats/obj/stage.h"
#include "formats/obj/statements.h"
#include "formats/obj/units.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

constexpr std::uintmax_t max_obj_bytes = std::uintmax_t{2} << 30U;
constexpr std::size_t max_parts = 100'000;

Result<ObjFile> read_obj_in_stages(const std::filesystem::path& file, const RoomUnits& given,
                                   Progress& progress) {
    const std::string name = path_text(file);
    progress.stage = "Reading";
    progress.fraction = 0;
    auto text = obj::read_statements(file, max_obj_bytes);
    if (!text) return text.error();

    obj::Warnings warnings;
    const obj::Header header = obj::read_header(*text);
    auto geometry = obj::parse_geometry(*text, name, warnings, progress);
    if (!geometry) return geometry.error();
    std::string().swap(*text);  // The text is larger than all that follows.

    const obj::Grouping grouping = obj::group_triangles(geometry->blocks);
    for (const auto& [count, what] : {std::pair(grouping.part_names.size(), "parts"),
                                      std::pair(grouping.materials.size(), "materials")}) {
        if (count > max_parts)
            return fail("{}: the file has {} {}, over the limit of {}; join some", name, count, what,
                        max_parts);
    }
    auto mesh = obj::build_mesh(std::move(*geometry), grouping, progress);
    if (!mesh) return obj::cancelled(name);

    progress.stage = "Measuring";
    progress.fraction = 0;
    auto result = obj::apply_units(std::move(*mesh), given, header, name, warnings);
    if (!result) return result;

    result->sources = {file};
    obj::MaterialContext context{file, obj::FileSearch(file.parent_path()), warnings, result->sources};
    if (!obj::load_materials(result->model, grouping, context, progress)) return obj::cancelled(name);
    result->warnings = warnings.lines();
    return result;
}

}  // namespace

Result<ObjFile> read_obj(const std::filesystem::path& file, const RoomUnits& given, Progress* progress) {
    if (given.unit && !(std::isfinite(*given.unit) && *given.unit > 0)) {
        return fail("{}: the unit must be a positive number of metres, not {}", path_text(file), *given.unit);
    }
    try {
        Progress unwatched;
        return read_obj_in_stages(file, given, progress != nullptr ? *progress : unwatched);
    } catch (const std::bad_alloc&) {
        return out_of_memory(file);
    }
}

}  // namespace diorama
