#include "editor/assist/assisted_aim.h"

#include <algorithm>
#include <cassert>

#include "editor/assist/habits.h"
#include "editor/assist/probes.h"
#include "editor/editor.h"

namespace diorama {
namespace {

/// In metres: the gap across which a wall draws a piece's back to it, and from which it takes what hangs.
constexpr float wall_pull = 0.2F;
constexpr float hanging_reach = 1;

bool is_fit(const std::optional<Preview>& preview) {
    return preview && preview->snap && preview->snap->verdict == Verdict::fits;
}

class AimAssist {
public:
    AimAssist(const Editor& editor, const Hand& hand)
        : editor_(editor),
          hand_(hand),
          frame_(yaw_pitch_roll(editor.world.wall_yaw())),
          probes_(editor.world, hand.carried_ids()),
          habits_(habits_of(hand.item, editor.catalogue.find(hand.item.objects.front().item))) {
        if (habits_.mount == Mount::floor) hand_.item.rules.sides = bottom_only;
        if (habits_.mount == Mount::wall) hand_.item.rules.faces_outward = true;
    }

    Preview preview() {
        hand_.aim = probes_.out_of_wall(*hand_.aim);
        const auto aimed = aimed_surface(editor_, hand_);
        if (!aimed) return {.reason = std::string(no_aim_reason)};
        as_rug_ = aimed->as_rug;
        const Hit& hit = aimed->hit;
        const Side side = side_at(hit);
        const bool may_stand = hand_.item.rules.sides[index_of(Side::bottom)];
        if (side == Side::top) return lined_up(hit);
        if (side != Side::bottom) return at_upright_face(hit, may_stand);
        // What may stand too is hung only from the plan, where no wall or ceiling can be pointed at.
        const bool hangs = !may_stand || hand_.aim->direction.y < -0.9999F;
        if (hangs && habits_.mount == Mount::ceiling) {
            if (const auto ceiling = ceiling_over(hit)) return lined_up(*ceiling);
        }
        if (hangs && habits_.mount == Mount::wall) {
            const float height = probes_.floor_under(hit.point) + habits_.height + size().y / 2;
            if (auto hung = hung_near(hit.point, height)) return *hung;
        }
        return standing(hit);
    }

    /// Those that a piece at this point of a floor would turn its back to, the likeliest first.
    std::vector<NearWall> walls_to_back(vec3 point) const {
        if (!habits_.back || hand_.turned || as_rug_) return {};
        std::vector<NearWall> walls = probes_.walls_near(point, glm::length(size()) / 2 + wall_pull);
        std::erase_if(walls, [&](const NearWall& wall) {
            return wall.distance > std::max(reach_toward(wall, rotation_for(wall)) + wall_pull,
                                            reach_toward(wall, hand_.rotation));
        });
        if (habits_.in_corner && walls.size() > 1 && glm::cross(walls[0].normal, walls[1].normal).y < 0)
            std::swap(walls[0], walls[1]);
        return walls;
    }

    bool has_its_back_to(const NearWall& wall) const {
        return std::abs(glm::dot(rotation_for(wall), hand_.rotation)) > 0.9999;
    }

    /// At the first of the walls where it fits, or else refused at the first.
    std::optional<Preview> backed(vec3 point, std::span<const NearWall> walls) const {
        std::optional<Preview> refused;
        for (const NearWall& wall : walls) {
            Hand turned = hand_;
            turned.rotation = rotation_for(wall);
            turned.turned = true;
            const vec3 flush = point + wall.normal * (reach_toward(wall, turned.rotation) - wall.distance);
            const auto hit = slid({point, world_up}, flush);
            if (!hit) continue;
            Preview preview = snapped(turned, *hit, axes_along(wall.normal) * vec3(1, 0, 1), false);
            if (is_fit(preview) && !is_backed_by(wall, *preview.snap, turned.rotation)) continue;
            if (is_fit(preview)) return preview;
            if (!refused) refused = std::move(preview);
        }
        return refused;
    }

