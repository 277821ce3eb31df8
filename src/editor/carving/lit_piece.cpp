#include "editor/carving/lit_piece.h"

#include <cctype>

#include "core/submodel.h"
#include "editor/carving/detach.h"
#include "editor/items/target.h"

namespace diorama {

void LitPiece::point_at(const World& world, const Ray& ray) {
    const auto piece = piece_along(world, ray);
    if (!piece) {
        *this = {};
        if (!target_along(world, ray)) text = piece.error().message + '.';
        if (!text.empty()) text.front() = static_cast<char>(std::toupper(text.front()));
        return;
    }
    RoomContents& contents = RoomContents::of(*world.room());
    const bool is_new = piece->shells != shells || !model;
    if (is_new) {
        shells = piece->shells;
        const Pose own = stance_of(contents.shells(), shells).pose;
        model = std::make_shared<const Model>(submodel(contents.model(), contents.triangles_of(shells), own));
        box = piece->map * own * Obb::of(model->bounds);
        const vec3 size = model->bounds.size();
        text = fmt::format("Click to make it furniture: {:.2f} × {:.2f} × {:.2f} m.", size.x, size.z, size.y);
    }
    // A little toward the eye, so that it covers its own triangles in the room.
    pose = {box.pose.point(-model->bounds.center()) - ray.direction * 0.004F, box.pose.rotation};
}

void LitPiece::draw(Frame& frame, vec3 color) const {
    if (!model) return;
    DrawItem item{.model = model,
                  .pose = pose,
                  .tint = vec4(color, 0.6F),
                  .casts_shadow = false,
                  .shades_walls = false};
    for (; item.part < model->parts.size(); ++item.part) frame.items.push_back(item);
    draw_box(frame, box, vec4(color, 0.9F));
}

}  // namespace diorama
