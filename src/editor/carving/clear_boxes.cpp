#include "editor/carving/clear_boxes.h"

#include "core/carving.h"
#include "editor/catalogue/item_boxes.h"
#include "editor/collision/obstacles.h"
#include "formats/catalogue_file.h"
#include "techniques/placement/box_fit.h"

namespace diorama {
namespace {

constexpr float deepest_trim = 0.04F;

/// How far each face is moved inward, in the order of `Side`.
using FaceTrims = std::array<float, 6>;

Obb trimmed_box(const Obb& box, const FaceTrims& trims) {
    Aabb own = Aabb::around(vec3(0), box.half_size);
    for (int axis = 0; axis < 3; ++axis) {
        const float most = 1.9F * box.half_size[axis];
        const auto side = 2 * static_cast<std::size_t>(axis);
        const float shrink = std::min(1.0F, most / std::max(trims[side] + trims[side + 1], 1e-9F));
        own.min[axis] += shrink * trims[side];
        own.max[axis] -= shrink * trims[side + 1];
    }
    return box.pose * Obb::of(own);
}

}  // namespace

void clear_boxes(World& world, ObjectId id) {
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
            // A thin box cannot give that much on both sides, so one of them is spared.
            for (std::size_t spared = 0; spared < trims.size() && !is_clear({trimmed_box(box, trims)});
                 ++spared) {
                trims.fill(deepest_trim);
                trims[spared] = 0;
            }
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

void close_gap(World& world, ObjectId id) {
    const Object& item = world[id];
    // In the order of `Mounting`.
    const vec3 own =
        std::array{-world_up, vec3(0, 0, 1), world_up}.at(static_cast<std::size_t>(item.carving->mounting));
    const vec3 toward = glm::conjugate(yaw_pitch_roll(world.wall_yaw())) * item.pose.direction(own);
    if (max_component(glm::abs(toward)) < 0.9999F) return;
    const auto gap = ItemObstacles(world, {id}, true).travel_of({&item, 1}, glm::round(toward), deepest_trim);
    if (!gap || *gap < touching_depth) return;
    std::vector<Obb> boxes = item.boxes;
    for (Obb& box : boxes)
        box = {{box.pose.position + own * (*gap / 2)}, box.half_size + glm::abs(own) * (*gap / 2)};
    world.set_boxes(id, std::move(boxes));
}

}  // namespace diorama