    /// A long piece has its foot near a wall while its middle is still far out in the room. It turns right
    /// round only when it is pushed well into that wall.
    bool only_faces(const NearWall& wall) const {
        const bool turns_round =
            glm::dot(frame_ * (quat(hand_.rotation) * *habits_.back), wall.normal) > 0.7F;
        return turns_round && wall.distance > std::max(reach_toward(wall, hand_.rotation) / 2, wall_pull);
    }

private:
    /// The end of a wall, a door's jamb or a narrow cupboard is no wall for a bed.
    bool is_backed_by(const NearWall& wall, const Snap& snap, dquat rotation) const {
        const float half_width = reach_toward({glm::cross(world_up, wall.normal)}, rotation);
        const vec3 foot = frame_ * snap_point(bounds_at(snap), Side::bottom);
        return probes_.is_backed(foot - wall.normal * reach_toward(wall, rotation), wall.normal,
                                 2 * half_width);
    }

    Side side_at(const Hit& hit) const { return side_against(hit.normal * frame_); }
    vec3 size() const { return bounds_of(pieces_of(hand_.item.objects, {})).size(); }

    /// In the room frame.
    Aabb bounds_at(const Snap& snap) const {
        return bounds_of(pieces_of(hand_.item.objects, Pose{vec3(0), glm::conjugate(frame_)} * snap.pose));
    }

    /// 1 for each axis of the room frame that lies in a surface.
    vec3 axes_along(vec3 normal) const { return vec3(glm::lessThan(glm::abs(normal * frame_), vec3(1e-3F))); }

    dquat rotation_for(const NearWall& wall) const {
        const dvec3 toward = -wall.normal * frame_;
        const dvec3 back = *habits_.back;
        const double yaw = std::atan2(toward.x, toward.z) - std::atan2(back.x, back.z);
        const double quarter = glm::radians(90.0);
        const double square = std::round(yaw / quarter) * quarter;
        return canonical(yaw_turn(std::abs(yaw - square) < 1e-4 ? square : yaw));
    }

    /// From the middle of the item, turned so, to where it would touch the wall.
    float reach_toward(const NearWall& wall, dquat rotation) const {
        const std::vector<Piece> pieces = pieces_of(hand_.item.objects, {vec3(0), quat(rotation)});
        const vec3 middle = bounds_of(pieces).center();
        const vec3 toward = -wall.normal * frame_;
        float reach = 0;
        for (const Piece& piece : pieces)
            reach = std::max(
                reach, glm::dot(piece.box.pose.position - middle, toward) + piece.box.extent_along(toward));
        return reach;
    }

    /// Another point of the same surface, with no wall between the two.
    std::optional<Hit> slid(const Hit& from, vec3 to) const {
        const vec3 lift = from.normal * longest_settling;
        if (!probes_.in_sight(from.point + lift, to + lift)) return std::nullopt;
        // A rug lies under what stands there, and a curtain hangs before a window's hole.
        if (as_rug_ || axis_of(side_at(from)) != 1) return Hit{to, from.normal, from.object};
        const Ray down{to + lift, -from.normal};
        auto hit = probes_.cast_at_building(down, 2 * longest_settling);
        if (const auto any = probes_.cast(down, 2 * longest_settling); any && side_at(*any) == side_at(from))
            hit = any;
        return hit && side_at(*hit) == side_at(from) ? hit : std::nullopt;
    }

