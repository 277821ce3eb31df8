#include "formats/item_model.h"

#include "formats/furniture_library.h"
#include "formats/model_formats.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

Result<LoadedModel> read_upright(const std::filesystem::path& file) try {
    auto raw = read_model(file);
    if (!raw) return raw.error();
    const std::optional<double> unit = raw->stated.unit;
    // An OBJ item has +Y up, whatever wrote it.
    const bool is_obj = model_format_of(file).value_or(ModelFormat::obj) == ModelFormat::obj;
    const UpAxis up = raw->stated.up.value_or(is_obj ? UpAxis::y : raw->hint.up.value_or(UpAxis::y));
    auto read = apply_units(std::move(*raw), {1.0, up});
    if (read) read->model.stated_unit = unit;
    return read;
} catch (const std::bad_alloc&) {
    return out_of_memory(file);
}

}  // namespace

Result<LoadedModel> read_item_model(const std::filesystem::path& file) {
    auto read = is_library_piece(file) ? read_library_piece(file) : read_upright(file);
    if (!read) return read;
    Model& model = read->model;
    const vec3 origin(model.bounds.center().x, model.bounds.min.y, model.bounds.center().z);
    for (vec3& position : model.positions) position -= origin;
    for (Light& light : model.lights) light.position -= origin;
    fit_bounds(model);
    return read;
}

Result<ModelPtr> read_shared_item_model(const std::filesystem::path& file) {
    auto read = read_item_model(file);
    if (!read) return read.error();
    return std::make_shared<const Model>(std::move(read->model));
}

}  // namespace diorama
