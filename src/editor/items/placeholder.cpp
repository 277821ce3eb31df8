#include "editor/items/placeholder.h"

#include "core/primitives.h"

namespace diorama {
namespace {

/// The mark is the material's name, since a recording keeps that.
constexpr std::string_view placeholder_material = "(missing model)";

}  // namespace

ModelPtr placeholder_for(const ObjectSpec& spec) {
    Aabb occupied;
    for (const Obb& box : spec.boxes) occupied.add(box.bounds());
    if (occupied.empty()) occupied = {{-0.25F, 0, -0.25F}, {0.25F, 0.5F, 0.25F}};
    Model model = *unit_box();
    model.bounds = model.parts.front().bounds = {occupied.min / spec.size, occupied.max / spec.size};
    for (vec3& position : model.positions) position = model.bounds.center() + position * model.bounds.size();
    model.materials.front().name = placeholder_material;
    model.materials.front().color = {0.9F, 0.3F, 0.7F};
    return std::make_shared<const Model>(std::move(model));
}

bool is_placeholder(const ObjectSpec& spec) {
    return spec.kind == Kind::model && spec.model && spec.model->materials.size() == 1 &&
           spec.model->materials.front().name == placeholder_material;
}

}  // namespace diorama
