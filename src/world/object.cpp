#include "world/object.h"

namespace diorama {

std::optional<Obb> Object::box() const {
    switch (kind) {
        case Kind::group:
        case Kind::portal:
            return std::nullopt;
        case Kind::part:
        case Kind::built:
            if (model->parts[part].bounds.empty()) return std::nullopt;
            return pose * scaled(Obb::of(model->parts[part].bounds), scale);
        case Kind::model:
            return pose * Obb::of({model->bounds.min * size, model->bounds.max * size});
        case Kind::character:
            return pose * Obb{{{0, size.y / 2, 0}}, vec3(size.x, size.y, size.x) * 0.5F};
        default:
            return Obb{pose, size * 0.5F};
    }
}

Aabb Object::own_bounds() const {
    if (kind == Kind::group) return {};
    if (kind == Kind::portal) return Obb{pose, vec3(vec2(size) / 2.0F, 0)}.bounds();
    if (kind == Kind::sphere) return Aabb::around(pose.position, size * 0.5F);
    if (kind == Kind::character) return Obb{{pose.point({0, size.y / 2, 0})}, box()->half_size}.bounds();
    if (kind == Kind::box) return box()->bounds();
    if (is_architecture(*this) && pose == Pose{} && scale == 1) return model->parts[part].bounds;
    const MeshView mesh = is_architecture(*this) ? model->mesh(model->parts[part]) : model->mesh();
    Aabb bounds;
    for (const std::uint32_t index : mesh.indices) bounds.add(pose.point(mesh.positions[index] * size));
    return bounds;
}

}  // namespace diorama
