#include "app/window/pictures/picture_painter.h"

#include <algorithm>
#include <chrono>

#include "core/primitives.h"
#include "sim/paths/path_drawing.h"

namespace diorama {
namespace {

/// To the millimetre, so that a camera that eases in for ever is at rest all the same.
void add_coarsely(Hasher& hasher, const Pose& pose) {
    for (const vec3 value : {pose.position, pose.forward(), pose.up()})
        hasher.add(glm::round(value * 1000.0F));
}

/// Differs where the cameras or anything but the character's limbs have moved.
std::uint64_t motion_mark(const Frame& frame, const Simulation& simulation, float blend) {
    Hasher hasher;
    const Hero& hero = simulation.hero();
    const ObjectId hero_id = hero.id();
    if (hero.present()) add_coarsely(hasher, simulation.stage().world[hero_id].pose_at(blend));
    add_coarsely(hasher, frame.views.front().camera.pose);
    for (const DrawItem& item : frame.items) {
        if (!item.fixed && item.object != hero_id) add_coarsely(hasher, item.pose);
        hasher.add(std::round(item.opacity * 100));
    }
    for (const DrawOpening& opening : frame.openings) hasher.add(opening.growth);
    if (frame.hole) hasher.add(std::round(frame.hole->radius * 1000));
    return hasher.value();
}

/// Differs where time has changed anything that is drawn.
std::uint64_t picture_mark(const Frame& frame) {
    Hasher hasher;
    for (const DrawItem& item : frame.items) {
        add_coarsely(hasher, item.pose);
        hasher.add(vec3(item.tint), item.tint.a, item.silhouette.a);
    }
    for (const DebugLine& line : frame.lines) hasher.add(glm::round(line.to * 1000.0F), line.color.a);
    if (!frame.openings.empty()) hasher.add(frame.seconds);
    return hasher.value();
}

void mark_selection(Frame& frame, const World& world, const std::string& name) {
    constexpr vec3 color{0.44F, 0.77F, 0.82F};
    const Object* selected = world.find(name);
    if (selected == nullptr) return;
    for (DrawItem& item : frame.items) {
        if (world.find(item.object) && world.is_within(item.object, selected->id))
            item.tint = vec4(color, 0.45F);
    }
    draw_path(frame, world, *selected, true);
    const std::optional<Obb> box = selected->box();
    const Aabb bounds = box ? Aabb() : world.bounds(selected->id);
    if (box || !bounds.empty()) draw_box(frame, box.value_or(Obb::of(bounds)), vec4(color, 1), true);
}

Frame frame_for(const Application& app, float blend, const std::optional<Camera>& observer) {
    // While the observer is on, overlays are drawn in its picture and not in the game's.
    Frame frame = app.simulation.frame({blend, observer || !app.state.observing, observer});
    mark_selection(frame, app.simulation.stage().world, app.state.selected);
    return frame;
}

/// White, and unlit, behind all that the plan's camera sees of a storey.
DrawItem paper_under(const Frame& frame) {
    const Camera& camera = frame.views.front().camera;
    const float side = 2.1F * glm::length(camera.lens.half_size_at(1));
    const float y = frame.cutaway ? frame.cutaway->storey->floor_y - 1
                                  : camera.pose.position.y - 0.9F * camera.lens.far_distance;
    return {.model = unlit_box(),
            .pose = {{camera.pose.position.x, y, camera.pose.position.z}},
            .scale = {side, 0.01F, side},
            .casts_shadow = false};
}

/// Pales all that is solid and not marked, as if under tracing paper, and gives the lines, which go over the
/// drawing.
std::vector<DebugLine> put_under_plan(Frame& frame, const World& world) {
    frame.settings.shadows = false;
    for (DrawItem& item : frame.items) {
        const Object* object = world.find(item.object);
        if (object != nullptr && object->flags.solid && object->kind != Kind::character && item.tint.a == 0 &&
            item.opacity == 1)
            item.tint = vec4(1, 1, 1, 0.6F);
    }
    frame.items.push_back(paper_under(frame));
    std::vector<DebugLine> lines = std::exchange(frame.lines, {});
    std::erase_if(lines, [&](const DebugLine& line) {
        if (!frame.cutaway) return false;
        const auto [low, high] = std::minmax(line.from.y, line.to.y);
        return high < frame.cutaway->storey->floor_y - 1 ||
               (!line.on_top && low > frame.cutaway->storey->ceiling_y);
    });
    return lines;
}

/// The quality and the light follow the sliders on both sides.
Frame trial_frame(const Application& app, const TrialCamera& camera, float blend) {
    Frame frame = camera.frame(blend);
    frame.settings = app.simulation.render_settings();
    return frame;
}

void draw_scaled(Renderer& renderer, const Frame& frame, const Area& area, float resolution,
                 Drawing drawing) {
    const glm::ivec2 size = glm::round(area.size * resolution);
    renderer.draw(frame, size.x, size.y, drawing);
}

Viewport viewport_of(const Area& area, const Layout& layout) {
    const glm::ivec4 box(area.min.x, layout.window.y - area.max().y, area.size.x, area.size.y);
    return {box.x, box.y, box.z, box.w};
}

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) {
    std::error_code ignored;
    return {std::filesystem::directory_iterator(folder, ignored), std::filesystem::directory_iterator()};
}

}  // namespace

