#include "formats/item_model.h"

#include "formats/furniture_library.h"

namespace diorama {

Result<LoadedModel> read_item_model(const std::filesystem::path& file) {
    auto read = is_library_piece(file) ? read_library_piece(file) : load_model(file, {1.0, UpAxis::y});
    if (!read) return read;
    Model& model = read->model;
    const vec3 origin(model.bounds.center().x, model.bounds.min.y, model.bounds.center().z);
    for (vec3& position : model.positions) position -= origin;
    fit_bounds(model);
    return read;
}

Result<ModelPtr> read_shared_item_model(const std::filesystem::path& file) {
    auto read = read_item_model(file);
    if (!read) return read.error();
    return std::make_shared<const Model>(std::move(read->model));
}

}  // namespace diorama
