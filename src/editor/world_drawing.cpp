#include "editor/world_drawing.h"

#include "core/primitives.h"

namespace diorama {

void add_draw_items(const Object& object, const Pose& pose, std::vector<DrawItem>& items) {
    if (!object.flags.shown || !object.box() || object.kind == Kind::character) return;
    DrawItem item{object.id, object.model, object.part, pose, object.size, object.color, object.finish};
    item.fixed = !object.body && !object.moving() && object.pose == object.previous_pose;
    item.cut_by_cutaway = !object.generated;
    if (object.kind == Kind::box) item.model = unit_box();
    if (object.kind == Kind::sphere) item.model = unit_sphere();
    if (object.kind != Kind::model) {
        items.push_back(std::move(item));
        return;
    }
    for (item.part = 0; item.part < object.model->parts.size(); ++item.part) items.push_back(item);
}

void slice_and_clone(Frame& frame, std::size_t first, const EnteredGates& entered,
                     const GateRemedies& remedies) {
    if (entered == EnteredGates{}) return;
    const auto copies = sliced_copies(entered);
    const std::size_t last = frame.items.size();
    for (std::size_t i = first; i < last; ++i) {
        if (remedies.slicing) frame.items[i].slices = copies.front().slices;
        if (!remedies.clones) continue;
        for (const SlicedCopy& copy : std::span(copies).subspan(1)) {
            DrawItem clone = frame.items[i];
            clone.pose = copy.map * clone.pose;
            clone.scale *= copy.map.scale;
            if (remedies.slicing) clone.slices = copy.slices;
            frame.items.push_back(std::move(clone));
        }
    }
}

void draw_world(Frame& frame, const World& world, float blend) {
    world.visit_poses(blend, [&](const Object& object, const SpaceMap& place, const EnteredGates& entered) {
        const std::size_t first = frame.items.size();
        add_draw_items(object, place.pose(), frame.items);
        for (DrawItem& item : std::span(frame.items).subspan(first)) item.scale *= place.scale;
        slice_and_clone(frame, first, entered, world.remedies());
    });
}

}  // namespace diorama
