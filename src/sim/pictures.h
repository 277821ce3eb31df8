#pragma once

#include "core/frame.h"
#include "core/result.h"

namespace diorama {

/// The rendering interface for commands that need pixels. It keeps OpenGL out of the simulation.
class Pictures {
public:
    virtual ~Pictures() = default;

    /// The quality to use while `render.quality` is `auto`.
    virtual Quality device_quality() { return Quality::low; }
    /// Draws a frame and waits until it is done.
    virtual Result<RenderStats> render(const Frame& frame, glm::ivec2 size) = 0;
    virtual Result<Image> picture(const Frame& frame, glm::ivec2 size) = 0;
    virtual Result<Coverage> coverage(const Frame& frame, std::span<const ObjectId> objects,
                                      glm::ivec2 size) = 0;
};

}  // namespace diorama
