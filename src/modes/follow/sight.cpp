#include "modes/follow/sight.h"

#include <algorithm>

#include "modes/follow/rig.h"

namespace diorama {
namespace {

/// Each one found takes another ray past all the others, so the work grows with the cube of their number.
constexpr std::size_t most_occluders = 128;

OccluderKey key_of(ObjectId id) {
    return (static_cast<OccluderKey>(id.generation) << 32U) | id.slot;
}

bool is_wall_like(const OcclusionSettings& settings, const Object& object) {
    const vec3 size = object.box().value_or(Obb{}).half_size * 2.0F;
    return std::max(size.x, size.z) > settings.prop_size;
}

/// What the hero stands on, or is over in a jump.
ObjectId floor_under(const World& world, const Hero& hero) {
    constexpr float deepest = 3;
    const Capsule sole = Capsule::sphere(hero.center(), 0.8F * hero.body().radius);
    const auto hit = world.sweep(sole, -world_up * deepest, {.through_gates = false}).hit;
    return hit ? hit->object : ObjectId{};
}

/// Draws an item in parts, of which only the one in front of both planes is faded. The item itself is left
/// to cast the shadow.
void fade_between(DrawItem& item, const Plane& level, const Plane& near_side, float opacity,
                  std::vector<DrawItem>& parts) {
    DrawItem part = item;
    part.fixed = part.casts_shadow = false;
    part.slices[0] = level.flipped();
    parts.push_back(part);
    part.slices = {level, near_side.flipped()};
    parts.push_back(part);
    part.slices[1] = near_side;
    part.opacity *= opacity;
    parts.push_back(part);
    item.opacity = 0;
}

/// Of the gates whose planes part the two, the plane of the one nearest to the eye. The boom's trail would
/// not do: it is of the last tick and starts at the pivot, and the drawn eye or the body may be a gate away.
std::optional<Plane> gate_between(std::span<const Gate> gates, vec3 eye, vec3 target) {
    const Opening* nearest = nullptr;
    const auto away = [&](const Opening& opening) { return glm::distance(opening.pose.position, eye); };
    for (const Gate& gate : gates) {
        const Plane plane = gate.entry.plane();
        if (plane.distance(eye) < 0 || plane.distance(target) > 0) continue;
        if (!nearest || away(gate.entry) < away(*nearest)) nearest = &gate.entry;
    }
    return nearest ? std::optional(nearest->plane()) : std::nullopt;
}

}  // namespace

void HeroSight::reset() {
    state_ = {};
    casts_.clear();
    occluders_.clear();
    floors_.clear();
}

bool HeroSight::is_floor(ObjectId id) const {
    return std::ranges::find(floors_, id) != floors_.end();
}

float HeroSight::hole_radius(const OcclusionSettings& settings) const {
    return open_hole_radius(settings, state_, glm::distance(cast_from_, map_.point(hero_.center())));
}

void HeroSight::cast_lines() {
    const World& world = stage_.world;
    const vec3 eye = camera_.now.pose.position;
    const int gates_between = pass_through(world.gates(), eye, map_.point(hero_.center())).gates;
    const Filter everything = camera_filter(world);
    Filter the_rest = everything;
    the_rest.accept = [&](const Object& object) {
        return everything.accept(object) && std::ranges::find(occluders_, object.id) == occluders_.end();
    };

    casts_.clear();
    occluders_.clear();
    for (const vec3 point : sight_points(map_ * hero_.body(), eye)) {
        const float length = glm::distance(eye, point);
        // Behind the rim of a gate there is only wall: cutting that away would show no more of the hero.
        if (length < 1e-4F || pass_through(world.gates(), eye, point).gates < gates_between) continue;
        const Ray line{eye, (point - eye) / length};
        const Trace first = world.ray(line, length, everything);
        casts_.push_back({first.segments.back(), point, first.hit ? first.hit->object : ObjectId{}});
        for (auto hit = first.hit; hit && occluders_.size() < most_occluders;
             hit = world.ray(line, length, the_rest).hit) {
            if (the_rest.accept(world[hit->object])) occluders_.push_back(hit->object);
        }
    }
}

float HeroSight::hidden_share() const {
    const auto blocked =
        std::ranges::count_if(casts_, [](const Cast& cast) { return static_cast<bool>(cast.blocker); });
    return blocked == 0 ? 0 : static_cast<float>(blocked) / static_cast<float>(casts_.size());
}

float HeroSight::share_in_sight(const OcclusionSettings& settings, const Camera& framing) const {
    const float clear_radius = hole_radius(settings) * (1 - settings.hole_softness / 2);
    const vec3 center = map_.point(hero_.center());
    float light = 0;
    float framed = 0;
    for (const Cast& cast : casts_) {
        const bool on_screen = is_on_screen(camera_.now, cast.target);
        if (on_screen || is_on_screen(framing, cast.target)) ++framed;
        if (!on_screen) continue;
        const bool clear = !cast.blocker || glm::distance(cast.target, center) < clear_radius;
        light += clear ? 1 : 1 - faded_opacity(settings, state_, key_of(cast.blocker));
    }
    light *= opacity(settings, stage_.world[hero_.id()]);
    return framed > 0 ? light / framed : 0;
}

void HeroSight::update(const OcclusionSettings& settings, const Pose& map, bool is_cut, float seconds) {
    map_ = map;
    const World& world = stage_.world;
    std::erase_if(occluders_, [&](ObjectId id) { return !world.find(id); });
    // The mouse moves the camera between ticks, and while the game is paused.
    const vec3 eye = camera_.now.pose.position;
    if (seconds <= 0 && !is_cut && eye == cast_from_ && settings.strategy == strategy_) return;
    cast_from_ = eye;
    strategy_ = settings.strategy;
    if (is_cut) state_.hole = state_.wide = {};
    cast_lines();

    ShortList<Occluder, 32> found;
    for (const ObjectId id : occluders_) found.push_back({key_of(id), is_wall_like(settings, world[id])});
    step_occlusion(settings, state_, found, is_cut && !found.empty() ? 1 : hidden_share(), seconds);

    std::erase_if(floors_, [&](ObjectId id) { return !state_.fade_of(key_of(id)); });
    const ObjectId floor = state_.fades.empty() ? ObjectId{} : floor_under(world, hero_);
    if (state_.fade_of(key_of(floor)) && !is_floor(floor)) floors_.push_back(floor);
}

float HeroSight::opacity(const OcclusionSettings& settings, const Object& object) const {
    if (object.kind == Kind::character) {
        // Or it would fill the picture, and then show its inside.
        const Capsule body = map_ * hero_.body();
        const vec3 eye = camera_.now.pose.position;
        const float distance = glm::distance(eye, closest_between_segments(body.a, body.b, eye, eye).first);
        return glm::smoothstep(body.radius, body.radius + 0.4F, distance);
    }
    float least = is_floor(object.id) ? 1 : faded_opacity(settings, state_, key_of(object.id));
    if (object.kind != Kind::group || state_.fades.empty()) return least;
    for (const ObjectId child : object.children)
        least = std::min(least, opacity(settings, stage_.world[child]));
    return least;
}

void HeroSight::apply(const OcclusionSettings& settings, Frame& frame, const DrawContext& context) const {
    const World& world = stage_.world;
    const float radius = hole_radius(settings);
    if (radius > 0 && !context.observer) {
        const Object& hero = world[hero_.id()];
        const vec3 lag = (hero.pose_at(context.blend).position - hero.pose.position);
        const vec3 eye = frame.views.front().camera.pose.position;
        const Pose map = pass_through(world.gates(), camera_.now.pose.position, eye).map * map_;
        const Capsule body = map * hero_.body().moved(lag);
        frame.hole =
            Hole{body.center(), radius, settings.hole_softness, body.bounds().min.y + settings.hole_floor};
        if (glm::distance(map.point(hero_.center()), hero_.center()) > 0.01F)
            frame.hole->gate = gate_between(world.gates(), eye, body.center());
    }
    std::vector<DrawItem> parts;
    for (DrawItem& item : frame.items) {
        const Object* object = world.find(item.object);
        if (!object) continue;
        if (object->kind != Kind::character) {
            item.opacity *= opacity(settings, *object);
            item.cut_by_hole = frame.hole && object->flags.blocks_camera && !is_carried(world, *object);
            if (is_floor(item.object) && !item.slices[0]) {
                const vec3 back = -camera_.now.pose.forward();
                fade_between(
                    item, {world_up, -hero_.character().feet.y - settings.hole_floor},
                    Plane::through(map_.point(hero_.center()), glm::normalize(back * vec3(1, 0.01F, 1))),
                    faded_opacity(settings, state_, key_of(item.object)), parts);
            }
        } else if (!context.observer) {
            item.opacity *= opacity(settings, *object);
            const bool last_resort = settings.strategy == OcclusionStrategy::automatic && !occluders_.empty();
            if (last_resort && settings.silhouette) item.silhouette = vec4(1, 0.8F, 0.3F, 0.6F);
        }
    }
    frame.items.insert(frame.items.end(), parts.begin(), parts.end());
}

void HeroSight::draw_casts(Frame& frame) const {
    constexpr vec4 clear{0.3F, 0.9F, 0.45F, 0.5F};
    constexpr vec4 blocked{1, 0.3F, 0.25F, 0.9F};
    for (const Cast& cast : casts_) {
        const vec4 color = cast.blocker ? blocked : clear;
        frame.lines.push_back({cast.line.from, cast.line.to, color, true});
        // From the camera itself a line of sight is a point.
        draw_box(frame, {{cast.line.to}, vec3(0.003F * glm::distance(cast.line.from, cast.line.to))}, color,
                 true);
    }
    for (const ObjectId id : occluders_) {
        if (const auto box = stage_.world[id].box()) draw_box(frame, *box, blocked, true);
    }
}

void HeroSight::hash(Hasher& hasher) const {
    // Summed, since the order of the keys depends on which slots the world happened to have free.
    double faded = 0;
    for (const Fade& fade : state_.fades) faded += static_cast<double>(fade.progress);
    hasher.add(static_cast<float>(faded), state_.hole.progress, state_.wide.progress);
}

}  // namespace diorama