    /// Along the `free` axes it goes to a neighbour's line, or else to the grid. With `plain`, that grid is
    /// the exact aim's own.
    Preview snapped(const Hand& hand, const Hit& hit, vec3 free, bool plain) const {
        const float grid = editor_.settings.grid_step();
        Preview preview = preview_on(editor_, hand, {hit, as_rug_}, plain ? grid : 0);
        if (!preview.snap || preview.snap->verdict == Verdict::wrong_side) return preview;
        const Side side = preview.snap->side;
        const vec3 aim = hit.point * frame_;
        Aabb bounds = bounds_at(*preview.snap);
        const vec3 to_aim = aim - snap_point(bounds, side);
        bounds = {bounds.min + to_aim, bounds.max + to_aim};
        const Neighbours neighbours(editor_.world, bounds, axis_of(side), editor_.settings.snap_distance,
                                    hand.carried_ids());
        vec3 shift(0);
        bool pulled = false;
        for (int axis = 0; axis < 3; ++axis) {
            if (free[axis] == 0) continue;
            const auto pull = neighbours.pull(axis);
            pulled |= pull.has_value();
            shift[axis] = pull.value_or(grid > 0 ? std::round(aim[axis] / grid) * grid - aim[axis] : 0);
        }
        if (const auto there = pulled || !plain ? slid(hit, hit.point + frame_ * shift) : std::nullopt) {
            Preview moved = preview_on(editor_, hand, {*there, as_rug_}, 0);
            if (is_fit(moved)) preview = std::move(moved);
        }
        if (is_fit(preview)) preview.guides = neighbours.guides(bounds_at(*preview.snap));
        return preview;
    }

    Preview lined_up(const Hit& hit) const {
        const bool is_level = axis_of(side_at(hit)) == 1;
        return snapped(hand_, hit, is_level ? vec3(1, 0, 1) : axes_along(hit.normal), true);
    }

    Preview standing(const Hit& hit) const {
        const std::optional<Preview> at_wall = backed(hit.point, walls_to_back(hit.point));
        if (at_wall && is_fit(at_wall)) return *at_wall;
        const Preview as_it_is = lined_up(hit);
        return is_fit(as_it_is) ? as_it_is : at_wall.value_or(as_it_is);
    }

    std::optional<Hit> ceiling_over(const Hit& hit) const {
        constexpr float lowest_ceiling = 1.7F;
        vec3 from = hit.point + world_up * contact_gap;
        const float lowest = probes_.floor_under(from) + lowest_ceiling;
        // Past a table top or a shelf, but not through a roof that slopes down to the floor.
        const auto first = probes_.cast_at_building({from, world_up}, longest_fall);
        if (!first || first->point.y >= lowest) return first;
        from.y = lowest;
        const auto higher = probes_.cast_at_building({from, world_up}, longest_fall);
        return higher ? higher : first;
    }

    /// The best first. At the item's own height the wall may have a window, and near the floor a radiator.
    std::vector<Hit> hanging_points(vec3 point, const NearWall& wall, float height) const {
        std::vector<Hit> hits;
        for (const float y : {height, point.y + 0.25F, point.y + 2.3F}) {
            const auto hit =
                probes_.cast_at_building({{point.x, y, point.z}, -wall.normal}, wall.distance + 0.3F);
            if (hit && glm::dot(hit->normal, wall.normal) > 0.7F)
                hits.push_back({{hit->point.x, height, hit->point.z}, hit->normal, hit->object});
        }
        // Before a window that is larger than itself, it hangs from the lintel.
        constexpr float lap = 0.08F;
        const vec3 face = vec3(point.x, height, point.z) - wall.normal * wall.distance;
        const vec3 reveal = face - wall.normal * 0.01F;
        if (!probes_.in_sight(face + wall.normal * 0.01F, reveal)) return hits;
        if (const auto lintel = probes_.cast_at_building({reveal, world_up}, size().y))
            hits.push_back(
                {{face.x, lintel->point.y + lap - size().y / 2, face.z}, wall.normal, lintel->object});
        return hits;
    }

    /// On the wall nearest to a point of a floor or a worktop, with its middle at that height.
    std::optional<Preview> hung_near(vec3 point, float height) const {
        std::optional<Preview> refused;
        for (const NearWall& wall : probes_.walls_near(point, hanging_reach)) {
            for (const Hit& hit : hanging_points(point, wall, height)) {
                Preview preview = snapped(hand_, hit, axes_along(wall.normal) * vec3(1, 0, 1), false);
                if (is_fit(preview)) return preview;
                if (!refused) refused = std::move(preview);
            }
        }
        return refused;
    }

