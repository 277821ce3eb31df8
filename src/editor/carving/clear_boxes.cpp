#include "editor/carving/clear_boxes.h"

#include "editor/catalogue/item_boxes.h"
#include "editor/collision/obstacles.h"
#include "formats/catalogue_file.h"
#include "techniques/placement/box_fit.h"

namespace diorama {
namespace {

/// How far each face is moved inward, in the order of `Side`.
using FaceTrims = std::array<float, 6>;

Obb trimmed_box(const Obb& box, const FaceTrims& trims) {
    Aabb own = Aabb::around(vec3(0), box.half_size);
    for (int axis = 0; axis < 3; ++axis) {
        const float most = 1.9F * box.half_size[axis];
        const auto side = static_cast<std::size_t>(2 * axis);
        const float shrink = std::min(1.0F, most / std::max(trims[side] + trims[side + 1], 1e-9F));
        own.min[axis] += shrink * trims[side];
        own.max[axis] -= shrink * trims[side + 1];
    }
    return box.pose * Obb::of(own);
}

}  // namespace

void clear_boxes(World& world, ObjectId id) {
    constexpr float deepest_trim = 0.04F;
    ItemObstacles obstacles(world, {id}, true);
    Object probe = world[id];
    const auto is_clear = [&](std::vector<Obb> boxes) {
        probe.boxes = std::move(boxes);
        return obstacles.overlapping({&probe, 1}).empty();
    };
    // Gives whether all are clear.
    const auto trim = [&](std::vector<Obb>& boxes) {
        bool all_clear = true;
        for (Obb& box : boxes) {
            FaceTrims trims;
            trims.fill(deepest_trim);
            if (is_clear({box})) continue;
            if (!is_clear({trimmed_box(box, trims)})) {
                all_clear = false;
                continue;
            }
            // Each face goes back out as far as it can.
            for (float& depth : trims) {
                float clear = std::exchange(depth, 0.0F);
                if (is_clear({trimmed_box(box, trims)})) continue;
                for (float blocked = 0; clear - blocked > 1e-4F;) {
                    depth = (blocked + clear) / 2;
                    (is_clear({trimmed_box(box, trims)}) ? clear : blocked) = depth;
                }
                // To touch, and not to be on the verge of overlapping.
                depth = clear + 0.8F * touching_depth;
                if (!is_clear({trimmed_box(box, trims)})) depth = clear;
            }
            box = trimmed_box(box, trims);
        }
        return all_clear;
    };
    std::vector<Obb> boxes = world[id].boxes;
    if (is_clear(boxes)) return;
    if (!trim(boxes)) {
        std::vector<Obb> finer = scaled_boxes(fit_boxes(probe.model->mesh(), most_item_boxes), probe.size);
        if (trim(finer)) boxes = std::move(finer);
    }
    world.set_boxes(id, std::move(boxes));
}

}  // namespace diorama
