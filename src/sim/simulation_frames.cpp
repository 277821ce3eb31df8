// From the state of the simulation to the description of a picture.
#include <cassert>

#include "core/frame_cuts.h"
#include "editor/world_drawing.h"
#include "sim/paths/path_drawing.h"
#include "sim/simulation.h"

namespace diorama {
namespace {

/// The whole frustum faintly, and a small bright one that shows where the camera is and which way is up.
void draw_camera(Frame& frame, const Camera& camera) {
    constexpr vec3 color{1, 0.84F, 0.3F};
    const Lens& lens = camera.lens;
    draw_edges(frame, frustum_corners(camera, lens.far_distance), vec4(color, 0.9F));
    draw_edges(frame, frustum_corners(camera, std::min(lens.far_distance, 6.0F)), vec4(color, 0.3F), true);
    const auto near = frustum_corners(camera, std::min(lens.far_distance, lens.near_distance + 0.5F));
    draw_edges(frame, near, vec4(color, 1), true);
    const vec3 peak = (near[6] + near[7]) * 0.5F + (near[6] - near[4]) * 0.3F;
    for (const float fraction : {0.3F, 0.7F})
        frame.lines.push_back({glm::mix(near[6], near[7], fraction), peak, vec4(color, 1), true});
}

}  // namespace

std::optional<Cutaway> Simulation::cutaway_for(const FrameRequest& request) const {
    if (view_.dollhouse != ViewSettings::Dollhouse::on &&
        (view_.dollhouse == ViewSettings::Dollhouse::off || !request.observer))
        return std::nullopt;
    const std::shared_ptr<const RoomSurvey> survey = stage_->world.survey();
    if (!survey) return std::nullopt;
    const std::vector<Storey>& storeys = survey->storeys;
    if (view_.dollhouse == ViewSettings::Dollhouse::observer) {
        const auto holds_observer = [&](const Storey& storey) {
            const vec3 eye = request.observer->pose.position;
            return eye.y >= storey.floor_y && eye.y <= storey.ceiling_y && is_indoors(storey.plan, eye);
        };
        if (std::any_of(storeys.begin(), storeys.end(), holds_observer)) return std::nullopt;
    }
    const std::size_t index =
        view_.storey == 0 ? survey->main_storey : std::min<std::size_t>(view_.storey, storeys.size()) - 1;
    return Cutaway{std::shared_ptr<const Storey>(survey, &storeys[index])};
}

RenderSettings Simulation::render_settings() const {
    RenderSettings settings = render_;
    if (quality_ != QualityChoice::by_device)
        settings.quality = static_cast<Quality>(static_cast<int>(quality_) - 1);
    return settings;
}

Frame Simulation::frame(const FrameRequest& request) const {
    assert(request.blend >= 0 && request.blend <= 1);
    const World& world = stage_->world;
    Camera game_camera = stage_->camera_at(request.blend);
    // A replay keeps the aspect that it was recorded at, and is drawn in this one.
    game_camera.lens.aspect = static_cast<float>(picture_size_.x) / static_cast<float>(picture_size_.y);
    game_camera = request.stand_in.value_or(game_camera);
    const vec2 pixel = 2.0F / vec2(picture_size_);

    Frame frame;
    frame.views = world.views(request.observer.value_or(game_camera), pixel, request.blend);
    frame.view_depth = stage_->physics.view_depth;
    const std::span<const Gate> gates = world.gates_at(request.blend);
    frame.gates.assign(gates.begin(), gates.end());
    frame.cutaway = cutaway_for(request);
    // Among boxes the sun stays put, whatever is added.
    const auto is_built = [](const Object* object) { return object->kind == Kind::built; };
    frame.wall_yaw = world.room() || std::ranges::any_of(world.objects(), is_built) ? world.wall_yaw() : 0;
    frame.seconds = (static_cast<float>(stage_->tick - 1) + request.blend) * tick_seconds;
    frame.settings = render_settings();

    const DrawContext context{request.blend, request.overlays, request.observer.has_value(),
                              request.stand_in.has_value()};
    draw_world(frame, world, request.blend);
    if (hero_->present()) hero_->draw(frame, context);
    for_each_active_mode([&](const Mode& mode) { mode.draw(frame, context); });
    if (request.overlays && is_on("placement")) {
        for (const Object* object : world.objects()) draw_path(frame, world, *object, false);
    }
    if (request.observer && frame.shows_frustum) draw_camera(frame, game_camera);
    return frame;
}

}  // namespace diorama
