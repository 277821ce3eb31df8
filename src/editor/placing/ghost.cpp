#include "editor/placing/ghost.h"

#include <algorithm>

#include "editor/collision/obstacles.h"
#include "editor/handles/gizmo.h"
#include "editor/world_drawing.h"

namespace diorama {
namespace {

bool is_under(const World& world, const DrawItem& item, ObjectId root) {
    return world.find(item.object) && world.is_within(item.object, root);
}

vec3 ghost_color(const Snap& snap, const GhostStyle& style) {
    return snap.verdict == Verdict::fits ? style.valid_color : style.refused_color;
}

/// Lines along the surface through the grid points near the anchor, fading outward.
void draw_grid(Frame& frame, const Snap& snap, const Pose& room, float step, float radius, vec3 line_color) {
    const int count = static_cast<int>(std::clamp(std::ceil(radius / step), 2.0F, 12.0F));
    const vec3 normal = room.local_direction(snap.normal);
    const vec3 away = away_from(snap.side);
    const vec3 anchor = room.local_point(snap.anchor);
    const vec3 nearest = glm::round(anchor / step) * step;
    const auto point_at = [&](glm::ivec2 cell) {
        vec3 point = nearest;
        point[(axis_of(snap.side) + 1) % 3] += step * static_cast<float>(cell.x);
        point[(axis_of(snap.side) + 2) % 3] += step * static_cast<float>(cell.y);
        point -= away * (glm::dot(point - anchor, normal) / glm::dot(away, normal));
        return room.point(point + normal * 0.003F);
    };
    for (int across = -count; across <= count; ++across) {
        for (int along = -count; along < count; ++along) {
            const float out =
                glm::length(vec2(across, static_cast<float>(along) + 0.5F)) / static_cast<float>(count);
            if (out >= 1) continue;
            const vec4 color(line_color, 0.6F * (1 - out * out));
            frame.lines.push_back({point_at({across, along}), point_at({across, along + 1}), color});
            frame.lines.push_back({point_at({along, across}), point_at({along + 1, across}), color});
        }
    }
}

/// The outline of each face of its box, as far as its bounds leave it.
void draw_piece(Frame& frame, const Piece& piece, const Pose& room, vec4 color, bool on_top) {
    constexpr std::array<std::array<int, 4>, 6> faces{
        {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}}};
    const auto corners = piece.box.corners();
    const Aabb kept = piece.bounds.grown(touching_depth);
    for (const auto& [a, b, c, d] : faces) {
        const Polygon face = part_within({corners[a], corners[b], corners[c], corners[d]}, kept);
        for (std::size_t i = 0; i < face.size(); ++i)
            frame.lines.push_back(
                {room.point(face[i]), room.point(face[(i + 1) % face.size()]), color, on_top});
    }
}

/// As three rings.
void draw_snap_point(Frame& frame, const Gizmo& ball, int segments, vec4 color) {
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<vec3> ring = outline_of(ball, {GizmoHandle::Shape::ring, axis}, segments);
        for (std::size_t i = 1; i < ring.size(); ++i)
            frame.lines.push_back({ring[i - 1], ring[i], color, true});
    }
}

}  // namespace

void draw_ghost(Frame& frame, const World& world, const Hand& hand, const Preview& preview,
                const GhostStyle& style) {
    for (const ObjectId root : hand.carried_ids()) {
        for (DrawItem& item : frame.items) item.opacity *= is_under(world, item, root) ? 0.25F : 1;
    }
    for (const ObjectId blocker : preview.blockers)
        tint_family(frame, world, blocker, vec4(style.refused_color, 0.3F));
    if (!preview.snap) return;

    const vec3 color = ghost_color(*preview.snap, style);
    const std::size_t first = frame.items.size();
    for (const Object& object : hand.item.objects)
        add_draw_items(object, preview.snap->pose * object.pose, frame.items);
    for (const ObjectId rider : hand.riders) {
        const Pose move = preview.snap->pose * inverse(world[hand.grabbed].pose);
        for (const ObjectId id : world.family(rider))
            add_draw_items(world[id], move * world[id].pose, frame.items);
    }
    for (DrawItem& item : std::span(frame.items).subspan(first)) {
        item.object = {};
        item.tint = vec4(color, 0.6F);
        item.opacity = style.opacity;
        item.fixed = item.casts_shadow = item.cut_by_cutaway = false;
    }
}

void draw_guides(Frame& frame, const Item& item, const Snap& snap, const SnapSettings& settings,
                 const GhostStyle& style, int ring_segments) {
    const Pose room{vec3(0), yaw_pitch_roll(settings.wall_yaw)};
    const vec3 color = ghost_color(snap, style);
    const std::vector<Piece> pieces = pieces_of(item.objects, inverse(room) * snap.pose);
    const Aabb bounds = bounds_of(pieces);
    // A refused item is inside something, so its boxes are shown through it.
    for (const Piece& piece : style.boxes ? std::span(pieces) : std::span<const Piece>())
        draw_piece(frame, piece, room, vec4(color, 0.5F), snap.verdict != Verdict::fits);
    if (style.grid && settings.grid > 0) {
        draw_grid(frame, snap, room, settings.grid, glm::length(bounds.size()) / 2 + 0.3F, style.grid_color);
    }
    if (!style.boxes) return;
    for (std::size_t i = 0; i < side_names.size(); ++i) {
        const bool touches = i == index_of(snap.side);
        const Gizmo mark{room * Pose{snap_point(bounds, static_cast<Side>(i))},
                         style.point_size * (touches ? 1 : 0.5F)};
        draw_snap_point(frame, mark, ring_segments,
                        touches ? vec4(style.contact_color, 1) : vec4(style.point_color, 0.7F));
    }
}

void tint_family(Frame& frame, const World& world, ObjectId root, vec4 tint) {
    for (DrawItem& item : frame.items) {
        if (is_under(world, item, root)) item.tint = tint;
    }
}

}  // namespace diorama