PicturePainter::PicturePainter(std::unique_ptr<Renderer> game, GlLoader loader, std::filesystem::path shaders)
    : loader_(loader),
      shaders_(std::move(shaders)),
      game_(std::move(game)),
      shader_watch_(files_in(shaders_)) {}

Renderer& PicturePainter::borrow() {
    stale_ = true;
    return *game_;
}

void PicturePainter::watch_shaders(Application& app, double now) {
    if (now < next_shader_watch_) return;
    next_shader_watch_ = now + 0.5;
    if (!shader_watch_.changed()) return;
    Status status = game_->reload_shaders();
    if (status && observer_) status = observer_->reload_shaders();
    reload_error_ = status ? "" : status.error().message;
    app.messages.say(status ? "Reloaded the shaders" : "The old shaders stay in use",
                     status ? Report::Severity::good : Report::Severity::bad);
    stale_ = true;
}

bool PicturePainter::ready_observer(Application& app) {
    if (observer_) return true;
    auto renderer = Renderer::create(loader_, shaders_);
    if (renderer) {
        observer_ = std::move(*renderer);
        observer_->share_models_of(*game_);
    } else {
        app.messages.say(renderer.error().message, Report::Severity::bad);
        app.view.set_observing(false);
        app.playback.end_comparison();
        app.refresh();
    }
    return observer_ != nullptr;
}

FramePacer::Change PicturePainter::find_change(Application& app, double now, float blend,
                                               std::optional<Frame>& frame) {
    using Change = FramePacer::Change;
    const Simulation& simulation = app.simulation;
    bool moved = std::exchange(stale_, false);
    moved |= std::exchange(scene_changes_, app.state.scene_changes) != app.state.scene_changes;
    moved |= std::exchange(observer_view_, app.view.observer()) != app.view.observer();
    // In slow motion a tick lasts longer than the pacer takes to rest, so the time between two counts too.
    const std::pair moment(simulation.stage().tick, blend);
    const bool time_passed = std::exchange(moment_, moment) != moment;
    const bool between_ticks = !pacer_.resting(now) && !simulation.time().paused;
    const bool compares = app.playback.comparison() != nullptr;
    moved |= compares && time_passed;
    Change change = moved ? Change::motion : Change::none;
    if (!compares && (moved || time_passed || between_ticks)) {
        frame = frame_for(app, blend, std::nullopt);
        const std::uint64_t motion = motion_mark(*frame, simulation, blend);
        const std::uint64_t picture = picture_mark(*frame);
        const bool eases =
            between_ticks && simulation.stage().camera.previous != simulation.stage().camera.now.pose;
        if ((std::exchange(picture_mark_, picture) != picture || eases) && !moved) change = Change::slight;
        if (std::exchange(motion_mark_, motion) != motion) change = Change::motion;
    }
    return light_is_pending_ && change == Change::none ? Change::slight : change;
}

bool PicturePainter::update(Application& app, double now, float blend, bool sharp) {
    watch_shaders(app, now);
    // A thumbnail or a count that ran out of memory has taken the last picture with it.
    stale_ |= status_ && app.state.layout.shows_game() && !game_->status();
    WindowState& state = app.state;
    const bool two_pictures = state.layout.has_two_pictures && ready_observer(app);
    const auto* compared =
        app.playback.comparison() != nullptr ? app.playback.comparison()->cameras() : nullptr;
    // Keep the last picture during a seek, which needs the time for its ticks.
    if (app.session.timeline().seeking() || (app.playback.comparison() != nullptr && compared == nullptr))
        return false;
    std::optional<Frame> frame;
    const FramePacer::Change change = find_change(app, now, blend, frame);
    const std::optional<float> resolution = sharp ? 1 : pacer_.next(now, change);
    if (!resolution) return false;

    const auto start = std::chrono::steady_clock::now();
    if (!frame)
        frame = compared != nullptr ? trial_frame(app, compared->back(), blend)
                                    : frame_for(app, blend, std::nullopt);
    const Drawing drawing = sharp ? Drawing::exact : Drawing::live;
    if (state.layout.shows_game()) draw_scaled(*game_, *frame, state.layout.game, *resolution, drawing);
    if (two_pictures) {
        frame = compared != nullptr ? trial_frame(app, compared->front(), blend)
                                    : frame_for(app, blend, app.view.observer_camera());
        state.observer = app.view.observer_camera();
        if (state.plan) state.plan_view.lines = put_under_plan(*frame, app.simulation.stage().world);
        draw_scaled(*observer_, *frame, state.layout.observer, *resolution, drawing);
    }
    game_->finish();
    status_ = state.layout.shows_game() ? game_->status() : Status();
    if (status_ && two_pictures) status_ = observer_->status();
    state.picture_error = status_ ? reload_error_ : status_.error().message;
    light_is_pending_ = (state.layout.shows_game() && game_->light_is_pending()) ||
                        (two_pictures && observer_->light_is_pending());
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    pacer_.drawn(now, *resolution, seconds);
    state.frame_times.add(seconds);
    state.resolution = *resolution;
    ++state.pictures_drawn;
    return true;
}

void PicturePainter::present(const Layout& layout) {
    if (observer_ && layout.has_two_pictures) observer_->present(viewport_of(layout.observer, layout));
    if (layout.shows_game()) game_->present(viewport_of(layout.game, layout));
}

}  // namespace diorama
