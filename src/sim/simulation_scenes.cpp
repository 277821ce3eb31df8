// Replacing the world. The new one is built whole before the old one is touched, so a failure loses nothing.
#include <cassert>

#include "core/json.h"
#include "formats/json_file.h"
#include "formats/text_file.h"
#include "sim/simulation.h"

namespace diorama {
namespace {

Camera standing_at(const Spawn& spawn) {
    constexpr float eye_height = 1.6F;
    return {{spawn.feet + world_up * eye_height, yaw_pitch_roll(spawn.yaw, glm::radians(-8.0F))}};
}

/// `file` is the one that holds `saved`, or empty for none.
Result<std::function<void()>> read_saved_mode(Mode& mode, const Json& saved,
                                              const std::filesystem::path& file) {
    JsonField::Fault fault;
    try {
        auto restore = mode.read_saved(saved);
        if (restore) return restore;
        fault.cause = restore.error().message;
    } catch (const JsonField::Fault& thrown) {
        fault = thrown;
    } catch (const Json::exception& error) {
        fault.cause = error.what();
    }
    fault.place = fmt::format("modes.{}{}{}", mode.info().name, fault.place.empty() ? "" : ".", fault.place);
    return file.empty() ? fail("{}: {}", fault.place, fault.cause) : fault_in_json_file(file, fault);
}

void warn_of_unknown_modes(Scene& scene, std::span<const std::unique_ptr<Mode>> modes) {
    std::vector<std::string_view> names;
    names.reserve(modes.size());
    for (const auto& mode : modes) names.push_back(mode->info().name);
    const Json saved = Json::parse(scene.content.modes);
    for (const auto& entry : saved.items()) {
        if (std::ranges::find(names, entry.key()) != names.end()) continue;
        std::string warning =
            fmt::format("{}: what it keeps for '{:.200}' is left out: there is no such mode{}",
                        path_text(scene.file), entry.key(), suggestion(entry.key(), names));
        // A reset opens the same scene again.
        if (std::ranges::find(scene.warnings, warning) == scene.warnings.end())
            scene.warnings.push_back(std::move(warning));
    }
}

}  // namespace

Status Simulation::rebuild(const Scene& scene) {
    auto world = build_world(scene, stage_->physics);
    if (!world) return world.error();
    std::vector<std::function<void()>> restorers;
    const Json saved = Json::parse(scene.content.modes);
    for (const auto& mode : modes_) {
        const std::string name(mode->info().name);
        if (!saved.contains(name)) continue;
        auto restore = read_saved_mode(*mode, saved[name], scene.from_recording ? "" : scene.file);
        if (!restore) return restore.error();
        if (*restore) restorers.push_back(std::move(*restore));
    }

    for_each_active_mode([](Mode& mode) { mode.stop(); });
    if (hero_->present()) hero_->leave();
    stage_->world = std::move(*world);
    for (const auto& mode : modes_) mode->forget_world();

    Camera camera = stage_->camera.now;
    if (scene.room || scene.content.spawn) camera = standing_at(stage_->world.spawn());
    camera = scene.content.camera.value_or(camera);
    if (scene.room || scene.content.spawn || scene.content.camera) camera_held_ = false;
    camera.lens.aspect = stage_->camera.now.lens.aspect;
    stage_->camera = {camera, camera.pose};

    update_hero_presence();
    for_each_active_mode([](Mode& mode) { mode.start(); });
    for (const auto& restore : restorers) restore();
    after_change();
    return {};
}

Status Simulation::open(Scene scene) {
    // What the modes log as they start belongs to the new world.
    const std::int64_t old_tick = std::exchange(stage_->tick, 0);
    std::vector<Event> old_events = std::exchange(stage_->events, {});
    Status status = rebuild(scene);
    if (status) {
        scene_ = std::move(scene);
        warn_of_unknown_modes(scene_, modes_);
    } else {
        stage_->tick = old_tick;
        stage_->events = std::move(old_events);
    }
    return status;
}

Status Simulation::replace_room(std::shared_ptr<const Room> room) {
    assert(room);
    const Room* old = stage_->world.room();
    // At another unit or up axis the old places would be in a wall, or outside.
    const bool same_frame = old && old->guess.unit == room->guess.unit && old->guess.up == room->guess.up;
    std::optional<Pose> hero_pose;
    if (hero_->present() && same_frame) hero_pose = stage_->world[hero_->id()].pose;

    Scene next{scene_.file, room, capture()};
    if (!same_frame) {
        next.content.spawn.reset();
        next.content.camera.reset();
    }
    if (Status status = rebuild(next); !status) return status;
    if (hero_pose) hero_->relocate(hero_pose->position, hero_pose->rotation, std::nullopt);
    after_change();

    scene_.warnings = room->warnings;
    scene_.room = std::move(room);
    if (!same_frame) {
        scene_.content.spawn.reset();
        scene_.content.camera.reset();
    }
    return {};
}

SceneFile Simulation::capture() const {
    SceneFile content = capture_world(stage_->world, stage_->physics);
    if (stage_->camera.driver == GameCamera::Driver::command) content.camera = stage_->camera.now;
    Json modes = Json::object();
    for (const auto& mode : modes_) {
        Json saved = Json::object();
        mode->save(saved);
        if (!saved.empty()) modes[std::string(mode->info().name)] = std::move(saved);
    }
    content.modes = to_line(modes);
    return content;
}

}  // namespace diorama
