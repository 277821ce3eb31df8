// Renders the window's 3D viewports: the game camera's and the observer's.
#pragma once

#include "app/window/application.h"
#include "app/window/pictures/frame_pacer.h"
#include "render/renderer.h"

namespace diorama {

class PicturePainter {
public:
    PicturePainter(std::unique_ptr<Renderer> game, GlLoader loader, std::filesystem::path shaders);

    /// The game camera's renderer, for work that does not overwrite its last picture.
    Renderer& renderer() { return *game_; }
    /// The game camera's renderer, for commands that render. The window's picture is redrawn afterwards.
    Renderer& borrow();

    /// Renders off screen if needed, and returns true if it did. `sharp` forces a full-quality render.
    bool update(Application& app, double now, float blend, bool sharp);
    /// Copies the last pictures to the window.
    void present(const Layout& layout);
    /// Fails if the last pictures could not be drawn.
    const Status& status() const { return status_; }
    bool resting(double now) const { return pacer_.resting(now); }

private:
    void watch_shaders(Application& app, double now);
    bool ready_observer(Application& app);
    /// Classifies the change since the last call. If that needs the game camera's frame, it is left in
    /// `frame`.
    FramePacer::Change find_change(Application& app, double now, float blend, std::optional<Frame>& frame);

    GlLoader loader_;
    std::filesystem::path shaders_;
    // One renderer for each view, so that each can cache its picture and lighting between frames.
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
    std::pair<std::int64_t, float> moment_{-1, 1};  ///< The tick and interpolation factor at the last check.
    OrbitCamera observer_view_;
};

}  // namespace diorama
