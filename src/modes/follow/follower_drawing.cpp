// What a follow camera fades and cuts in a frame.
#include <algorithm>

#include "modes/follow/follower.h"
#include "techniques/drawing/draw_list.h"

namespace diorama {
namespace {

/// Draws an item in parts, of which only the last is faded. The item itself is left to cast the shadow.
void fade_between(DrawItem& item, const std::array<Slices, 3>& slices, float opacity,
                  std::vector<DrawItem>& parts) {
    DrawItem part = item;
    part.fixed = part.casts_shadow = false;
    part.slices = slices[0];
    parts.push_back(part);
    part.slices = slices[1];
    parts.push_back(part);
    part.slices = slices[2];
    part.opacity *= opacity;
    part.faded_occluder = true;
    parts.push_back(part);
    item.opacity = 0;
}

}  // namespace

float Follower::opacity(const Object& object) const {
    const SightState& sight = state_.sight;
    if (object.kind == Kind::character) return sight.character_opacity();
    if (sight.occlusion.fades.empty()) return 1;
    const ObjectKey key = key_of(object.id);
    float least = sight.occlusion.fade_of(key) ? state_.opacity(key, object.box()) : 1;
    if (object.kind != Kind::group) return least;
    for (const ObjectId child : object.children) least = std::min(least, opacity(stage_.world[child]));
    return least;
}

void Follower::add_cuts(Frame& frame, float blend) const {
    const World& world = stage_.world;
    const auto survey = state_.cutaway.progress > 0 && !frame.cutaway ? world.survey() : nullptr;
    if (survey && state_.storey < survey->storeys.size())
        frame.cutaway = Cutaway{std::shared_ptr<const Storey>(survey, &survey->storeys[state_.storey])};
    const Object& hero = world[hero_.id()];
    const DrawnMoment drawn{frame.views.front().camera.pose.position,
                            hero.pose_at(blend).position - hero.pose.position, world.gates_at(blend)};
    const CameraCuts cuts = camera_cuts(state_, world.gates(), drawn);
    if (cuts.hole) frame.hole = cuts.hole;
    for (const FadingWall& each : cuts.fourth_walls) frame.fourth_walls.push_back(each);
}

void Follower::mark(DrawItem& item, const Object& object, const Frame& frame) const {
    const float own_opacity = opacity(object);
    item.opacity *= own_opacity;
    item.faded_occluder = own_opacity < 1;
    if (!frame.hole || !object.flags.blocks_camera || is_carried(stage_.world, object)) return;
    item.cut_by_hole = state_.hole_strength(key_of(object.id));
    item.cut_by_fourth_walls = !frame.fourth_walls.empty();
}

void Follower::apply(Frame& frame, const DrawContext& context) const {
    const OcclusionSettings& style = in_force_.occlusion;
    const SightState& sight = state_.sight;
    if (!context.observer) add_cuts(frame, context.blend);
    std::vector<DrawItem> parts;
    for (DrawItem& item : frame.items) {
        const Object* object = stage_.world.find(item.object);
        if (!object || (object->kind == Kind::character && context.observer)) continue;
        if (object->kind == Kind::character) {
            item.opacity *= opacity(*object);
            if (style.is_combined() && style.silhouette && !sight.occluders.empty() &&
                frame.fourth_walls.empty())
                item.silhouette = vec4(1, 0.8F, 0.3F, 0.6F);
            continue;
        }
        mark(item, *object, frame);
        if (!sight.is_floor(key_of(item.object)) || item.slices[0]) continue;
        fade_between(item, fading_floor_slices(state_),
                     faded_opacity(style, sight.occlusion, key_of(item.object)), parts);
    }
    frame.items.insert(frame.items.end(), parts.begin(), parts.end());
}

void Follower::draw_casts(Frame& frame, const DrawContext& context) const {
    constexpr vec4 clear{0.3F, 0.9F, 0.45F, 0.5F};
    constexpr vec4 blocked{1, 0.3F, 0.25F, 0.9F};
    constexpr vec4 boom_color{1, 0.84F, 0.3F, 1};
    const auto path_between = [&](vec3 from, vec3 to) {
        const float length = glm::distance(from, to);
        return stage_.world.ray({from, (to - from) / std::max(length, 1e-6F)}, length,
                                {.accept = [](const Object&) { return false; }});
    };
    for (const SightLine& line : state_.sight.lines) {
        const vec4 color = line.blocker != 0 ? blocked : clear;
        const Segment last = path_between(line.from, line.to).segments.back();
        frame.lines.push_back({last.from, last.to, color, true});
        // From the camera itself a line of sight is a point.
        draw_box(frame, {{last.to}, vec3(0.003F * glm::distance(last.from, last.to))}, color, true);
    }
    for (const Occluder& occluder : state_.sight.occluders) {
        if (const auto box = stage_.world[id_of(occluder.key)].box()) draw_box(frame, *box, blocked, true);
    }
    const BoomState& arm = state_.rig.boom;
    const BoomResult& boom = state_.shot.boom;
    const Trace path = path_between(arm.pivot, arm.trail.eye);
    for (const Segment& piece : path.segments)
        frame.lines.push_back({piece.from, piece.to, boom_color, true});
    if (context.observer && in_force_.pulls())
        draw_box(frame, {camera_.now.pose, vec3(boom.radius)}, boom_color, true);
}

}  // namespace diorama