    /// Where the aim is at the edge of a shelf or a table top: on that top.
    std::optional<Preview> on_ledge(const Hit& edge) const {
        constexpr float thickest_ledge = 0.12F;
        const vec3 over = edge.point + world_up * thickest_ledge;
        const float half = std::min(size().x, size().z) / 2;
        for (const float inward : {half, half / 2, 0.05F}) {
            if (probes_.cast({over + edge.normal * 0.01F, -edge.normal}, inward + 0.01F)) continue;
            const auto top = probes_.cast({over - edge.normal * inward, -world_up}, thickest_ledge);
            if (!top || side_at(*top) != Side::bottom) continue;
            if (Preview preview = standing(*top); is_fit(preview)) return preview;
        }
        return std::nullopt;
    }

    Preview at_upright_face(const Hit& hit, bool may_stand) const {
        const bool stands = habits_.mount == Mount::floor && !as_rug_;
        if (stands ||
            (may_stand && habits_.mount == Mount::any && editor_.world[hit.object].kind == Kind::model)) {
            if (auto on_top = on_ledge(hit)) return *on_top;
        }
        const vec3 before = hit.point + glm::normalize(hit.normal * vec3(1, 0, 1)) * 0.04F;
        if (stands) {
            const auto foot = probes_.cast({before, -world_up}, longest_fall);
            if (foot && side_at(*foot) == Side::bottom) {
                if (Preview preview = standing(*foot); is_fit(preview)) return preview;
            }
            // A window sill or a picture frame may have been in the way.
            const vec3 clear = before + hit.normal * vec3(0.3F, 0, 0.3F);
            const auto floor = probes_.cast({clear, -world_up}, longest_fall);
            if (floor && side_at(*floor) == Side::bottom) return standing(*floor);
        }
        Preview preview = lined_up(hit);
        if (is_fit(preview) || habits_.mount != Mount::wall) return preview;
        // Aimed at a window's pane, a blind goes on the wall around that window.
        vec3 foot = before + hit.normal * vec3(0.4F, 0, 0.4F);
        foot.y = probes_.floor_under(foot);
        const auto hung = hung_near(foot, hit.point.y);
        return hung && is_fit(hung) && glm::dot(hung->snap->normal, hit.normal) > 0.9F ? *hung : preview;
    }

    const Editor& editor_;
    Hand hand_;
    quat frame_;
    Probes probes_;
    Habits habits_;
    bool as_rug_ = false;
};

}  // namespace

Preview assisted_preview(const Editor& editor, const Hand& hand) {
    assert(hand.aim);
    return AimAssist(editor, hand).preview();
}

void suit_item_to_aim(Editor& editor, Hand& hand) {
    const CatalogueEntry* picked = editor.catalogue.find(hand.picked);
    if (!picked || picked->usage.on_wall.empty()) return;
    const auto aimed = hand.assisted ? aimed_surface(editor, hand) : std::nullopt;
    const bool at_wall = aimed && axis_of(side_against(aimed->hit.normal)) != 1 &&
                         editor.world[aimed->hit.object].kind != Kind::model;
    const std::string id = at_wall ? picked->usage.on_wall : picked->id;
    if (id == hand.item.objects.front().item || !editor.catalogue.find(id)) return;
    if (auto item = editor.catalogue.item(id, std::nullopt)) hand.item = std::move(*item);
}

std::optional<Preview> dragged_to_wall(const Editor& editor, const Hand& hand, vec3 start, vec3 point) {
    const AimAssist assist(editor, hand);
    std::vector<NearWall> walls = assist.walls_to_back(point);
    std::erase_if(walls, [&](const NearWall& wall) { return assist.only_faces(wall); });
    if (walls.empty()) return std::nullopt;
    const std::vector<NearWall> first = assist.walls_to_back(start);
    if (std::ranges::none_of(first, [&](const NearWall& wall) { return assist.has_its_back_to(wall); })) {
        std::erase_if(walls, [&](const NearWall& wall) {
            return std::ranges::any_of(
                first, [&](const NearWall& old) { return glm::dot(old.normal, wall.normal) > 0.97F; });
        });
    }
    std::optional<Preview> preview = assist.backed(point, walls);
    return is_fit(preview) ? preview : std::nullopt;
}

}  // namespace diorama
