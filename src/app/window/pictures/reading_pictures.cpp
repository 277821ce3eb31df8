#include "app/window/pictures/reading_pictures.h"

#include "core/figure.h"
#include "editor/world_drawing.h"
#include "sim/scene.h"

namespace diorama {
namespace {

constexpr float picture_aspect = WindowState::Question::picture_aspect;

/// From behind the figure, as far back as there is room.
Frame frame_of(const std::shared_ptr<const Room>& room) {
    const PhysicsSettings physics;
    const World world(physics, room);
    const Pose feet{room->survey.spawn.feet, yaw_pitch_roll(room->survey.spawn.yaw)};
    const vec3 chest = feet.point({0, 1.2F, 0});
    const Ray boom{chest, glm::normalize(feet.direction({0, 0.15F, 1}))};
    constexpr float longest_boom = 4;
    const auto hit = world.ray(boom, longest_boom).hit;
    const float length = hit ? 0.9F * glm::distance(chest, hit->point) : longest_boom;

    Frame frame;
    frame.views = world.views({{boom.at(length), looking_along(-boom.direction, world_up)},
                               {.fov_degrees = 70, .far_distance = 2000, .aspect = picture_aspect}});
    frame.wall_yaw = world.wall_yaw();
    draw_world(frame, world, 1);
    const std::vector<DrawItem> figure = figure_items({}, feet, pose_joints({}), 1);
    frame.items.insert(frame.items.end(), figure.begin(), figure.end());
    return frame;
}

/// A reading that does not load has no picture. Choosing it shows the error.
std::vector<Frame> frames_of(const std::shared_ptr<const Room>& room, RoomReading other) {
    std::vector<Frame> frames{frame_of(room)};
    if (const auto reread = load_room(room->file, {other.unit, other.up}))
        frames.push_back(frame_of(*reread));
    return frames;
}

}  // namespace

void ReadingPictures::update(Application& app, PicturePainter& painter) {
    auto& question = app.state.question;
    const std::shared_ptr<const Room>& room = app.simulation.stage().world.shared_room();
    const bool wanted = question && !question->pictures.empty() && room && room->guess.other;
    if (job_.pending()) {
        if (!job_.ready()) return;
        std::vector<Frame> frames = job_.take();
        if (!wanted || room != room_) frames.clear();
        const float height = 320 * app.state.layout.scale;
        for (Frame& frame : frames) {
            frame.settings = app.simulation.render_settings();
            Renderer& renderer = painter.borrow();
            renderer.draw(frame, static_cast<int>(height * picture_aspect), static_cast<int>(height));
            textures_.push_back(upload_thumbnail(renderer.read_picture()));
        }
        ++app.state.interface_changes;
    }
    if (!wanted) {
        app.questions.drop_readings();
        room_.reset();
        textures_.clear();
        return;
    }
    if (std::exchange(room_, room) != room) {
        textures_.clear();
        job_ = Task([room, other = *room->guess.other] { return frames_of(room, other); });
    }
    for (std::size_t i = 0; i < question->pictures.size(); ++i)
        question->pictures[i] = i < textures_.size() ? *textures_[i] : 0;
}

}  // namespace diorama
