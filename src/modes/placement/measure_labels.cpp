// The figures that are written over the picture while an item is aimed or dragged.
#include "editor/assist/probes.h"
#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

Report::Label height_label(const Editor& editor, const Aabb& bounds, const std::vector<ObjectId>& own) {
    const float height = bounds.min.y - Probes(editor.world, own).floor_under(bounds.center());
    return {.at = snap_point(bounds, Side::bottom),
            .text = fmt::format("{:.2f} m above the floor", std::max(height, 0.0F)),
            .below = true};
}

void add_distance_labels(std::vector<Report::Label>& labels, std::span<const WallDistance> walls) {
    constexpr float shortest_labelled = 0.05F;
    for (const WallDistance& wall : walls) {
        if (const float length = glm::distance(wall.from, wall.to); length > shortest_labelled)
            labels.push_back({(wall.from + wall.to) * 0.5F, fmt::format("{:.2f} m", length)});
    }
}

}  // namespace

std::vector<Report::Label> measure_labels(const Editor& editor) {
    const World& world = editor.world;
    std::vector<Report::Label> labels;
    if (const auto& hand = editor.state.hand) {
        const auto& snap = editor.preview().snap;
        if (snap && snap->side != Side::bottom && snap->verdict != Verdict::wrong_side) {
            labels.push_back(height_label(editor, hand->item.bounds_at(snap->pose), hand->carried_ids()));
        } else {
            add_distance_labels(labels, editor.preview().walls);
        }
        return labels;
    }
    const Selection& selection = editor.state.selection;
    if (!editor.selecting() || selection.ids.empty() || selection.box) return labels;
    const auto& drag = selection.handles.drag;
    const bool hangs =
        drag ? drag->payload.set.held_by.value_or(Side::bottom) != Side::bottom
             : selection.ids.size() == 1 && !selection_rules(editor).sides[index_of(Side::bottom)];
    if (hangs) {
        Aabb bounds;
        for (const ObjectId id : selection.ids) bounds.add(world.bounds(id));
        labels.push_back(height_label(editor, bounds, selection.ids));
    } else if (drag && drag->payload.move) {
        add_distance_labels(labels, nearest_walls(world, selection.bounds(world), selection.ids));
    }
    return labels;
}

}  // namespace diorama
