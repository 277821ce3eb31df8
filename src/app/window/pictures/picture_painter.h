// The 3D part of the window: the game camera's picture, and the observer's around it.
#pragma once

#include "app/window/application.h"
#include "app/window/pictures/frame_pacer.h"
#include "render/renderer.h"

namespace diorama {

class PicturePainter {
public:
    PicturePainter(std::unique_ptr<Renderer> game, GlLoader loader, std::filesystem::path shaders);

    /// For work that does not overwrite the renderer's last picture.
    Renderer& renderer() { return *game_; }
    /// For commands that need pixels. The window's own picture is drawn again afterwards.
    Renderer& borrow();

    /// Draws the pictures off screen if they are due, and says whether it did. `sharp` makes them due.
    bool update(Application& app, double now, float blend, bool sharp);
    /// Copies the last pictures to the window.
    void present(const Layout& layout);
    /// Fails if the last pictures could not be drawn.
    const Status& status() const { return status_; }
    bool resting(double now) const { return pacer_.resting(now); }

private:
    void watch_shaders(Application& app, double now);
    bool ready_observer(Application& app);
    /// What has changed since the last call; `frame` is the game camera's, if it had to be made to tell.
    FramePacer::Change find_change(Application& app, double now, float blend, std::optional<Frame>& frame);

    GlLoader loader_;
    std::filesystem::path shaders_;
    // Each keeps its picture and its lighting, which one renderer would have to work out twice a frame.
    std::unique_ptr<Renderer> game_;
    std::unique_ptr<Renderer> observer_;
    FileWatch shader_watch_;
    double next_shader_watch_ = 0;
    std::string reload_error_;
    Status status_;

    FramePacer pacer_;
    bool stale_ = true;
    bool light_is_pending_ = false;
    std::uint64_t scene_changes_ = 0;
    std::uint64_t motion_mark_ = 0;
    std::uint64_t picture_mark_ = 0;
    std::pair<std::int64_t, float> moment_{-1, 1};  ///< A tick, and the blend toward it.
    OrbitCamera observer_view_;
};

}  // namespace diorama
