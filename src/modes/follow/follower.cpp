#include "modes/follow/follower.h"

#include <algorithm>
#include <cassert>

#include "core/frame_cuts.h"

namespace diorama {

Follower::Follower(const Stage& stage, const Hero& hero, GameCamera& camera, FollowerState& state)
    : stage_(stage), hero_(hero), camera_(camera), state_(state), casts_(stage.world) {
    declare_follow_parameters(table_in_force_, in_force_);
}

void Follower::take_settings(const Zone* zone) {
    const std::string_view words = zone ? std::string_view(zone->preset) : "";
    if (words != zone_words_) {
        zone_words_ = words;
        const auto parsed = parse_overrides(words);
        overrides_ = parsed ? *parsed : FollowOverrides();
    }
    in_force_ = settings;
    for (const auto& [index, value] : overrides_) table_in_force_.all()[index].set(value);
}

std::vector<std::string_view> Follower::overridden() const {
    std::vector<std::string_view> keys;
    keys.reserve(overrides_.size());
    for (const auto& [index, value] : overrides_) keys.push_back(table_in_force_.all()[index].key());
    return keys;
}

void Follower::update(std::span<const Zone> zones, const TargetChanges& changes, vec2 stick, float seconds) {
    assert(hero_.present());
    const World& world = stage_.world;
    const CameraTarget target = hero_.target();
    const Zone* zone = zone_around(zones, target);
    take_settings(zone);
    if (zone) zone_.zone = *zone;
    zone_.settings = in_force_;
    std::erase_if(state_.sight.occluders, [&](const Occluder& old) { return !world.find(id_of(old.key)); });
    step_camera(settings, state_, {target, changes, stick},
                {camera_.now.lens.aspect, {&zone_, zone ? 1U : 0U}, world.wall_yaw()}, seconds, casts_);
    in_force_.occlusion = state_.occlusion;

    const RigStep& shot = state_.shot;
    camera_.now.lens = state_.camera().lens;
    camera_.follow(state_.camera().pose, shot.map, changes.passage, shot.cut, stage_.tick);
    update_cutaway(shot.cut || !state_.occlusion.is_combined(), seconds);
}

void Follower::update_cutaway(bool cut, float seconds) {
    // It lasts until a camera that is coming in has got indoors.
    const bool is_wanted = in_force_.cuts_away() || (!cut && state_.cutaway.progress > 0 &&
                                                     state_.shot.boom.length > 3 && state_.hidden > 0);
    const std::shared_ptr<const RoomSurvey> survey = is_wanted ? stage_.world.survey() : nullptr;
    if (cut || !survey) state_.cutaway = {};
    if (!survey) return;
    const vec3 feet = hero_.character().feet;
    const vec3 eye = camera_.now.pose.position;
    const std::vector<Storey>& storeys = survey->storeys;
    const auto found = std::find_if(storeys.rbegin(), storeys.rend(),
                                    [&](const Storey& storey) { return storey.floor_y <= feet.y + 1; });
    const bool stands_indoors =
        found != storeys.rend() && feet.y < found->ceiling_y - 0.5F && is_indoors(found->plan, feet);
    // Once it is on it stays, or it would flicker as the lens passes over a wall.
    const bool is_needed = stands_indoors && (eye.y > found->ceiling_y || !is_indoors(found->plan, eye) ||
                                              state_.cutaway.progress > 0);
    constexpr float linger_seconds = 0.5F;
    step_yielding(state_.cutaway, is_needed, linger_seconds, 0, 0, seconds);
    if (!is_needed) return;
    state_.storey = static_cast<std::size_t>(storeys.rend() - found) - 1;
    state_.cutaway.progress = 1;  // After a step of no time too.
}

float Follower::in_sight() const {
    return fraction_in_sight(in_force_.occlusion, state_.sight, camera_.now, state_.shot.unshortened);
}

bool Follower::lens_in_geometry() const {
    return is_lens_in_geometry(state_.rig, state_.camera(), casts_.gates(),
                               [&](const Ray& ray, float length) {
                                   return casts_.raycast(ray, length, {CastLayer::sight}).has_value();
                               });
}

}  // namespace diorama
